package learn

import (
	"slices"
	"time"

	"nfa-lsp/lsp/workspace"
)

// typingPause is how long typing must rest before learnOn "type" starts a run.
const typingPause = 150 * time.Millisecond

// Opened learns a sample that the editor has opened, or an encoding's current sample.
func (s *Scheduler) Opened(path string) {
	s.After(func(snapshot *workspace.Snapshot) {
		if snapshot.Kind(path) == workspace.Samples {
			s.learn(snapshot, ifChanged, path)
		} else if result := s.Result(snapshot, path); result != nil {
			s.publish(result)
		}
		s.textSourceChanged(snapshot, path)
	})
}

// textSourceChanged is called when a file is opened or closed, so that its text now comes from the
// editor instead of the disk, or the reverse. A run starts only if the two texts differ.
func (s *Scheduler) textSourceChanged(snapshot *workspace.Snapshot, path string) {
	s.updateFollowed(snapshot)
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
	s.After(func(snapshot *workspace.Snapshot) { s.saved(snapshot, unlessSucceeded, path) })
}

// DiskChanged is Saved for files that another program has written or deleted.
func (s *Scheduler) DiskChanged(paths []string) {
	s.After(func(snapshot *workspace.Snapshot) { s.saved(snapshot, ifChanged, paths...) })
}

func (s *Scheduler) saved(snapshot *workspace.Snapshot, when condition, paths ...string) {
	affected := s.affected(snapshot, paths...)
	s.learn(snapshot, when, affected...)
	s.updateFollowed(snapshot)
	s.publishStale()
	s.editor.Refresh()
	s.facts.saved(snapshot, slices.DeleteFunc(affected, func(sample string) bool { return !snapshot.IsOpen(sample) }), paths)
}

// Closed makes a file's text on disk the one to learn from. A sample's run stops and its result is
// forgotten, unless it is the current sample of an open encoding.
func (s *Scheduler) Closed(path string) {
	s.After(func(snapshot *workspace.Snapshot) {
		delete(s.typing, path)
		if !snapshot.IsFollowed(path) {
			s.forget(path)
		}
		s.textSourceChanged(snapshot, path)
	})
}

// Rescanned updates the followed samples after workspace folders were added or removed.
func (s *Scheduler) Rescanned() { s.After(s.updateFollowed) }

// Republish sends again the results whose flags have changed, as when an encoding turns out to be
// unsound.
func (s *Scheduler) Republish() { s.events.Add(s.publishStale) }

// updateFollowed learns the closed samples that an open encoding needs, and forgets the results of
// those that none needs any more.
func (s *Scheduler) updateFollowed(snapshot *workspace.Snapshot) {
	for path := range s.latest {
		if !snapshot.IsFollowed(path) {
			s.forget(path)
		}
	}
	s.learn(snapshot, ifChanged, slices.DeleteFunc(slices.Clone(snapshot.Followed()), snapshot.IsOpen)...)
}

func (s *Scheduler) forget(path string) {
	s.drop(path)
	s.cache.Forget(path)
	s.usage.Forget(path)
	delete(s.latest, path)
	delete(s.sentFlags, path)
	s.mu.Lock()
	delete(s.results, path)
	s.mu.Unlock()
	s.problems.Set(owner(path), nil)
	s.listener.Closed(path)
}

// Learn starts a new run of a followed sample, which may use the cache.
func (s *Scheduler) Learn(path string) { s.learnOnRequest(path, always) }

// Relearn starts a new run of a followed sample from scratch.
func (s *Scheduler) Relearn(path string) { s.learnOnRequest(path, fromScratch) }

func (s *Scheduler) learnOnRequest(path string, when condition) {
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

// affected returns the followed samples that are among some files, use one of them
// or were learned from one, the one last touched first.
func (s *Scheduler) affected(snapshot *workspace.Snapshot, paths ...string) []string {
	targets := map[string]bool{}
	for _, path := range paths {
		targets[workspace.Resolve(path)] = true
	}
	return slices.DeleteFunc(slices.Clone(snapshot.Followed()), func(sample string) bool {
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
