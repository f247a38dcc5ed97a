// Package watch knows which files of interest the workspace folders hold, and
// tells when they change on disk.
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
	// maxFolders leaves watches to other programs when a home folder is opened.
	maxFolders = 10_000
	// On macOS and BSD each file of a watched folder costs a descriptor, and
	// maxEntries leaves enough of those to start clingo.
	perEntry   = runtime.GOOS != "linux" && runtime.GOOS != "windows"
	maxEntries = 8000
)

var errTooMany = errors.New("the workspace is too large")

// A Watcher watches root folders with all below them, and single files anywhere.
type Watcher struct {
	wanted func(path string) bool
	failed func(error)
	notify *fsnotify.Watcher // nil if the system gave us none

	mu      sync.Mutex
	roots   map[string]bool
	folders map[string]bool // at or below a root
	files   map[string]bool // the wanted ones in those folders
	tracked map[string]bool
	entries int // in all folders that were ever watched
}

// New returns a watcher for the files whose paths are wanted. It calls failed
// when changes will go unseen, as when the system has no watches left.
func New(wanted func(path string) bool, failed func(error)) *Watcher {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		failed(err)
	}
	return &Watcher{
		wanted: wanted, failed: failed, notify: notify,
		roots: map[string]bool{}, folders: map[string]bool{}, files: map[string]bool{}, tracked: map[string]bool{},
	}
}

// Files returns the wanted files below the roots.
func (w *Watcher) Files() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.files))
}

// AddRoot watches a folder and all below it, but for links and skipped folders.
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

// Track watches one file of any name, which need not exist yet. For a link it
// also watches the target.
func (w *Watcher) Track(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	target, _ := filepath.EvalSymlinks(path)
	for _, path := range []string{path, target} {
		if filepath.IsAbs(path) && !w.tracked[path] {
			w.tracked[path] = true
			w.watchAbove(path)
		}
	}
}

// watchAbove watches the nearest folder above a path that exists.
func (w *Watcher) watchAbove(path string) {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			w.watch(dir)
			return
		}
	}
}

func (w *Watcher) watch(dir string) {
	if w.notify == nil {
		return
	}
	err := w.notify.Add(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fsnotify.ErrClosed) {
		w.failed(err)
	}
}

// skipped covers .git, our own .nfa and other tools' folders.
func skipped(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// scan watches a tree and returns its wanted files. It watches each folder
// before it lists it, so no file that appears meanwhile is missed.
func (w *Watcher) scan(ctx context.Context, dir string) (found []string) {
	w.mu.Lock()
	known := w.folders[dir]
	full := !known && (len(w.folders) >= maxFolders || perEntry && w.entries >= maxEntries)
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
	if !known {
		w.mu.Lock()
		w.entries += len(entries)
		w.mu.Unlock()
	}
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
	for path := range w.tracked {
		w.watchAbove(path)
		found = append(found, path)
	}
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
			if w.notify != nil {
				_ = w.notify.Remove(dir) // The watch of a deleted folder is gone already.
			}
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
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}
