package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func write(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		must(t, err)
		_, err = file.WriteString("x")
		must(t, err, file.Close())
	}
}

// folder makes a folder, and returns a function from names to the paths in it.
func folder(t *testing.T) func(name string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return func(name string) string { return filepath.Join(dir, name) }
}

func isProgram(path string) bool { return strings.HasSuffix(path, ".lp") }

// run starts a watcher, and returns a function that waits until it has reported some files.
// A late echo of an earlier change may come, but no file that was never awaited.
func run(t *testing.T, w *Watcher) (await func(paths ...string)) {
	changes := make(chan string, 100)
	go w.Run(t.Context(), func(paths []string) {
		for _, path := range paths {
			changes <- path
		}
	})
	named := map[string]bool{}
	return func(paths ...string) {
		t.Helper()
		for _, path := range paths {
			named[path] = true
		}
		for missing := slices.Clone(paths); len(missing) > 0; {
			select {
			case path := <-changes:
				missing = slices.DeleteFunc(missing, func(other string) bool { return other == path })
				if !named[path] {
					t.Errorf("%s was reported", path)
				}
			case <-time.After(time.Minute):
				t.Fatalf("%v were not reported", missing)
			}
		}
	}
}

func TestWatcher(t *testing.T) {
	in, out := folder(t), folder(t)
	write(t, in("old/sub/a.lp"), in(".git/a.lp"), in("node_modules/a.lp"), out("tree/deep/b.lp"))
	w := New(isProgram, func(err error) { t.Error(err) })
	w.AddRoot(t.Context(), in(""))
	w.Track(out("not/yet"))
	await := run(t, w)
	has := func(want ...string) {
		t.Helper()
		// A report may be an echo, and the one that changes the list may be yet to come.
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(debounce) {
			got := slices.Sorted(slices.Values(w.Files()))
			if slices.Equal(got, want) {
				return
			}
			if time.Now().After(deadline) {
				t.Fatalf("the files are %v, want %v", got, want)
			}
		}
	}

	write(t, in(".git/a.lp"), in(".nfa/a/facts.lp"), in("notes.txt"), in("old/sub/a.lp"))
	await(in("old/sub/a.lp"))
	write(t, in("x/y/z/c.lp"))
	await(in("x/y/z/c.lp"))
	has(in("old/sub/a.lp"), in("x/y/z/c.lp"))

	// Windows refuses this if a folder below has a watch of its own.
	must(t, os.RemoveAll(in("x")), os.Rename(in("old"), in("new")))
	await(in("old/sub/a.lp"), in("new/sub/a.lp"), in("x/y/z/c.lp"))
	has(in("new/sub/a.lp"))
	// Wine goes on reporting under a folder's old name.
	if runtime.GOOS != "windows" || os.Getenv("WINEPREFIX") == "" {
		write(t, in("new/d.lp"))
		await(in("new/d.lp"))
	}
	must(t, os.Rename(out("tree"), in("tree")))
	await(in("tree/deep/b.lp"))
	must(t, os.Rename(in("new"), out("new")))
	await(in("new/sub/a.lp"))
	has(in("tree/deep/b.lp"))
	write(t, out("not/yet"))
	await(out("not/yet"))

	w.RemoveRoot(t.Context(), in(""))
	has()
}

func TestLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Making a link takes a privilege there.")
	}
	in, out := folder(t), folder(t)
	write(t, out("target"))
	must(t, os.Symlink(in(""), in("loop")), os.Symlink(out("target"), in("link.lp")))
	w := New(isProgram, func(err error) { t.Error(err) })
	w.AddRoot(t.Context(), in(""))
	w.Track(in("link.lp"))
	write(t, out("target"))
	run(t, w)(out("target"))
	if files := w.Files(); !slices.Equal(files, []string{in("link.lp")}) {
		t.Errorf("the files are %v", files)
	}
}

func TestASwappedGrandparent(t *testing.T) {
	out := folder(t)
	path := out("now/lib/e.lp")
	write(t, path, out("next/lib/e.lp"))
	w := New(isProgram, func(err error) { t.Error(err) })
	w.Track(path)
	must(t, os.Rename(out("now"), out("before")), os.Rename(out("next"), out("now")))
	await := run(t, w)
	await(path)
	write(t, path)
	await(path)
}

// This counts as macOS does, on any system.
func TestAHugeFolderStaysBelowTheDescriptors(t *testing.T) {
	in := folder(t)
	write(t, in("big/a.lp"), in("small/a.lp"))
	refusals := make(chan error, 1)
	w := New(isProgram, func(err error) {
		select {
		case refusals <- err:
		default:
		}
	})
	w.perEntry = true
	w.descriptors = maxDescriptors - 20
	w.AddRoot(t.Context(), in(""))
	w.Track(in("big/a.lp"))
	await := run(t, w)
	for i := range 20 {
		write(t, in(fmt.Sprint("big/", i)))
	}
	<-refusals
	write(t, in("big/a.lp"), in("small/a.lp"))
	await(in("big/a.lp"), in("small/a.lp"))

	w.rescan(t.Context())
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, watched := w.watched[in("big")]; watched || w.descriptors > maxDescriptors {
		t.Errorf("%d descriptors, for %v", w.descriptors, w.watched)
	}
}

func TestTrackedFilesAreBounded(t *testing.T) {
	out := folder(t)
	w := New(isProgram, func(err error) { t.Error(err) })
	for i := range maxTracked + 1 {
		w.Track(out(fmt.Sprint(i)))
	}
	if len(w.tracked) > maxTracked || w.tracked[out(fmt.Sprint(maxTracked))] == nil {
		t.Errorf("%d files are tracked", len(w.tracked))
	}
}

func TestARootThatComesBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("A watched folder is not deleted there until its handle closes.")
	}
	in := folder(t)
	write(t, in("root/a.lp"))
	w := New(isProgram, func(err error) { t.Error(err) })
	w.AddRoot(t.Context(), in("root"))
	await := run(t, w)
	must(t, os.RemoveAll(in("root")))
	await(in("root/a.lp"))
	write(t, in("root/b.lp"))
	await(in("root/b.lp"))
}
