package cdcl

import (
	"cmp"
	"slices"
)

// A clause of three literals or more lies in the arena after a header with these fields.
const (
	sizeField = iota
	glueField // 0 for a clause that was given
	usedField // the number of conflicts when it last took part in one
	headerSize
)

// Half of the learned clauses are forgotten after so many conflicts, and each time a little later, unless their glue is low.
const (
	firstReduction = 1000
	reductionDelay = 50
	keptGlue       = 2
	// minAge is added to each clause's age, so that glue counts among the newest too.
	minAge = 100
)

// A watch is on one of a clause's first two literals. If its blocker is true, so is the clause.
type watch struct {
	clause  int32 // binary, or a place in the arena
	blocker Literal
}

// binary stands for a clause that is no more than the watched literal and the blocker.
const binary = -1

type clauses struct {
	arena   []Literal
	watches [][]watch // by the negation of the watched literal
	scratch []Literal

	// conflicts counts as the arena does. If it wraps around, ages still come out right.
	conflicts                 Literal
	reductions, nextReduction int
}

func newClauses() clauses { return clauses{nextReduction: firstReduction} }

func (c *clauses) literals(clause int32) []Literal {
	return c.arena[clause+headerSize:][:c.arena[clause+sizeField]]
}

// AddClause adds that one of the literals holds.
func (s *Solver) AddClause(literals ...Literal) { s.addClause(literals, 0) }

func (s *Solver) addClause(literals []Literal, glue int) {
	s.backtrack(0)
	open := s.clauses.scratch[:0]
	for _, l := range literals {
		switch {
		case s.values[l] == isTrue:
			return
		case s.values[l] == isOpen && !slices.Contains(open, l):
			open = append(open, l)
		}
	}
	s.clauses.scratch = open
	switch len(open) {
	case 0:
		s.isRefuted = true
	case 1:
		s.assign(open[0], reason{})
	default:
		s.clauses.store(open, glue)
	}
}

func (c *clauses) learn(literals []Literal, glue int) reason {
	c.conflicts++
	if len(literals) == 1 {
		return reason{}
	}
	return c.store(literals, glue)
}

// store keeps a clause of two literals or more, and returns the reason by which it implies the first.
func (c *clauses) store(literals []Literal, glue int) reason {
	if len(literals) == 2 {
		c.watch(binary, literals)
		return because(literals[1].Not(), True)
	}
	clause := int32(len(c.arena))
	c.arena = append(append(c.arena, Literal(len(literals)), Literal(glue), c.conflicts), literals...)
	c.watch(clause, literals)
	return reason{kind: longClause, a: clause}
}

func (c *clauses) watch(clause int32, literals []Literal) {
	first, second := literals[0], literals[1]
	c.watches[first.Not()] = append(c.watches[first.Not()], watch{clause, second})
	c.watches[second.Not()] = append(c.watches[second.Not()], watch{clause, first})
}

// propagateClauses visits the clauses that watch the negation of a true literal.
func (s *Solver) propagateClauses(l Literal) {
	c, values := &s.clauses, s.values
	watches, kept, visits := c.watches[l], 0, 0
	for i, w := range watches {
		watches[kept] = w
		kept++
		if values[w.blocker] == isTrue {
			continue
		}
		if w.clause == binary {
			s.imply(w.blocker, because(l, True))
			continue
		}
		visits++
		literals := c.literals(w.clause)
		other := literals[0] ^ literals[1] ^ l.Not()
		watches[kept-1].blocker = other
		if values[other] == isTrue {
			continue
		}
		next := 2
		for next < len(literals) && values[literals[next]] == isFalse {
			next++
		}
		if next == len(literals) {
			s.imply(other, reason{kind: longClause, a: w.clause})
			if s.hasConflict {
				kept += copy(watches[kept:], watches[i+1:])
				break
			}
			continue
		}
		replacement := literals[next]
		if values[replacement] == isTrue {
			watches[kept-1].blocker = replacement
			continue
		}
		literals[0], literals[1], literals[next] = other, replacement, l.Not()
		c.watches[replacement.Not()] = append(c.watches[replacement.Not()], watch{w.clause, other})
		kept--
	}
	c.watches[l] = watches[:kept]
	s.Stats.Steps += len(watches) + stepsPerVisit*visits
}

const stepsPerVisit = 4

// noteUse takes note that a learned clause has a part in a conflict.
func (s *Solver) noteUse(why reason) {
	if why.kind != longClause {
		return
	}
	header := s.clauses.arena[why.a:]
	header[usedField] = s.clauses.conflicts
	if header[glueField] > keptGlue {
		header[glueField] = min(header[glueField], Literal(s.glueOf(s.clauses.literals(why.a))))
	}
}

// reduce forgets the less useful half of the learned clauses. It goes back to
// level 0, where no clause is needed as a reason.
func (s *Solver) reduce() {
	s.backtrack(0)
	c := &s.clauses
	c.reductions++
	c.nextReduction = s.Stats.Conflicts + firstReduction + reductionDelay*c.reductions
	var kept, doubtful []int32
	for clause := int32(0); int(clause) < len(c.arena); clause += headerSize + int32(c.arena[clause+sizeField]) {
		if c.arena[clause+glueField] <= keptGlue {
			kept = append(kept, clause)
		} else {
			doubtful = append(doubtful, clause)
		}
	}
	score := func(clause int32) int {
		age, glue := int(c.conflicts-c.arena[clause+usedField]), int(c.arena[clause+glueField])
		return (age + minAge) * glue * glue
	}
	slices.SortFunc(doubtful, func(a, b int32) int { return cmp.Compare(score(a), score(b)) })
	kept = append(kept, doubtful[:len(doubtful)/2]...)

	for l, watches := range c.watches {
		c.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.clause != binary })
	}
	old := clauses{arena: c.arena}
	c.arena = make([]Literal, 0, len(old.arena))
	for _, clause := range kept {
		start := len(c.arena)
		s.addClause(old.literals(clause), int(old.arena[clause+glueField]))
		if len(c.arena) > start {
			c.arena[start+usedField] = old.arena[clause+usedField]
		}
	}
	s.Stats.Steps += len(old.arena)
}
