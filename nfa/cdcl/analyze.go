package cdcl

// A reason says what implied a literal. The zero value is for a choice, or a fact.
type reason struct {
	kind reasonKind
	i, j uint8
	a, b int32
}

type reasonKind uint8

const (
	chosen      reasonKind = iota
	twoLiterals            // a and b are true.
	longClause             // All other literals of the clause at a are false.
	noSupport              // Bit j of the vector a has no support.
	lastSupport            // Bit j of the vector a is true, and i is its only support.
)

func because(a, b Literal) reason { return reason{kind: twoLiterals, a: int32(a), b: int32(b)} }

// explain appends true literals that imply l, all from before a position in the trail.
func (s *Solver) explain(causes []Literal, l Literal, why reason, before int32) []Literal {
	switch why.kind {
	case twoLiterals:
		return append(causes, Literal(why.a), Literal(why.b))
	case longClause:
		for _, other := range s.clauses.literals(why.a) {
			if other != l {
				causes = append(causes, other.Not())
			}
		}
		return causes
	}
	return s.explainSupport(causes, why, before)
}

type mark uint8

const (
	unmarked mark = iota
	inClause
	redundant // It follows from the clause's other literals.
	needed    // It was not found to.
)

// analysis is scratch space for learning a clause.
type analysis struct {
	marks   []mark // by variable
	marked  []int32
	causes  []Literal
	learned []Literal
	// stamps has, by level, the last count that met it.
	stamps []int
	stamp  int
}

func (a *analysis) setMark(variable int32, m mark) {
	a.marks[variable] = m
	a.marked = append(a.marked, variable)
}

// analyze returns the clause at the first unique implication point, the level
// at which it implies its first literal, and its glue. The second literal is of that level.
func (s *Solver) analyze() (learned []Literal, level, glue int) {
	a := &s.analysis
	learned = append(a.learned[:0], True)
	a.causes = append(s.explain(a.causes[:0], s.conflict, s.conflictReason, int32(len(s.trail))), s.conflict.Not())
	s.noteUse(s.conflictReason)
	current, unresolved := int32(s.level()), 0
	for position := len(s.trail); ; {
		s.Stats.Steps += 2 * len(a.causes)
		for _, cause := range a.causes {
			variable := cause.variable()
			causeLevel := s.assignments[variable].level
			if a.marks[variable] != unmarked || causeLevel == 0 {
				continue
			}
			a.setMark(variable, inClause)
			s.order.bump(variable)
			if causeLevel == current {
				unresolved++
			} else {
				learned = append(learned, cause.Not())
			}
		}
		position--
		for a.marks[s.trail[position].variable()] == unmarked {
			position--
		}
		l := s.trail[position]
		unresolved--
		if unresolved == 0 {
			learned[0] = l.Not()
			break
		}
		why := s.assignments[l.variable()].reason
		s.noteUse(why)
		a.causes = s.explain(a.causes[:0], l, why, int32(position))
	}
	learned = s.minimize(learned)
	for _, variable := range a.marked {
		a.marks[variable] = unmarked
	}
	a.marked, a.learned = a.marked[:0], learned
	for i := 1; i < len(learned); i++ {
		if other := int(s.assignments[learned[i].variable()].level); other > level {
			level = other
			learned[1], learned[i] = learned[i], learned[1]
		}
	}
	return learned, level, s.glueOf(learned)
}

// glueOf returns how many levels the literals are on, and stamps those.
func (s *Solver) glueOf(literals []Literal) (glue int) {
	a := &s.analysis
	a.stamp++
	for _, l := range literals {
		level := int(s.assignments[l.variable()].level)
		for len(a.stamps) <= level {
			a.stamps = append(a.stamps, 0)
		}
		if a.stamps[level] != a.stamp {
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
	a, assignment := &s.analysis, &s.assignments[l.variable()]
	if assignment.reason.kind == chosen || depth > maxDepth || a.stamps[assignment.level] != a.stamp {
		return false
	}
	start := len(a.causes)
	a.causes = s.explain(a.causes, l, assignment.reason, assignment.position)
	s.Stats.Steps += 2 * (len(a.causes) - start)
	follows := true
	for i := start; i < len(a.causes) && follows; i++ {
		cause := a.causes[i]
		switch m := a.marks[cause.variable()]; {
		case m == needed:
			follows = false
		case m != unmarked || s.assignments[cause.variable()].level == 0:
		case s.isImplied(cause, depth+1):
			a.setMark(cause.variable(), redundant)
		default:
			a.setMark(cause.variable(), needed)
			follows = false
		}
	}
	a.causes = a.causes[:start]
	return follows
}
