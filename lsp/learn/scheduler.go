// Package learn decides when each followed sample is learned, and keeps the results.
package learn

import (
	"context"
	"maps"
	"sync"
	"time"

	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
)

// A Scheduler learns one sample at a time, starting with the one that the user touched last. Its
// methods queue events, which are handled in order in the background, so none of them waits for a
// parse or a run.
type Scheduler struct {
	editor   *editor.Editor
	store    *workspace.Store
	work     *work.Pool
	problems *publish.Publisher
	listener Listener
	cache    *cache.Cache
	events   *editor.Serial
	facts    *factsWriter
	usage    search.UsageCounter

	mu      sync.Mutex
	results map[string]*Result // of followed samples
	next    chan struct{}      // closed at the next result

	// Only events use these.
	latest    map[string]*run // by sample
	queue     []*run          // all runs that have not ended; the last one is to be active
	active    *run
	paused    bool                   // whether the work pool is paused
	sentFlags map[string]resultFlags // by sample, the flags that the client got last
	typing    map[string]*time.Timer // by file, until its pause in typing is over
}

// resultFlags are the properties of a result that may change without a new run.
type resultFlags struct{ stale, blocked, unsound bool }

// A Listener holds the functions that a scheduler calls, in the order of its events.
type Listener struct {
	// Learned is called after each run that is not out of date.
	Learned func(*workspace.Snapshot, *Result)
	// Closed is called for a file that is neither open nor followed any more.
	Closed func(path string)
}

// NewScheduler returns an idle scheduler.
func NewScheduler(e *editor.Editor, store *workspace.Store, pool *work.Pool, problems *publish.Publisher, known *cache.Cache, listener Listener) *Scheduler {
	return &Scheduler{
		editor: e, store: store, work: pool, problems: problems, listener: listener,
		cache: known, events: e.NewSerial(), facts: newFactsWriter(e),
		results: map[string]*Result{}, latest: map[string]*run{}, sentFlags: map[string]resultFlags{},
		typing: map[string]*time.Timer{}, next: make(chan struct{}),
	}
}

// Reconfigured learns the followed samples again, after a change of the settings or of clingo.
func (s *Scheduler) Reconfigured() {
	s.After(func(snapshot *workspace.Snapshot) { s.learn(snapshot, always, snapshot.Followed()...) })
}

// Result returns the latest result of a followed sample, or nil. For an encoding,
// or a file that one includes, it is the current sample's.
func (s *Scheduler) Result(snapshot *workspace.Snapshot, path string) *Result {
	if snapshot.Kind(path) != workspace.Samples {
		sample := snapshot.Current(path)
		if sample == "" {
			return nil
		}
		path = sample
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.results[path]
}

// Repinned tells the client of an encoding's result, after its current sample has changed.
func (s *Scheduler) Repinned(encoding string) {
	s.After(func(snapshot *workspace.Snapshot) {
		s.updateFollowed(snapshot)
		if result := s.Result(snapshot, encoding); result != nil {
			s.publish(result)
		}
		s.editor.Refresh()
	})
}

// After calls a function on the present snapshot, once all earlier events are
// handled. The function holds up later events, so it must be quick.
func (s *Scheduler) After(event func(*workspace.Snapshot)) {
	s.mu.Lock() // It keeps the snapshots in the order of their events.
	defer s.mu.Unlock()
	snapshot := s.store.Snapshot()
	s.events.Add(func() { event(snapshot) })
}

// Flush waits until all earlier events are handled, so that [Scheduler.Result] knows of them.
func (s *Scheduler) Flush(ctx context.Context) {
	flushed := make(chan struct{})
	s.events.Add(func() { close(flushed) })
	select {
	case <-flushed:
	case <-ctx.Done():
	}
}

// Await waits until a file's sample is not being learned, or the context ends.
func (s *Scheduler) Await(ctx context.Context, snapshot *workspace.Snapshot, path string) {
	for s.Flush(ctx); ctx.Err() == nil; {
		s.mu.Lock()
		next := s.next
		s.mu.Unlock()
		if result := s.Result(snapshot, path); result == nil || !result.Running {
			return
		}
		select {
		case <-next:
		case <-ctx.Done():
		}
	}
}

// publish makes a result the latest, and tells the client.
func (s *Scheduler) publish(result *Result) {
	s.mu.Lock()
	s.results[result.Task.Path] = result
	close(s.next)
	s.next = make(chan struct{})
	s.mu.Unlock()
	notice := result.Notice(s.store.Snapshot())
	s.sentFlags[result.Task.Path] = resultFlags{notice.Stale, notice.Blocked, notice.Unsound}
	if s.editor.Can.Results {
		s.editor.Notify(Method, editor.JSON(notice))
	}
	s.editor.Refresh()
}

// publishStale publishes again each result whose flags have changed since the client got it.
func (s *Scheduler) publishStale() {
	s.mu.Lock()
	results := maps.Clone(s.results)
	s.mu.Unlock()
	for path, result := range results {
		snapshot := s.store.Snapshot()
		if s.sentFlags[path] != (resultFlags{result.Stale(snapshot), result.BlockedResult(snapshot) != nil, snapshot.IsUnsound(result.Task.Encoding)}) {
			s.publish(result)
		}
	}
}
