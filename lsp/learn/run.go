package learn

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/lsp/workspace"
)

// A run learns one version of a sample. A newer run may interrupt it, and it then resumes later from
// what the cache holds. Only the scheduler's events use it.
type run struct {
	prepared *Result
	found    search.Result // so far
	// stop ends its latest attempt.
	stop                        context.CancelFunc
	cancelled, ended, announced bool
	// fromScratch says that each attempt ignores the cache and uses one core, so that the result can be
	// reproduced.
	fromScratch bool
}

func (r *run) path() string { return r.prepared.Task.Path }

// A condition says when a sample gets a new run even though its texts have not changed.
type condition int

const (
	ifChanged       condition = iota // Never, since both the editor and the watcher report the same save.
	unlessSucceeded                  // If its latest run failed or was cancelled.
	always
	fromScratch // Always, and without the cache.
)

// owner returns the name under which the diagnostics of a sample's runs are published.
func owner(path string) string { return "learn " + path }

// learn queues runs for those of the samples that are followed, so that the first starts first.
func (s *Scheduler) learn(snapshot *workspace.Snapshot, when condition, samples ...string) {
	for _, path := range slices.Backward(samples) {
		file, err := snapshot.Read(path)
		if err != nil || !snapshot.IsFollowed(path) {
			continue
		}
		version, _ := snapshot.Version(path)
		r := s.latest[path]
		if needsNewRun(snapshot, r, when) {
			s.enqueue(prepare(snapshot, file), when == fromScratch)
		} else if when == unlessSucceeded || version != r.prepared.Version {
			s.updateVersion(r, version)
		}
	}
	s.advance()
}

// needsNewRun reports whether to learn a sample again, given its latest run, which may be nil.
func needsNewRun(snapshot *workspace.Snapshot, latest *run, when condition) bool {
	if latest == nil || latest.prepared.textsChanged(snapshot) {
		return true
	}
	if when == unlessSucceeded {
		return latest.cancelled || latest.found.Err != nil
	}
	return when != ifChanged
}

// enqueue replaces a sample's run by a new one, which ends at once if the texts have errors.
func (s *Scheduler) enqueue(prepared *Result, fromScratch bool) {
	r := &run{prepared: prepared, found: prepared.Result, fromScratch: fromScratch}
	s.drop(r.path())
	s.latest[r.path()] = r
	if prepared.Err != nil {
		s.finish(r)
		return
	}
	s.problems.Set(owner(r.path()), nil)
	s.queue = append(s.queue, r)
	s.report(r)
}

// updateVersion handles a save that changed nothing. The run takes the new version number and is
// published again. If it has not ended, it moves to the head of the queue.
func (s *Scheduler) updateVersion(r *run, version int32) {
	prepared := *r.prepared
	prepared.Version = version
	r.prepared = &prepared
	if r.ended {
		s.publishFinal(r)
		return
	}
	s.queue = append(slices.DeleteFunc(s.queue, func(other *run) bool { return other == r }), r)
	s.report(r)
}

// drop takes a sample's run off the queue, after which its progress and result are ignored.
func (s *Scheduler) drop(path string) {
	s.queue = slices.DeleteFunc(s.queue, func(r *run) bool { return r.path() == path })
}

// advance starts the last run in the queue. If another run is active, advance stops that one and is
// called again when it has stopped, so that two never hold cores at once.
func (s *Scheduler) advance() {
	var next *run
	if len(s.queue) > 0 {
		next = s.queue[len(s.queue)-1]
	}
	if busy := next != nil || s.active != nil; busy != s.paused {
		s.paused = busy
		if busy {
			s.work.Pause()
		} else {
			s.work.Resume()
		}
	}
	switch {
	case s.active == next:
	case s.active != nil:
		s.active.stop()
	default:
		s.start(next)
	}
}

