package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// debounce is how long a batch waits for more events, so that a save by
	// rename or a branch switch is one change.
	debounce = 30 * time.Millisecond
	// maxDelay bounds that wait under a steady stream of events.
	maxDelay = 200 * time.Millisecond
)

// A batch is what has happened to each path.
type batch map[string]fsnotify.Op

// eventsLost stands for a path in a batch, and says that the system has dropped events.
const eventsLost = ""

// Run reports batches of files that were written, made or deleted, until the
// context ends. Then it releases the watches.
func (w *Watcher) Run(ctx context.Context, changed func(paths []string)) {
	batches := make(chan batch)
	if w.notify != nil {
		defer w.notify.Close()
		go w.collect(ctx, batches)
	}
	nextPoll := time.NewTimer(pollInterval)
	for {
		var paths []string
		select {
		case <-ctx.Done():
			return
		case events := <-batches:
			paths = w.apply(ctx, events)
			w.refreshTracked(paths) // A poll must not report them again.
		case <-nextPoll.C:
			began := time.Now()
			paths = append(w.poll(), w.scanReturnedRoots(ctx)...)
			pause := max(pollInterval, pollPauseFactor*time.Since(began))
			nextPoll.Reset(min(pause, maxPollInterval))
		}
		if len(paths) > 0 {
			slices.Sort(paths)
			changed(slices.Compact(paths))
		}
	}
}

// apply brings the lists up to date, and returns the files that a batch may have changed.
func (w *Watcher) apply(ctx context.Context, events batch) (paths []string) {
	// A folder that has moved must lose its old watch before it gets the new one.
	for path, op := range events {
		if op.Has(fsnotify.Remove | fsnotify.Rename) {
			paths = append(paths, w.forget(path)...)
		}
	}
	resized := map[string]bool{}
	for path, op := range events {
		paths = append(paths, w.affected(ctx, path, op)...)
		if w.perEntry && op != fsnotify.Write {
			resized[filepath.Dir(path)] = true
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for dir := range resized {
		if _, watched := w.watched[dir]; watched {
			w.watch(dir)
		}
	}
	return paths
}

// collect gathers events into batches. It goes on reading while a batch is
// handled, because fsnotify may be unable to add a watch while an event waits.
func (w *Watcher) collect(ctx context.Context, batches chan<- batch) {
	events := batch{}
	var began time.Time
	var due <-chan time.Time
	var ready chan<- batch // nil, which blocks, until the batch is due
	add := func(path string, op fsnotify.Op) {
		if len(events) == 0 {
			began = time.Now()
		}
		events[path] |= op
		due = time.After(min(debounce, maxDelay-time.Since(began)))
	}
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.notify.Events:
			if event.Op != fsnotify.Chmod {
				add(filepath.Clean(event.Name), event.Op)
			}
		case <-w.notify.Errors:
			add(eventsLost, 0)
		case <-due:
			ready = batches
		case ready <- events:
			events, due, ready = batch{}, nil, nil
		}
	}
}

// affected is apply for one event.
func (w *Watcher) affected(ctx context.Context, path string, op fsnotify.Op) (paths []string) {
	if path == eventsLost {
		return append(w.Files(), w.rescan(ctx)...)
	}
	info, err := os.Lstat(path)
	isDir := err == nil && info.IsDir()
	isFile := err == nil && !isDir

	w.mu.Lock()
	inside := w.folders[filepath.Dir(path)] || w.roots[path]
	if inside && isFile && w.wanted(path) {
		w.files[path] = true
		paths = append(paths, path)
	}
	w.mu.Unlock()

	if inside && isDir && op != fsnotify.Write && !skipped(info.Name()) {
		paths = append(paths, w.scan(ctx, path)...)
	}
	return paths
}
