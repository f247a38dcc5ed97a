package cdcl

// progress says up to which position in the trail the constraints on vectors have been propagated, and the clauses.
type progress struct{ vectors, clauses int }

// propagate draws all conclusions from the trail, up to the first conflict. What costs the most comes last.
func (s *Solver) propagate() {
	for done := &s.propagated; !s.hasConflict; {
		switch {
		case done.vectors < len(s.trail):
			done.vectors++
			s.propagateVector(s.trail[done.vectors-1].side, s.trail[done.vectors-1].bits)
		case len(s.falseEntries.matrices) > 0:
			s.entriesBecameFalse(s.falseEntries.take())
		case done.clauses < len(s.trail):
			done.clauses++
			s.propagateClauses(s.trail[done.clauses-1].side, s.trail[done.clauses-1].bits)
		default:
			return
		}
	}
	for len(s.falseEntries.matrices) > 0 {
		s.falseEntries.take() // It is of the level that the conflict undoes.
	}
}

// falseEntries are entries of matrices that have become false. They wait, so that one look at the products serves for all in a column.
type falseEntries struct {
	matrices []Matrix
	columns  []uint32 // by the first row of a matrix
}

func (e *falseEntries) add(m Matrix, columns uint32) {
	if e.columns[m.rows] == 0 {
		e.matrices = append(e.matrices, m)
	}
	e.columns[m.rows] |= columns
}

func (e *falseEntries) take() (m Matrix, columns uint32) {
	last := len(e.matrices) - 1
	m, e.matrices = e.matrices[last], e.matrices[:last]
	columns, e.columns[m.rows] = e.columns[m.rows], 0
	return m, columns
}

// propagateAgain prepares for a new constraint, with which what is known may imply more.
func (s *Solver) propagateAgain() {
	s.backtrack(0)
	s.propagated = progress{}
}

// propagateVector draws the conclusions from some literals of a side, which have become true.
func (s *Solver) propagateVector(d side, bits uint32) {
	c := &s.constraints.links[d]
	s.Stats.Steps += stepsPerAssignment + 2*len(c.readers) + len(c.partners)
	if d.isYes() {
		s.becameTrue(d.vector(), bits, c)
	} else {
		s.becameFalse(d.vector(), bits, c)
	}
	if c.firstRow != 0 {
		s.propagateRow(d, bits, c.firstRow)
	}
}

const stepsPerAssignment = 6

func (s *Solver) becameTrue(v Vector, bits uint32, c *links) {
	known := s.known
	for _, partner := range c.partners {
		s.imply(partner.no(), bits, reason{kind: separated, id: int32(v)})
	}
	for _, r := range c.readers {
		excluded, reached := known[r.out.no()], uint32(0)
		for set := bits; set != 0; set &= set - 1 {
			row := r.matrix.Row(lowest(set))
			reached |= known[row.yes()]
			for open := excluded &^ known[row.no()]; open != 0; open &= open - 1 {
				s.excludeEntry(r.matrix, lowest(set), lowest(open), r.out)
			}
		}
		s.imply(r.out.yes(), reached, reason{kind: closedForwards, id: int32(r.out)})
	}
	if c.source != 0 {
		possible := s.all &^ known[c.source.no()]
		for set := bits; set != 0; set &= set - 1 {
			if left := possible &^ known[c.matrix.column(lowest(set)).no()]; !hasTwo(left) {
				s.lacksChoice(v, lowest(set), left)
			}
		}
	}
}