func (s *Scheduler) start(r *run) {
	ctx, stop := context.WithCancel(s.editor.Session())
	s.active, r.stop = r, stop
	task, found, options := r.prepared.Task, r.prepared.Result, s.store.Snapshot().Options()
	progress := s.editor.Begin("Learning "+filepath.Base(task.Path), func() { s.Cancel(task.Path) })
	learn := s.cache.Learn
	if r.fromScratch {
		learn, options.Jobs = s.cache.Relearn, 1
	}
	learn = verify.ShowingFault(r.prepared.Document, learn)
	var last search.Result
	options.Update = func(now search.Result) {
		if now.Automaton == last.Automaton && now.Progress() == last.Progress() {
			return
		}
		last = now
		progress.Report(now.Progress())
		s.events.Add(func() {
			r.found = now
			if slices.Contains(s.queue, r) {
				s.report(r)
			}
		})
	}
	s.editor.Go(func() {
		if err := s.editor.Guard(func() { found = learn(ctx, task, options) }); err != nil {
			found.Err, found.Message = err, err.Error()
		}
		outcome := found.Summary()
		if ctx.Err() != nil {
			outcome = "stopped"
		}
		stop()
		progress.End(outcome)
		s.events.Add(func() { s.stopped(r, found) })
	})
}

// stopped handles the end of an attempt. A run that was only interrupted stays in the queue.
func (s *Scheduler) stopped(r *run, found search.Result) {
	defer s.advance()
	s.active = nil
	interrupted := errors.Is(found.Err, context.Canceled) && !r.cancelled
	if !interrupted && slices.Contains(s.queue, r) {
		r.found = found
		s.finish(r)
	}
}

func (s *Scheduler) cancel(r *run) {
	if r == nil || r.ended {
		return
	}
	r.cancelled = true
	if r == s.active {
		r.stop()
		return
	}
	r.found.Err, r.found.Message = context.Canceled, "the search was cancelled"
	s.finish(r)
	s.advance()
}

// report publishes a run's progress. While it has no automaton the previous
// one stays, so that a picture does not flicker on each save.
func (s *Scheduler) report(r *run) {
	result := r.prepared.with(r.found, true, &s.usage)
	if kept := s.lastAutomaton(r.path()); result.Automaton == nil && kept != nil {
		kept.Running, kept.progress = true, result.progress
		result = kept
	}
	s.publish(result)
}

// lastAutomaton returns a copy of a sample's published result, or nil if that has no automaton.
func (s *Scheduler) lastAutomaton(path string) *Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := s.results[path]; last != nil && last.Automaton != nil {
		return new(*last)
	}
	return nil
}

func (s *Scheduler) finish(r *run) {
	r.ended = true
	s.drop(r.path())
	result := s.publishFinal(r)
	if r.prepared.Err == nil {
		s.warn(result)
	}
}

// publishFinal publishes the result of a run that has ended. It calls the listener once for each run,
// as soon as the result matches the present texts.
func (s *Scheduler) publishFinal(r *run) *Result {
	// The snapshot is taken before publishing. An edit that follows the result at once then cannot
	// keep the listener from being called.
	snapshot, result := s.store.Snapshot(), r.prepared.with(r.found, false, &s.usage)
	s.problems.Set(owner(r.path()), result.diagnostics())
	shown := result
	// Most errors come from a half-typed line, so the last automaton stays on screen.
	if kept := s.lastAutomaton(r.path()); result.isBlocked() && kept != nil && kept.Stale(snapshot) {
		kept.Running, kept.blocked = false, result
		shown = kept
	}
	s.publish(shown)
	if !r.cancelled && !r.announced && !result.textsChanged(snapshot) {
		r.announced = true
		s.listener.Learned(snapshot, result)
	}
	return result
}

// warn shows a failure of the solver as a message. Errors in the user's texts are diagnostics instead,
// and the result itself says that it timed out or was cancelled.
func (s *Scheduler) warn(result *Result) {
	switch err := result.Err; {
	case err == nil, errors.Is(err, context.Canceled), errors.Is(err, encoding.ErrFaulty), s.store.Snapshot().Settings().Untrusted:
	case errors.Is(err, clingo.ErrMissing), errors.Is(err, clingo.ErrTimeLimit) && result.Fits():
	default:
		s.editor.Show(protocol.MessageTypeWarning, fmt.Sprintf("%s: %s", filepath.Base(result.Task.Path), result.Message))
	}
}
