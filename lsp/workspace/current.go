package workspace

import (
	"os"
	"slices"
	"time"
)

// recentClosedSamples is how many samples stay in the list of recent ones after they are closed.
const recentClosedSamples = 32

// Pinned returns the open sample that is pinned to an encoding and still uses it, or "".
func (s *Snapshot) Pinned(encoding string) string {
	if sample := s.pins[encoding]; sample != "" && s.Uses(sample, encoding) {
		return sample
	}
	return ""
}

// Current returns the current sample of an encoding or of a file that one includes, or "". It is the
// first that exists of: the pinned sample, the most recent open sample that uses the file, the most
// recent closed one, and the one in the workspace that was saved last. A sample that shows a fault
// counts only if it is pinned.
func (s *Snapshot) Current(path string) string {
	type key string
	return Cached(s, key(path), func() string {
		if pinned := s.Pinned(path); pinned != "" {
			return pinned
		}
		for _, wantOpen := range []bool{true, false} {
			for _, sample := range s.recent {
				if s.IsOpen(sample) == wantOpen && s.Uses(sample, path) && !s.ShowsFault(sample) {
					return sample
				}
			}
		}
		return savedLast(s.Ordinary(s.Users(path)))
	})
}

func savedLast(paths []string) (last string) {
	var lastTime time.Time
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && (last == "" || info.ModTime().After(lastTime)) {
			last, lastTime = path, info.ModTime()
		}
	}
	return last
}

// Followed returns the samples that have results: the open ones, the latest
// first, and then the closed ones that are the current sample of an open program.
func (s *Snapshot) Followed() []string {
	type key struct{}
	return Cached(s, key{}, func() []string {
		followed := slices.DeleteFunc(slices.Clone(s.recent), func(sample string) bool { return !s.IsOpen(sample) })
		for _, path := range s.Open() {
			if s.Kind(path) != ASP {
				continue
			}
			if sample := s.Current(path); sample != "" && !slices.Contains(followed, sample) {
				followed = append(followed, sample)
			}
		}
		return followed
	})
}

// IsFollowed reports whether a sample is among [Snapshot.Followed].
func (s *Snapshot) IsFollowed(path string) bool {
	return s.Kind(path) == Samples && (s.IsOpen(path) || slices.Contains(s.Followed(), path))
}

// Pin makes a sample an encoding's current one until it is closed. An empty path takes the pin away.
func (s *Store) Pin(encoding, sample string) {
	s.update(func(next *Snapshot) {
		delete(next.pins, encoding)
		if _, open := next.open[sample]; open {
			next.pins[encoding] = sample
		}
	})
}

// Touch makes a sample the most recent one.
func (s *Store) Touch(path string) { s.update(func(next *Snapshot) { next.touch(path) }) }

func (s *Snapshot) touch(path string) {
	if s.Kind(path) != Samples {
		return
	}
	recent, closed := []string{path}, 0
	for _, other := range s.recent {
		_, open := s.open[other]
		if !open {
			closed++
		}
		if other != path && (open || closed <= recentClosedSamples) {
			recent = append(recent, other)
		}
	}
	s.recent = recent
}