func (s *Solver) becameFalse(v Vector, bits uint32, c *links) {
	known := s.known
	if c.source != 0 {
		reached, excluded := known[c.source.yes()], uint32(0)
		for set := bits; set != 0; set &= set - 1 {
			column := c.matrix.column(lowest(set))
			excluded |= known[column.yes()]
			for open := reached &^ known[column.no()]; open != 0; open &= open - 1 {
				s.excludeEntry(c.matrix, lowest(open), lowest(set), v)
			}
		}
		s.imply(c.source.no(), excluded, reason{kind: closedBackwards, id: int32(v)})
	}
	possible := s.all &^ known[v.no()]
	for _, partner := range c.partners {
		if left := possible &^ known[partner.no()]; !hasTwo(left) {
			if left == 0 {
				left = singleton(lowest(bits)) // To imply a false literal notes the conflict.
			}
			s.imply(v.yes(), left, reason{kind: lastCommon, id: int32(partner)})
			s.imply(partner.yes(), left, reason{kind: lastCommon, id: int32(v)})
		}
	}
	for _, r := range c.readers {
		var once, twice uint32 // the indexes of Out with so many supports left, or more
		for set := possible; set != 0; set &= set - 1 {
			row := ^known[r.matrix.Row(lowest(set)).no()]
			once, twice = once|row, twice|once&row
		}
		s.imply(r.out.no(), s.all&^once, reason{kind: noSupport, id: int32(r.out)})
		for set := known[r.out.yes()] & once &^ twice; set != 0; set &= set - 1 {
			s.lacksChoice(r.out, lowest(set), possible&^known[r.matrix.column(lowest(set)).no()])
		}
	}
}

// excludeEntry makes an entry of a matrix false, since In has its row and Out lacks its column.
func (s *Solver) excludeEntry(m Matrix, i, j int, out Vector) {
	s.implyLiteral(m.At(i, j).Not(), reason{kind: closedEntry, id: int32(out), i: uint8(i), j: uint8(j)})
}

// lacksChoice deals with index j of a product's Out, which has no support left, or is true and has one.
func (s *Solver) lacksChoice(out Vector, j int, left uint32) {
	if left == 0 {
		s.imply(out.no(), singleton(j), reason{kind: noSupport, id: int32(out)})
		return
	}
	c, i := &s.constraints.links[out.yes()], lowest(left)
	why := reason{kind: lastSupport, id: int32(out), i: uint8(i), j: uint8(j)}
	s.imply(c.source.yes(), left, why)
	s.implyLiteral(c.matrix.At(i, j), why)
}

// propagateRow draws the conclusions for the products of a matrix from some literals of one of its rows.
func (s *Solver) propagateRow(d side, bits uint32, firstRow side) {
	m, row := s.matrixFrom(firstRow.vector()), singleton(int(d.vector()-firstRow.vector()))
	if d.isYes() {
		s.entriesBecameTrue(m, row, bits)
		s.entriesBecameTrue(m.Transposed(), bits, row)
	} else {
		s.falseEntries.add(m, bits)
		s.falseEntries.add(m.Transposed(), row)
	}
}

// entriesBecameTrue is for the entries in some rows and columns. Its tests use min in place of &&, which spares a jump that is hard to predict.
func (s *Solver) entriesBecameTrue(m Matrix, rows, columns uint32) {
	known, uses := s.known, s.constraints.uses[m.rows.yes()]
	s.Stats.Steps += len(uses) / 2
	for _, use := range uses {
		if min(known[use.in.yes()]&rows, columns&^known[use.out.yes()]) != 0 {
			s.assign(use.out.yes(), columns, reason{kind: closedForwards, id: int32(use.out)})
		}
		if min(known[use.out.no()]&columns, rows&^known[use.in.no()]) != 0 {
			s.assign(use.in.no(), rows, reason{kind: closedBackwards, id: int32(use.out)})
		}
	}
}

// entriesBecameFalse is for entries in some columns. It too makes one test of several.
func (s *Solver) entriesBecameFalse(m Matrix, columns uint32) {
	known, uses := s.known, s.constraints.uses[m.rows.no()]
	for ; columns != 0; columns &= columns - 1 {
		s.Stats.Steps += len(uses) / 2
		j := lowest(columns)
		possible, bit := s.all&^known[m.column(j).no()], singleton(j)
		for _, use := range uses {
			left := possible &^ known[use.in.no()]
			hasChoice, isFalse := left&(left-1), known[use.out.no()]&bit
			isOpenAndSupported := min(left, bit&^known[use.out.yes()])
			if hasChoice|isFalse|isOpenAndSupported == 0 {
				s.lacksChoice(use.out, j, left)
			}
		}
	}
}
