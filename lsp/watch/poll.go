package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	pollInterval = 200 * time.Millisecond
	// pollPauseFactor is the ratio of the pause after a poll to the time it took, so
	// that many files or a slow disk cost about 1 % of a core.
	pollPauseFactor = 100
	maxPollInterval = 5 * time.Second
	// maxTracked is far more than any set of open files includes.
	maxTracked = 10_000
)

type trackedFile struct {
	seen      fs.FileInfo // nil if it did not exist
	lastTrack int
}

// Track watches one file of any name, which need not exist yet. For a link it
// also watches the target. Call it before reading the file.
func (w *Watcher) Track(path string) {
	target, _ := filepath.EvalSymlinks(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tracks++
	for _, path := range []string{path, target} {
		if !filepath.IsAbs(path) {
			continue
		}
		if w.tracked[path] == nil {
			w.tracked[path] = &trackedFile{seen: stat(path)}
		}
		w.tracked[path].lastTrack = w.tracks
	}
	if len(w.tracked) > maxTracked {
		w.dropTracked()
	}
}

// dropTracked forgets the files that need no polling. Of the others it keeps
// half of the limit, those that were last asked for.
func (w *Watcher) dropTracked() {
	maps.DeleteFunc(w.tracked, func(path string, _ *trackedFile) bool { return w.isNotified(path) })
	newestFirst := slices.SortedFunc(maps.Keys(w.tracked), func(a, b string) int { return w.tracked[b].lastTrack - w.tracked[a].lastTrack })
	for _, path := range newestFirst[min(len(newestFirst), maxTracked/2):] {
		delete(w.tracked, path)
	}
}

// isNotified reports whether the system tells of a file's changes.
func (w *Watcher) isNotified(path string) bool {
	_, watched := w.watched[filepath.Dir(path)]
	return watched && w.files[path]
}

// poll returns the tracked files that have changed without the system telling us.
func (w *Watcher) poll() []string {
	w.mu.Lock()
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(w.tracked)), w.isNotified)
	w.mu.Unlock()
	return w.refreshTracked(paths)
}

// scanReturnedRoots watches again the roots that were deleted or moved, and are back.
func (w *Watcher) scanReturnedRoots(ctx context.Context) (found []string) {
	w.mu.Lock()
	gone := slices.DeleteFunc(slices.Collect(maps.Keys(w.roots)), func(root string) bool { return w.folders[root] })
	w.mu.Unlock()
	for _, root := range gone {
		if stat(root) != nil {
			found = append(found, w.scan(ctx, root)...)
		}
	}
	return found
}

// refreshTracked notes how the tracked ones among some files are now, and returns those that have changed.
func (w *Watcher) refreshTracked(paths []string) (changed []string) {
	for _, path := range paths {
		now := stat(path)
		w.mu.Lock()
		if file := w.tracked[path]; file != nil && !sameVersion(file.seen, now) {
			file.seen = now
			changed = append(changed, path)
		}
		w.mu.Unlock()
	}
	return changed
}

func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	os.SameFile(info, info) // On Windows this reads the file's identity, while the path still leads to it.
	return info
}

func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
