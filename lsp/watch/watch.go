// Package watch knows which files of interest the workspace folders hold, and
// tells when they change on disk. The system reports on the workspace. Single
// files elsewhere are polled, which also notices when a folder or a link above them is swapped.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"
)

const (
	// maxFolders leaves some of the system's watches to other programs, even if a home folder is opened.
	maxFolders = 10_000
	// maxDescriptors leaves enough file descriptors to start clingo. It matters on
	// macOS and BSD, where each entry of a watched folder holds one.
	maxDescriptors = 8000
)

var errTooMany = errors.New("the workspace is too large")

// A Watcher watches root folders with all below them, and single files anywhere.
type Watcher struct {
	wanted   func(path string) bool
	failed   func(error)
	notify   *notifier // nil if the system gave us none
	perEntry bool      // whether a watch costs a descriptor for each entry

	mu          sync.Mutex
	roots       map[string]bool
	folders     map[string]bool // at or below a root
	files       map[string]bool // the wanted ones in those folders
	watched     map[string]int  // the folders that the system reports on, with their descriptors
	descriptors int
	tracked     map[string]*trackedFile
	tracks      int // counts the calls of Track, to tell which files were last asked for
}

// New returns a watcher for the files whose paths are wanted. It calls failed
// when changes will go unseen, as when the system has no watches left.
func New(wanted func(path string) bool, failed func(error)) *Watcher {
	notify, err := newNotifier()
	if err != nil {
		failed(err)
	}
	return &Watcher{
		wanted: wanted, failed: failed, notify: notify, perEntry: runtime.GOOS != "linux" && runtime.GOOS != "windows",
		roots: map[string]bool{}, folders: map[string]bool{}, files: map[string]bool{},
		watched: map[string]int{}, tracked: map[string]*trackedFile{},
	}
}

// Files returns the wanted files below the roots.
func (w *Watcher) Files() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.files))
}

// AddRoot watches a folder and all below it, except for links and skipped folders.
func (w *Watcher) AddRoot(ctx context.Context, root string) {
	w.mu.Lock()
	w.roots[root] = true
	w.mu.Unlock()
	w.scan(ctx, root)
}

// RemoveRoot undoes AddRoot.
func (w *Watcher) RemoveRoot(ctx context.Context, root string) {
	w.mu.Lock()
	delete(w.roots, root)
	w.mu.Unlock()
	w.forget(root)
	w.rescan(ctx) // Roots may lie within one another.
}

// watch has the system report on a folder, if the descriptors allow. Called
// again, it counts them anew, and gives the watch up if the folder has outgrown them.
func (w *Watcher) watch(dir string) {
	if w.notify == nil {
		return
	}
	cost := 0
	if w.perEntry {
		entries, _ := os.ReadDir(dir)
		cost = 1 + len(entries)
	}
	if w.descriptors-w.watched[dir]+cost > maxDescriptors {
		w.unwatch(dir)
		w.failed(errTooMany)
		return
	}
	var err error
	if reportsOnTrees && !w.roots[dir] {
		if _, covered := w.watched[filepath.Dir(dir)]; !covered {
			return
		}
	} else {
		err = w.notify.Add(dir)
	}
	switch {
	case err == nil:
		w.descriptors += cost - w.watched[dir]
		w.watched[dir] = cost
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, fsnotify.ErrClosed):
		// There is nothing to watch, or the session is over.
	default:
		w.failed(err)
	}
}

func (w *Watcher) unwatch(dir string) {
	if cost, ok := w.watched[dir]; ok {
		_ = w.notify.Remove(dir) // The watch of a deleted folder is gone already.
		w.descriptors -= cost
		delete(w.watched, dir)
	}
}

// skipped reports whether a folder belongs to a tool, as .git and our own .nfa do.
func skipped(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// scan watches a tree and returns its wanted files. It watches each folder
// before it lists it, so no file that appears meanwhile is missed.
func (w *Watcher) scan(ctx context.Context, dir string) (found []string) {
	w.mu.Lock()
	full := !w.folders[dir] && len(w.folders) >= maxFolders
	if !full {
		w.folders[dir] = true
		w.watch(dir)
	}
	w.mu.Unlock()
	if full {
		w.failed(errTooMany)
		return nil
	}
	entries, _ := os.ReadDir(dir) // A folder that we may not read holds nothing for us.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir() && !skipped(entry.Name()) && ctx.Err() == nil:
			found = append(found, w.scan(ctx, path)...)
		case !entry.IsDir() && w.wanted(path):
			w.mu.Lock()
			w.files[path] = true
			w.mu.Unlock()
			found = append(found, path)
		}
	}
	return found
}

func (w *Watcher) rescan(ctx context.Context) (found []string) {
	w.mu.Lock()
	roots := slices.Collect(maps.Keys(w.roots))
	w.mu.Unlock()
	for _, root := range roots {
		found = append(found, w.scan(ctx, root)...)
	}
	return found
}

// forget drops a file or a tree, and returns the wanted files that it had.
func (w *Watcher) forget(path string) (lost []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.files[path] {
		delete(w.files, path)
		return []string{path}
	}
	if !w.folders[path] {
		return nil
	}
	for dir := range w.folders {
		if within(dir, path) {
			delete(w.folders, dir)
			w.unwatch(dir)
		}
	}
	for file := range w.files {
		if within(file, path) {
			delete(w.files, file)
			lost = append(lost, file)
		}
	}
	return lost
}

func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}
