package cdcl

// For so many choices after the assumptions, so many variables are tried out.
const (
	lookaheadDepth      = 2
	lookaheadCandidates = 8
)

// choose returns the literal to decide next, or false if no variable is open. The depth counts the choices after the assumptions.
func (s *Solver) choose(depth int) (Literal, bool) {
	if depth < lookaheadDepth {
		return s.lookAhead(s.mostActiveFew(lookaheadCandidates), true)
	}
	return s.mostActive()
}

// BestSplit returns the candidate that implies the most both ways under the assumptions.
// It passes over those that are not open, or have a value that fails at once. It reports false if that leaves none.
func (s *Solver) BestSplit(assumptions, candidates []Literal) (Literal, bool) {
	s.backtrack(0)
	s.propagate()
	if s.hasConflict {
		s.resolveConflict()
	}
	if s.isRefuted {
		return True, false
	}
	defer s.backtrack(0)
	for _, assumption := range assumptions {
		if !s.try(assumption) {
			return True, false
		}
	}
	return s.lookAhead(candidates, false)
}

// lookAhead returns the open candidate that implies the most both ways. If it
// wants a conflict, it returns the first value of a candidate that leads to one.
func (s *Solver) lookAhead(candidates []Literal, wantsConflict bool) (best Literal, found bool) {
	bestScore := 0.0
	for _, candidate := range candidates {
		if !s.known.isOpen(candidate) {
			continue
		}
		score := 1.0
		for _, l := range []Literal{candidate, candidate.Not()} {
			score *= s.weightImplied(l)
			if score == 0 && wantsConflict {
				return l, true
			}
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best, bestScore > 0
}

// weightImplied returns one more than the activity of all that follows at once from a literal, or 0 if a conflict does.
func (s *Solver) weightImplied(l Literal) float64 {
	before := len(s.trail)
	defer s.backtrack(s.level())
	if !s.try(l) {
		return 0
	}
	activity := 0.0
	for _, a := range s.trail[before:] {
		for set := a.bits; set != 0; set &= set - 1 {
			activity += s.Activity(a.side.at(lowest(set)))
		}
	}
	return 1 + activity/s.order.increment
}

// try assumes a literal on a new level, and reports whether no conflict follows at once. It learns nothing.
func (s *Solver) try(l Literal) bool {
	s.decide(l)
	s.propagate()
	failed := s.hasConflict
	s.hasConflict = false
	return !failed
}
