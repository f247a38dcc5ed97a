package learn

import (
	"slices"
	"time"

	"nfa-lsp/lsp/workspace"
)

// typingPause is how long typing must rest before learnOn "type" starts a run.
const typingPause = 150 * time.Millisecond

// Opened learns a sample that the editor has opened.
func (s *Scheduler) Opened(path string) {
	s.After(func(snapshot *workspace.Snapshot) {
		if snapshot.Kind(path) == workspace.Samples {
			s.learn(snapshot, ifChanged, path)
		} else if result := s.Result(snapshot, path); result != nil {
			s.publish(result)
		}
		s.handedOver(snapshot, path)
	})
}

// handedOver follows a file's text from the disk to the editor, or back. As a
// rule the two are the same, and then no run starts.
func (s *Scheduler) handedOver(snapshot *workspace.Snapshot, path string) {
	s.learn(snapshot, ifChanged, slices.DeleteFunc(s.affected(snapshot, path), func(sample string) bool {
		return s.latest[sample] == nil || !s.latest[sample].prepared.EncodingStale(snapshot)
	})...)
	s.publishStale()
	s.editor.Refresh()
}

// Edited takes note of a change that is not saved.
func (s *Scheduler) Edited(path string) {
	s.After(func(snapshot *workspace.Snapshot) {
		s.publishStale()
		if !snapshot.Settings().LearnOnType {
			return
		}
		if earlier := s.typing[path]; earlier != nil {
			earlier.Stop()
		}
		s.typing[path] = time.AfterFunc(typingPause, func() {
			s.After(func(snapshot *workspace.Snapshot) { s.learn(snapshot, ifChanged, s.affected(snapshot, path)...) })
		})
	})
}

// Saved learns a sample that the editor has saved, or the samples that use a file.
func (s *Scheduler) Saved(path string) {
	s.After(func(snapshot *workspace.Snapshot) { s.saved(snapshot, unlessSettled, path) })
}

// DiskChanged is Saved for files that another program has written or deleted.
func (s *Scheduler) DiskChanged(paths []string) {
	s.After(func(snapshot *workspace.Snapshot) { s.saved(snapshot, ifChanged, paths...) })
}

func (s *Scheduler) saved(snapshot *workspace.Snapshot, when condition, paths ...string) {
	open := s.affected(snapshot, paths...)
	s.learn(snapshot, when, open...)
	s.publishStale()
	s.editor.Refresh()
	s.facts.saved(snapshot, open, paths)
}

// Closed stops a sample's run and forgets its result. For another file, the
// text on disk counts again.
func (s *Scheduler) Closed(path string) {
	s.After(func(snapshot *workspace.Snapshot) {
		s.drop(path)
		s.cache.Forget(path)
		delete(s.latest, path)
		delete(s.told, path)
		delete(s.typing, path)
		s.mu.Lock()
		delete(s.results, path)
		s.mu.Unlock()
		s.problems.Set(owner(path), nil)
		s.handedOver(snapshot, path)
	})
}

// Learn starts a new run of an open sample, from what is known of it.
func (s *Scheduler) Learn(path string) { s.demand(path, always) }

// Relearn starts a new run of an open sample from nothing.
func (s *Scheduler) Relearn(path string) { s.demand(path, afresh) }

func (s *Scheduler) demand(path string, when condition) {
	s.store.Touch(path)
	s.After(func(snapshot *workspace.Snapshot) { s.learn(snapshot, when, path) })
}

// Cancel ends a sample's run with what it has found.
func (s *Scheduler) Cancel(path string) { s.events.Add(func() { s.cancel(s.latest[path]) }) }

// CancelAll ends all runs and all other work.
func (s *Scheduler) CancelAll() {
	s.work.CancelAll()
	s.events.Add(func() {
		for _, r := range s.latest {
			s.cancel(r)
		}
	})
}

// affected returns the open samples that are among some files, use one of them
// or were learned from one, the one last touched first.
func (s *Scheduler) affected(snapshot *workspace.Snapshot, paths ...string) []string {
	targets := map[string]bool{}
	for _, path := range paths {
		targets[workspace.Resolve(path)] = true
	}
	return slices.DeleteFunc(slices.Clone(snapshot.Recent()), func(sample string) bool {
		if _, open := snapshot.Version(sample); !open {
			return true
		}
		if r := s.latest[sample]; r != nil {
			for input := range r.prepared.encodingSources {
				if targets[workspace.Resolve(input)] {
					return false
				}
			}
		}
		return !slices.ContainsFunc(paths, func(path string) bool { return path == sample || snapshot.Uses(sample, path) })
	})
}
