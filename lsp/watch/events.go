package watch

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long a batch waits for more events, so that a save by
	// rename or a branch switch is one change.
	settle = 30 * time.Millisecond
	// patience bounds that wait under a steady stream of events.
	patience = 500 * time.Millisecond
)

// Run reports batches of files that were written, made or deleted, until the
// context ends. Then it releases the watches.
func (w *Watcher) Run(ctx context.Context, changed func(paths []string)) {
	if w.notify == nil {
		return
	}
	defer w.notify.Close()
	batch := map[string]bool{}
	var began time.Time
	var due <-chan time.Time
	for {
		var paths []string
		select {
		case <-ctx.Done():
			return
		case event := <-w.notify.Events:
			paths = w.affected(ctx, event)
		case <-w.notify.Errors: // Events were lost.
			paths = append(w.Files(), w.rescan(ctx)...)
		case <-due:
			changed(slices.Sorted(maps.Keys(batch)))
			clear(batch)
		}
		if len(batch) == 0 {
			began = time.Now()
		}
		for _, path := range paths {
			batch[path] = true
		}
		if len(paths) > 0 {
			due = time.After(min(settle, patience-time.Since(began)))
		}
	}
}

// affected brings the lists up to date, and returns the files that an event may have changed.
func (w *Watcher) affected(ctx context.Context, event fsnotify.Event) (paths []string) {
	if event.Op == fsnotify.Chmod {
		return nil
	}
	path := filepath.Clean(event.Name)
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		paths = w.forget(path)
	}
	info, err := os.Lstat(path)
	isDir := err == nil && info.IsDir()

	w.mu.Lock()
	inside := w.folders[filepath.Dir(path)] || w.roots[path]
	if inside && err == nil && !isDir && w.wanted(path) {
		w.files[path] = true
		paths = append(paths, path)
	}
	for file := range w.tracked {
		// A folder that a link gives two names reports under only one.
		if within(file, path) || filepath.Base(file) == filepath.Base(path) && sameFolder(file, path) {
			w.watchAbove(file)
			paths = append(paths, file)
		}
	}
	w.mu.Unlock()

	if inside && isDir && event.Op != fsnotify.Write && !skipped(info.Name()) {
		paths = append(paths, w.scan(ctx, path)...)
	}
	return paths
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(filepath.Dir(a))
	second, _ := os.Stat(filepath.Dir(b))
	return os.SameFile(first, second)
}
