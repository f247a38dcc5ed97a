package cdcl

// analysis is scratch space for learning a clause.
type analysis struct {
	// fixed has the literals of the first fixedAssignments of the trail, which are of level 0.
	fixed            literalSet
	fixedAssignments int
	// marked has the true literals that add nothing to the clause: they are fixed, in it, or follow from it.
	marked literalSet
	// needed has those that were not found to follow from it.
	needed  literalSet
	touched []Literal // in either of the two, and not fixed
	causes  []Literal
	learned []Literal
	// stamps has, by level, the last count that met it.
	stamps []int
	stamp  int
}

func (a *analysis) addVector() {
	a.fixed, a.marked, a.needed = append(a.fixed, 0, 0), append(a.marked, 0, 0), append(a.needed, 0, 0)
}

func (a *analysis) addTo(set literalSet, l Literal) {
	set.add(l)
	a.touched = append(a.touched, l)
}

// noteFixed takes in the new assignments of level 0.
func (s *Solver) noteFixed() {
	a := &s.analysis
	for _, fact := range s.trail[a.fixedAssignments:s.levelStarts[0]] {
		s.toggle(a.fixed, fact.side, fact.bits)
		a.marked[fact.side] |= fact.bits
	}
	a.fixedAssignments = s.levelStarts[0]
}

// analyze returns the clause at the first unique implication point, the level
// at which it implies its first literal, and its glue. The second literal is of that level.
func (s *Solver) analyze() (learned []Literal, level, glue int) {
	a := &s.analysis
	s.noteFixed()
	learned = s.minimize(s.resolve())
	s.bumpReasons(learned)
	for _, l := range a.touched {
		a.marked.remove(l)
		a.needed.remove(l)
	}
	a.touched, a.learned = a.touched[:0], learned
	for i := 1; i < len(learned); i++ {
		if other := int(s.assignmentOf(learned[i]).level); other > level {
			level = other
			learned[1], learned[i] = learned[i], learned[1]
		}
	}
	return learned, level, s.glueOf(learned)
}

// resolve replaces the causes of the conflict by their own, until one of the current level is left.
func (s *Solver) resolve() []Literal {
	a := &s.analysis
	learned := append(a.learned[:0], True)
	position, levelStart := int32(len(s.trail)), int32(s.levelStarts[s.level()-1])
	a.causes = s.explain(s.addCause(a.causes[:0], s.conflict.Not()), s.conflict, s.conflictReason, position)
	s.noteUse(s.conflictReason)
	// waiting has the marked literals of the assignment at position that have yet to be replaced.
	for unresolved, waiting := 0, uint32(0); ; waiting &= waiting - 1 {
		s.Stats.Steps += stepsToExplain(len(a.causes))
		for _, cause := range a.causes {
			if a.marked.has(cause) {
				continue
			}
			a.addTo(a.marked, cause)
			s.bump(cause)
			s.suspension.noteUsed(cause)
			if s.positions[s.variable(cause)] >= levelStart {
				unresolved++
			} else {
				learned = append(learned, cause.Not())
			}
		}
		for waiting == 0 {
			position--
			waiting = s.trail[position].bits & a.marked[s.trail[position].side]
		}
		l, why := s.trail[position].side.at(lowest(waiting)), s.trail[position].reason
		unresolved--
		if unresolved == 0 {
			learned[0] = l.Not()
			return learned
		}
		s.noteUse(why)
		a.causes = s.explain(a.causes[:0], l, why, position)
	}
}

func stepsToExplain(causes int) int { return 4 + 2*causes }

// bumpReasons raises the activity of the literals that implied those of a learned clause.
func (s *Solver) bumpReasons(learned []Literal) {
	a := &s.analysis
	for _, l := range learned[1:] {
		position := s.positions[s.variable(l)]
		a.causes = s.explain(a.causes[:0], l.Not(), s.trail[position].reason, position)
		s.Stats.Steps += stepsToExplain(len(a.causes))
		for _, cause := range a.causes {
			a.addTo(a.marked, cause)
			s.bump(cause)
		}
	}
}

// glueOf returns how many levels the literals are on, and stamps those.
func (s *Solver) glueOf(literals []Literal) (glue int) {
	a := &s.analysis
	a.stamp++
	for len(a.stamps) <= s.level() {
		a.stamps = append(a.stamps, 0)
	}
	for _, l := range literals {
		if level := s.assignmentOf(l).level; a.stamps[level] != a.stamp {
			a.stamps[level] = a.stamp
			glue++
		}
	}
	return glue
}

// minimize drops the literals that follow from the others.
func (s *Solver) minimize(learned []Literal) []Literal {
	s.glueOf(learned)
	kept := learned[:1]
	for _, l := range learned[1:] {
		if !s.isImplied(l.Not(), 0) {
			kept = append(kept, l)
		}
	}
	return kept
}

// maxDepth bounds the chain of reasons that minimize follows.
const maxDepth = 30

// isImplied reports whether a true literal follows from earlier ones of the clause.
func (s *Solver) isImplied(l Literal, depth int) bool {
	a, position := &s.analysis, s.positions[s.variable(l)]
	assignment := &s.trail[position]
	if assignment.reason.kind == chosen || depth > maxDepth || a.stamps[assignment.level] != a.stamp {
		return false
	}
	start := len(a.causes)
	a.causes = s.explain(a.causes, l, assignment.reason, position)
	s.Stats.Steps += stepsToExplain(len(a.causes) - start)
	follows := true
	for i := start; i < len(a.causes) && follows; i++ {
		switch cause := a.causes[i]; {
		case a.marked.has(cause):
		case a.needed.has(cause):
			follows = false
		case s.isImplied(cause, depth+1):
			a.addTo(a.marked, cause)
		default:
			a.addTo(a.needed, cause)
			follows = false
		}
	}
	a.causes = a.causes[:start]
	return follows
}
