package cdcl

// An assignment made some literals of one side true, all for the same reason.
type assignment struct {
	side   side
	bits   uint32
	level  int32
	reason reason
}

func (s *Solver) level() int { return len(s.levelStarts) }

// assignmentOf returns what gave a literal its value.
func (s *Solver) assignmentOf(l Literal) *assignment { return &s.trail[s.positions[s.variable(l)]] }

func (s *Solver) decide(l Literal) {
	s.levelStarts = append(s.levelStarts, len(s.trail))
	s.implyLiteral(l, reason{})
}

func (s *Solver) implyLiteral(l Literal, why reason) { s.imply(l.side(), l.bit(), why) }

// imply makes some literals of a side true, or notes the conflict if one is false.
func (s *Solver) imply(d side, bits uint32, why reason) {
	if bits&^s.known[d] != 0 {
		s.assign(d, bits, why)
	}
}

// assign is imply for literals of which one at least is not true yet.
func (s *Solver) assign(d side, bits uint32, why reason) {
	if wrong := bits & s.known[d.opposite()]; wrong != 0 {
		if !s.hasConflict {
			s.hasConflict, s.conflict, s.conflictReason = true, d.at(lowest(wrong)), why
		}
		return
	}
	bits &^= s.known[d]
	s.toggle(s.known, d, bits)
	positions := s.positions[int(d.vector())*s.width:]
	for set := bits; set != 0; set &= set - 1 {
		positions[lowest(set)] = int32(len(s.trail))
	}
	s.trail = append(s.trail, assignment{d, bits, int32(len(s.levelStarts)), why})
}

// toggle enters literals into a set, or takes them out again. Those of a matrix's row are in its columns too.
func (s *Solver) toggle(set literalSet, d side, bits uint32) {
	set[d] ^= bits
	if first := s.constraints.links[d].firstRow; first != 0 {
		for columns := first + side(2*s.width); bits != 0; bits &= bits - 1 {
			set[columns+side(2*lowest(bits))] ^= singleton(int(d-first) / 2)
		}
	}
}

// backtrack undoes all levels above one.
func (s *Solver) backtrack(level int) {
	if s.level() <= level {
		return
	}
	start := s.levelStarts[level]
	for _, a := range s.trail[start:] {
		s.toggle(s.known, a.side, a.bits)
	}
	s.suspension.noteAssigned(s.trail[start:])
	s.order.release(level)
	s.trail, s.levelStarts = s.trail[:start], s.levelStarts[:level]
	s.propagated = progress{min(s.propagated.vectors, start), min(s.propagated.clauses, start)}
}
