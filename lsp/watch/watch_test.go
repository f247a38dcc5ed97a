//go:build unix

package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestWatcher(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	in := func(name string) string { return filepath.Join(root, name) }
	write := func(paths ...string) {
		for _, path := range paths {
			must(os.MkdirAll(filepath.Dir(path), 0o750))
			must(os.WriteFile(path, []byte("x"), 0o600))
		}
	}
	write(in("old/a.lp"), in(".git/a.lp"), in("node_modules/a.lp"), elsewhere+"/tree/deep/b.lp", elsewhere+"/target")
	must(os.Symlink(root, in("old/loop")))
	must(os.Symlink(elsewhere+"/target", in("link.lp")))

	w := New(func(path string) bool { return strings.HasSuffix(path, ".lp") }, func(err error) { t.Error(err) })
	w.AddRoot(t.Context(), root)
	w.Track(in("link.lp"))
	w.Track(elsewhere + "/not/yet")
	changes := make(chan string, 100)
	go w.Run(t.Context(), func(paths []string) {
		for _, path := range paths {
			changes <- path
		}
	})
	target, err := filepath.EvalSymlinks(elsewhere + "/target")
	must(err)

	// A late echo of an earlier step may come, but no file that no step names.
	named := map[string]bool{}
	for _, step := range []struct {
		do      func()
		changed []string
		files   string
	}{
		{func() { write(in(".git/a.lp"), in(".nfa/a/facts.lp"), in("notes.txt"), in("old/a.lp")) }, []string{in("old/a.lp")}, "link.lp old/a.lp"},
		{func() { write(in("x/y/z/c.lp")) }, []string{in("x/y/z/c.lp")}, "link.lp old/a.lp x/y/z/c.lp"},
		{func() { must(os.RemoveAll(in("x"))); must(os.Rename(in("old"), in("new"))) }, []string{in("new/a.lp"), in("x/y/z/c.lp")}, "link.lp new/a.lp"},
		{func() { write(in("new/d.lp")) }, []string{in("new/d.lp")}, "link.lp new/a.lp new/d.lp"},
		{func() { must(os.Rename(elsewhere+"/tree", in("tree"))) }, []string{in("tree/deep/b.lp")}, "link.lp new/a.lp new/d.lp tree/deep/b.lp"},
		{func() { must(os.Rename(in("new"), elsewhere+"/new")); write(target) }, []string{in("new/d.lp"), target}, "link.lp tree/deep/b.lp"},
		{func() { write(elsewhere + "/not/yet") }, []string{elsewhere + "/not/yet"}, "link.lp tree/deep/b.lp"},
	} {
		step.do()
		for _, path := range step.changed {
			named[path] = true
		}
		for missing := slices.Clone(step.changed); len(missing) > 0; {
			select {
			case path := <-changes:
				if missing = slices.DeleteFunc(missing, func(other string) bool { return other == path }); !named[path] {
					t.Errorf("%s was reported", path)
				}
			case <-time.After(time.Minute):
				t.Fatalf("%v were not reported", missing)
			}
		}
		if got := strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(w.Files())), " "), root+"/", ""); got != step.files {
			t.Errorf("after %v the files are %s, want %s", step.changed, got, step.files)
		}
	}
	if w.RemoveRoot(t.Context(), root); len(w.Files()) > 0 {
		t.Errorf("without a root the files are %v", w.Files())
	}
}
