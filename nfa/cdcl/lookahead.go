package cdcl

// Implied returns, for each candidate, how many literals follow at once from the
// assumptions with the candidate, and with its negation. Both are 0 if the
// candidate is not open under the assumptions, or if one of its values fails.
func (s *Solver) Implied(assumptions, candidates []Literal) [][2]int {
	counts := make([][2]int, len(candidates))
	s.backtrack(0)
	s.propagate()
	if s.hasConflict {
		s.resolveConflict()
	}
	defer s.backtrack(0)
	for _, assumption := range assumptions {
		if s.isRefuted || !s.try(assumption) {
			return counts
		}
	}
	level, before := s.level(), len(s.trail)
	count := func(l Literal) int {
		defer s.backtrack(level)
		if s.isRefuted || s.values[l] != isOpen || !s.try(l) {
			return 0
		}
		return len(s.trail) - before
	}
	for i, candidate := range candidates {
		with, without := count(candidate), count(candidate.Not())
		if with > 0 && without > 0 {
			counts[i] = [2]int{with, without}
		}
	}
	return counts
}

// try assumes a literal on a new level, and reports whether no conflict follows at once. It learns nothing.
func (s *Solver) try(l Literal) bool {
	s.decide(l)
	s.propagate()
	failed := s.hasConflict
	s.hasConflict = false
	return !failed
}
