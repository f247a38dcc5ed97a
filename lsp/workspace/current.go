package workspace

// recentClosedSamples is how many samples stay in the list of recent ones after they are closed.
const recentClosedSamples = 32

// Recent returns the samples that were opened, saved or learned, the latest first.
func (s *Snapshot) Recent() []string { return s.recent }

// Pinned returns the open sample that is pinned to an encoding and still uses it, or "".
func (s *Snapshot) Pinned(encoding string) string {
	if sample := s.pins[encoding]; sample != "" && s.Uses(sample, encoding) {
		return sample
	}
	return ""
}

// Current returns the current sample of an encoding or of a file that one
// includes, or "". That is the pinned one, or else the most recent one that
// uses it. An open sample goes before one that has been closed.
func (s *Snapshot) Current(path string) string {
	if pinned := s.Pinned(path); pinned != "" {
		return pinned
	}
	for _, wantOpen := range []bool{true, false} {
		for _, sample := range s.recent {
			if _, open := s.open[sample]; open == wantOpen && s.Uses(sample, path) {
				return sample
			}
		}
	}
	return ""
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
