package cdcl

import "math"

// A reason says what implied a literal. The zero value is for a choice, or a fact.
type reason struct {
	kind reasonKind
	// i and j are a row and a column, for the kinds that name them.
	i, j uint8
	// id is a literal, a clause, the other of two vectors, or the Out of a product.
	id int32
}

type reasonKind uint8

const (
	chosen          reasonKind = iota
	binaryClause               // The literal is true.
	longClause                 // All other literals of the clause are false.
	separated                  // The other vector is true at the index.
	lastCommon                 // The two vectors have no other index left in common.
	closedForwards             // Out is true, since In and an entry are.
	closedBackwards            // In is false, since Out is and an entry is true.
	closedEntry                // The entry is false, since In[i] is true and Out[j] is false.
	noSupport                  // Out is false, since each row lacks In or the entry.
	lastSupport                // Out[j] is true, and i is its only support.
)

// explain appends true literals that imply l, all from before a position in the trail. It leaves out the marked ones.
func (s *Solver) explain(causes []Literal, l Literal, why reason, before int32) []Literal {
	v := Vector(why.id)
	switch why.kind {
	case binaryClause:
		causes = s.addCause(causes, Literal(why.id))
	case longClause:
		for _, other := range s.clauses.literals(why.id) {
			if other != l {
				causes = s.addCause(causes, other.Not())
			}
		}
	case separated:
		causes = s.addCause(causes, v.At(l.index()))
	case lastCommon:
		own := l.side().opposite()
		for set := s.all &^ (l.bit() | s.analysis.fixed[own] | s.analysis.fixed[v.no()]); set != 0; set &= set - 1 {
			causes = s.addEither(causes, own.at(lowest(set)), v.no().at(lowest(set)), before)
		}
	case closedForwards, closedBackwards:
		return s.explainClosure(causes, l, why, before)
	case closedEntry:
		causes = s.addCause(causes, s.constraints.links[v.no()].source.At(int(why.i)))
		causes = s.addCause(causes, v.At(int(why.j)).Not())
	case noSupport:
		return s.explainSupport(causes, v, s.all, l.index(), before)
	case lastSupport:
		causes = s.addCause(causes, v.At(int(why.j)))
		return s.explainSupport(causes, v, s.all&^singleton(int(why.i)), int(why.j), before)
	}
	return causes
}

// explainClosure appends the best of the pairs of literals from which a closed product implies l.
func (s *Solver) explainClosure(causes []Literal, l Literal, why reason, before int32) []Literal {
	out := Vector(why.id)
	c := &s.constraints.links[out.no()]
	from, matrix := c.source.yes(), c.matrix
	if why.kind == closedBackwards {
		from, matrix = out.no(), matrix.Transposed()
	}
	set := s.known[from] & s.known[matrix.column(l.index()).yes()]
	best := lowest(set)
	if hasTwo(set) {
		for least := int32(math.MaxInt32); set != 0; set &= set - 1 {
			i := lowest(set)
			if cost := max(s.costOf(from.at(i), before), s.costOf(matrix.At(i, l.index()), before)); cost < least {
				best, least = i, cost
			}
		}
	}
	return s.addCause(s.addCause(causes, from.at(best)), matrix.At(best, l.index()))
}

// explainSupport appends, for each of some rows, a literal that keeps it from supporting index j of a product's Out.
func (s *Solver) explainSupport(causes []Literal, out Vector, rows uint32, j int, before int32) []Literal {
	c, fixed := &s.constraints.links[out.yes()], s.analysis.fixed
	for rows &^= fixed[c.source.no()] | fixed[c.matrix.column(j).no()]; rows != 0; rows &= rows - 1 {
		causes = s.addEither(causes, c.source.At(lowest(rows)).Not(), c.matrix.At(lowest(rows), j).Not(), before)
	}
	return causes
}

func (s *Solver) addCause(causes []Literal, l Literal) []Literal {
	if s.analysis.marked.has(l) {
		return causes
	}
	return append(causes, l)
}

// addEither appends the better of two literals, of which one at least was true before a position in the trail.
func (s *Solver) addEither(causes []Literal, a, b Literal, before int32) []Literal {
	if !s.known.has(a) || s.known.has(b) && s.costOf(b, before) < s.costOf(a, before) {
		a = b
	}
	return s.addCause(causes, a)
}

// costOf ranks the true literals that might explain another. It is best if it adds
// nothing to the learned clause, and else the earlier the better.
func (s *Solver) costOf(l Literal, before int32) int32 {
	position := s.positions[s.variable(l)]
	if position < before && s.analysis.marked.has(l) {
		return -1
	}
	return position
}
