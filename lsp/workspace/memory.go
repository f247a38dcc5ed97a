package workspace

import (
	"context"
	"runtime/debug"
	"time"
)

// While more than largeOpenText bytes of programs are open, the heap may grow
// by tightGrowth percent between collections, and not double. Their trees hold
// no pointers, so the extra collections cost little.
const (
	largeOpenText = 4 << 20
	tightGrowth   = 20
)

func (s *Snapshot) hasLargePrograms() bool {
	size := 0
	for _, doc := range s.open {
		if doc.kind == ASP {
			size += len(doc.Text)
		}
	}
	return size > largeOpenText
}

// tuneCollector makes the server's memory follow the programs that are open.
func (s *Store) tuneCollector(last, next *Snapshot) {
	switch before, now := last.hasLargePrograms(), next.hasLargePrograms(); {
	case now && !before:
		s.usualGrowth = debug.SetGCPercent(tightGrowth)
	case before && !now:
		debug.SetGCPercent(s.usualGrowth)
		// An idle server would not collect for minutes. The pause lets the last requests end.
		time.AfterFunc(time.Second, debug.FreeOSMemory)
	}
}

// LockIfLarge lets only one request at a time work on a large open program, since each version of one
// takes fifteen times its size in memory. It reports whether the file has changed during the wait, or
// the context has ended. For any other file it returns at once.
func (s *Snapshot) LockIfLarge(ctx context.Context, path string) (release func(), changed bool) {
	doc, open := s.open[path]
	if !open || doc.kind != ASP || len(doc.Text) <= largeOpenText {
		return func() {}, false
	}
	select {
	case s.store.largeFileLock <- struct{}{}:
		return func() { <-s.store.largeFileLock }, s.store.Snapshot().open[path].text != doc.text
	case <-ctx.Done():
		return func() {}, true
	}
}
