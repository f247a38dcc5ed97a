// Package learn decides when each open sample is learned, and keeps the results.
package learn

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/lsp/settings"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
)

// A Scheduler learns one sample at a time, the one last touched first. What
// it is told becomes an event; events are handled in order, in the background,
// so no method waits for a parse or a run.
type Scheduler struct {
	editor   *editor.Editor
	store    *workspace.Store
	work     *work.Pool
	problems *publish.Board
	learned  func(*workspace.Snapshot, *Result)
	memory   *search.Memory
	events   *editor.Serial
	facts    *factsWriter

	mu       sync.Mutex
	settings settings.Settings
	solver   *clingo.Solver
	results  map[string]*Result // of open samples
	touched  []string           // the samples opened or saved, the latest first
	pins     map[string]string  // by encoding
	next     chan struct{}      // closed at the next result

	// Only events use these.
	latest map[string]*run // by sample
	queue  []*run          // all runs that have not ended; the last has the turn
	active *run
	paused bool                   // other work
	told   map[string]bool        // by sample, whether the client knows its result to be stale
	typing map[string]*time.Timer // by file, until its pause in typing is over
}

// NewScheduler returns an idle scheduler, which calls learned after each run that is not out of date.
func NewScheduler(e *editor.Editor, store *workspace.Store, pool *work.Pool, problems *publish.Board, learned func(*workspace.Snapshot, *Result)) *Scheduler {
	return &Scheduler{
		editor: e, store: store, work: pool, problems: problems, learned: learned,
		memory: search.NewMemory(), events: e.NewSerial(), facts: newFactsWriter(e), solver: settings.Settings{}.Solver(),
		results: map[string]*Result{}, pins: map[string]string{}, latest: map[string]*run{}, told: map[string]bool{},
		typing: map[string]*time.Timer{}, next: make(chan struct{}),
	}
}

// Options returns the means for any search: the solver that all work shares, and the time limit.
func (s *Scheduler) Options() search.Options {
	s.mu.Lock()
	defer s.mu.Unlock()
	return search.Options{Solver: s.solver, TimeLimit: s.settings.TimeLimit}
}

// Settings returns the present settings.
func (s *Scheduler) Settings() settings.Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings
}

// Configure changes the settings, and learns the open samples anew if that may change their results.
func (s *Scheduler) Configure(next settings.Settings) {
	solver := next.Solver()
	s.mu.Lock()
	same := reflect.DeepEqual(solver.Config(), s.solver.Config()) && next.TimeLimit == s.settings.TimeLimit
	if s.settings = next; !same {
		s.solver = solver
	}
	s.mu.Unlock()
	if !same {
		s.After(func(snapshot *workspace.Snapshot) { s.learn(snapshot, always, s.recent()...) })
	}
}

// Result returns the latest result of an open sample, or nil. For an encoding,
// or a file that one includes, it is the current sample's.
func (s *Scheduler) Result(snapshot *workspace.Snapshot, path string) *Result {
	if snapshot.Kind(path) != workspace.Samples {
		sample := s.Current(snapshot, path)
		if sample == "" || !snapshot.Uses(sample, path) {
			return nil
		}
		path = sample
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.results[path]
}

// Current returns the current sample of an encoding or of a file that one
// includes, or "". That is the pinned one, or else the user last touched,
// for which an open one goes before one that has been closed.
func (s *Scheduler) Current(snapshot *workspace.Snapshot, path string) (current string) {
	s.mu.Lock()
	pinned := s.pins[path]
	s.mu.Unlock()
	if pinned != "" {
		return pinned
	}
	for _, sample := range s.recent() {
		if _, open := snapshot.Version(sample); (open || current == "") && snapshot.Uses(sample, path) {
			if current = sample; open {
				break
			}
		}
	}
	return current
}

// Pin sets an encoding's current sample. An empty path takes the pin away.
func (s *Scheduler) Pin(encoding, sample string) {
	s.mu.Lock()
	s.pins[encoding] = sample
	s.mu.Unlock()
	s.After(func(snapshot *workspace.Snapshot) {
		if result := s.Result(snapshot, encoding); result != nil {
			s.publish(result)
		}
		s.editor.Refresh()
	})
}

// Pinned returns the sample that is pinned to an encoding, or "".
func (s *Scheduler) Pinned(encoding string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pins[encoding]
}

// After calls a function on the present snapshot, once all earlier events are
// handled. The function holds up later events, so it must be quick.
func (s *Scheduler) After(event func(*workspace.Snapshot)) {
	s.mu.Lock() // It keeps the snapshots in the order of their events.
	defer s.mu.Unlock()
	snapshot := s.store.Snapshot()
	s.events.Add(func() { event(snapshot) })
}

// Settle waits until all earlier events are handled, so that [Scheduler.Result] knows of them.
func (s *Scheduler) Settle(ctx context.Context) {
	settled := make(chan struct{})
	s.events.Add(func() { close(settled) })
	select {
	case <-settled:
	case <-ctx.Done():
	}
}

// Await waits until a file's sample is not being learned, or the context ends.
func (s *Scheduler) Await(ctx context.Context, snapshot *workspace.Snapshot, path string) {
	for s.Settle(ctx); ctx.Err() == nil; {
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

func (s *Scheduler) recent() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.touched
}

// touch puts a sample first. The old slice may have readers, so it is left as it is.
func (s *Scheduler) touch(path string) {
	if s.store.Snapshot().Kind(path) != workspace.Samples {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.touched = append([]string{path}, slices.DeleteFunc(slices.Clone(s.touched), func(other string) bool { return other == path })...)
}

// publish makes a result the latest, and tells the client.
func (s *Scheduler) publish(result *Result) {
	s.mu.Lock()
	s.results[result.Task.Path] = result
	close(s.next)
	s.next = make(chan struct{})
	s.mu.Unlock()
	notice := result.Notice(s.store.Snapshot())
	s.told[result.Task.Path] = notice.Stale
	if s.editor.Can.Results {
		s.editor.Notify(Method, editor.JSON(notice))
	}
	s.editor.Refresh()
}

// publishStale tells the client of results that have gone out of date, or are current again.
func (s *Scheduler) publishStale() {
	s.mu.Lock()
	results := maps.Clone(s.results)
	s.mu.Unlock()
	for path, result := range results {
		if result.Stale(s.store.Snapshot()) != s.told[path] {
			s.publish(result)
		}
	}
}
