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
	firstReduction = 2000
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
	arena []Literal
	// watches has those to visit when a literal becomes true, by its side and index. Most sides never get any.
	watches [][][]watch
	watched literalSet // the literals that may have some
	width   int
	scratch []Literal

	// conflicts counts as the arena does. If it wraps around, ages still come out right.
	conflicts                 Literal
	reductions, nextReduction int
}

func newClauses(width int) clauses { return clauses{width: width, nextReduction: firstReduction} }

func (c *clauses) addVector() {
	c.watches, c.watched = append(c.watches, nil, nil), append(c.watched, 0, 0)
}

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
		case s.known.has(l):
			return
		case !s.known.has(l.Not()) && !slices.Contains(open, l):
			open = append(open, l)
		}
	}
	s.clauses.scratch = open
	switch len(open) {
	case 0:
		s.isRefuted = true
	case 1:
		s.implyLiteral(open[0], reason{})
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
		return reason{kind: binaryClause, id: int32(literals[1].Not())}
	}
	clause := int32(len(c.arena))
	c.arena = append(append(c.arena, Literal(len(literals)), Literal(glue), c.conflicts), literals...)
	c.watch(clause, literals)
	return reason{kind: longClause, id: clause}
}

func (c *clauses) watch(clause int32, literals []Literal) {
	c.addWatch(literals[0], watch{clause, literals[1]})
	c.addWatch(literals[1], watch{clause, literals[0]})
}

func (c *clauses) addWatch(on Literal, w watch) {
	l := on.Not()
	if c.watches[l.side()] == nil {
		c.watches[l.side()] = make([][]watch, c.width)
	}
	c.watched.add(l)
	list := &c.watches[l.side()][l.index()]
	*list = append(*list, w)
}

// propagateClauses visits the clauses that watch the negations of some true literals.
func (s *Solver) propagateClauses(d side, bits uint32) {
	for set := bits & s.clauses.watched[d]; set != 0 && !s.hasConflict; set &= set - 1 {
		s.visitWatches(d.at(lowest(set)))
	}
}

func (s *Solver) visitWatches(l Literal) {
	c, known := &s.clauses, s.known
	list := &c.watches[l.side()][l.index()]
	watches, kept, visits := *list, 0, 0
	for i, w := range watches {
		watches[kept] = w
		kept++
		if known.has(w.blocker) {
			continue
		}
		if w.clause == binary {
			s.implyLiteral(w.blocker, reason{kind: binaryClause, id: int32(l)})
			continue
		}
		visits++
		literals := c.literals(w.clause)
		other := literals[0] ^ literals[1] ^ l.Not()
		watches[kept-1].blocker = other
		if known.has(other) {
			continue
		}
		next := 2
		for next < len(literals) && known.has(literals[next].Not()) {
			next++
		}
		if next == len(literals) {
			s.implyLiteral(other, reason{kind: longClause, id: w.clause})
			if s.hasConflict {
				kept += copy(watches[kept:], watches[i+1:])
				break
			}
			continue
		}
		replacement := literals[next]
		if known.has(replacement) {
			watches[kept-1].blocker = replacement
			continue
		}
		literals[0], literals[1], literals[next] = other, replacement, l.Not()
		c.addWatch(replacement, watch{w.clause, other})
		kept--
	}
	*list = watches[:kept]
	if kept == 0 {
		c.watched.remove(l)
	}
	s.Stats.Steps += len(watches) + stepsPerVisit*visits
}

const stepsPerVisit = 4

// noteUse takes note that a learned clause has a part in a conflict.
func (s *Solver) noteUse(why reason) {
	if why.kind != longClause {
		return
	}
	header := s.clauses.arena[why.id:]
	header[usedField] = s.clauses.conflicts
	if header[glueField] > keptGlue {
		header[glueField] = min(header[glueField], Literal(s.glueOf(s.clauses.literals(why.id))))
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

	for d, set := range c.watched {
		for ; set != 0; set &= set - 1 {
			list := &c.watches[d][lowest(set)]
			*list = slices.DeleteFunc(*list, func(w watch) bool { return w.clause != binary })
		}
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
