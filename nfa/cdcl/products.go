package cdcl

import "math/bits"

// A Vector is as many variables as the solver's width. The zero Vector is none.
type Vector int32

// A Matrix is a square of variables, as the first of its rows and of its columns. Each is a [Vector].
type Matrix struct{ rows, columns Vector }

// Row returns a row.
func (m Matrix) Row(i int) Vector { return m.rows + Vector(i) }

// Transposed returns the same variables with rows and columns swapped.
func (m Matrix) Transposed() Matrix { return Matrix{m.columns, m.rows} }

// A Product says that Out[j] holds exactly if In[i] and Matrix[i][j] do for some i.
// Its two directions are added one by one. A vector is the Out of at most one product.
type Product struct {
	In     Vector
	Matrix Matrix
	Out    Vector
}

// A place is where a variable stands: in a row and, if that is a matrix's, in a column.
type place struct {
	row, column     Vector
	inRow, inColumn uint8
}

// known has the bits of a vector that are true, and those that are false.
type known [2]uint32

// yes and no are the indexes of known. Shifts by a bit's number are written with &31,
// which changes nothing but spares the compiled code a test of the range.
const yes, no = 0, 1

// The directions of a product.
const (
	closed    = 0 // In[i] and Matrix[i][j] imply Out[j].
	supported = 1 // Out[j] implies them for some i.
)

// A vector has its variables, and by direction the products that it is in.
type vector struct {
	first, stride int32
	// source is the product whose Out it is.
	source    Product
	hasSource [2]bool
	// matrix is the first row of the matrix of which it is a row, or 0.
	matrix  Vector
	readers [2][]Product
}

// ends are the In and Out of a product.
type ends struct{ in, out Vector }

type products struct {
	width   int
	all     uint32
	places  []place     // by variable
	known   []known     // by vector
	vectors []vector    // by vector
	uses    [][2][]ends // by the first row of a matrix, and by direction
}

func newProducts(width int) products {
	p := products{width: width, all: 1<<width - 1}
	p.add(vector{})
	return p
}

func (p *products) add(v vector) Vector {
	p.vectors, p.known, p.uses = append(p.vectors, v), append(p.known, known{}), append(p.uses, [2][]ends{})
	return Vector(len(p.vectors) - 1)
}

// toggle enters a literal into the bit sets, or takes it out again. Vector 0 takes the bits that belong nowhere.
func (p *products) toggle(l Literal) {
	at := p.places[l.variable()]
	p.known[at.row][l&1] ^= 1 << (at.inRow & 31)
	p.known[at.column][l&1] ^= 1 << (at.inColumn & 31)
}

// NewVector returns a vector of new variables.
func (s *Solver) NewVector() Vector {
	v := s.products.add(vector{first: int32(len(s.assignments)), stride: 1})
	for i := range s.products.width {
		variable := s.NewVariable().variable()
		s.products.places[variable] = place{row: v, inRow: uint8(i)}
	}
	return v
}

// NewMatrix returns a matrix of new variables.
func (s *Solver) NewMatrix() Matrix {
	p := &s.products
	first, rows := int32(len(s.assignments)), Vector(len(p.vectors))
	m := Matrix{rows, rows + Vector(p.width)}
	for range p.width {
		row := s.NewVector()
		p.vectors[row].matrix = m.rows
	}
	for j := range p.width {
		column := p.add(vector{first: first + int32(j), stride: int32(p.width), matrix: m.columns})
		for i := range p.width {
			at := &p.places[s.At(column, i).variable()]
			at.column, at.inColumn = column, uint8(i)
		}
	}
	return m
}

// At returns a variable of a vector.
func (s *Solver) At(v Vector, i int) Literal {
	vector := &s.products.vectors[v]
	return literalOf(vector.first + int32(i)*vector.stride)
}

// Close adds that In[i] and Matrix[i][j] imply Out[j].
func (s *Solver) Close(p Product) { s.addProduct(p, closed) }

// Support adds that Out[j] implies In[i] and Matrix[i][j] for some i.
func (s *Solver) Support(p Product) { s.addProduct(p, supported) }

func (s *Solver) addProduct(p Product, direction int) {
	in, out := &s.products.vectors[p.In], &s.products.vectors[p.Out]
	if out.hasSource[direction] {
		return
	}
	s.backtrack(0)
	s.propagated = 0 // What is known may imply more now.
	out.source, out.hasSource[direction] = p, true
	in.readers[direction] = append(in.readers[direction], p)
	uses := &s.products.uses[p.Matrix.rows][direction]
	*uses = append(*uses, ends{p.In, p.Out})
}

func lowest(set uint32) int { return bits.TrailingZeros32(set) }

func (s *Solver) propagateProducts(l Literal) {
	at := s.products.places[l.variable()]
	switch {
	case at.row == 0:
	case l.sign() == yes:
		s.becameTrue(l, at.row, int(at.inRow))
		if at.column != 0 {
			s.becameTrue(l, at.column, int(at.inColumn))
		}
	default:
		s.becameFalse(l, at.row, int(at.inRow))
		if at.column != 0 {
			s.becameFalse(l, at.column, int(at.inColumn))
		}
	}
}

// becameTrue draws the conclusions from l, which says that a bit of a vector is true.
func (s *Solver) becameTrue(l Literal, v Vector, bit int) {
	known, vector := s.products.known, &s.products.vectors[v]
	s.Stats.Steps += len(vector.readers[closed])
	for _, p := range vector.readers[closed] {
		row := p.Matrix.Row(bit)
		for set := known[row][yes] &^ known[p.Out][yes]; set != 0; set &= set - 1 {
			s.imply(s.At(p.Out, lowest(set)), because(l, s.At(row, lowest(set))))
		}
		for set := known[p.Out][no] &^ known[row][no]; set != 0; set &= set - 1 {
			s.imply(s.At(row, lowest(set)).Not(), because(l, s.At(p.Out, lowest(set)).Not()))
		}
	}
	if vector.hasSource[supported] {
		p := vector.source
		if left := s.products.all &^ (known[p.In][no] | known[p.Matrix.columns+Vector(bit)][no]); left&(left-1) == 0 {
			s.lacksChoice(v, bit, left)
		}
	}
	if vector.matrix == 0 {
		return
	}
	i, uses := int(v-vector.matrix), s.products.uses[vector.matrix][closed]
	s.Stats.Steps += len(uses)
	for _, use := range uses {
		in, out := known[use.in], known[use.out]
		forwards, backwards := in[yes]>>(i&31)&^(out[yes]>>(bit&31)), out[no]>>(bit&31)&^(in[no]>>(i&31))
		switch {
		case (forwards|backwards)&1 == 0:
		case forwards&1 != 0:
			s.imply(s.At(use.out, bit), because(l, s.At(use.in, i)))
		default:
			s.imply(s.At(use.in, i).Not(), because(l, s.At(use.out, bit).Not()))
		}
	}
}

// becameFalse draws the conclusions from l, which says that a bit of a vector is false.
func (s *Solver) becameFalse(l Literal, v Vector, bit int) {
	known, vector, all := s.products.known, &s.products.vectors[v], s.products.all
	if vector.hasSource[closed] {
		in, column := vector.source.In, vector.source.Matrix.columns+Vector(bit)
		for set := known[column][yes] &^ known[in][no]; set != 0; set &= set - 1 {
			s.imply(s.At(in, lowest(set)).Not(), because(l, s.At(column, lowest(set))))
		}
		for set := known[in][yes] &^ known[column][no]; set != 0; set &= set - 1 {
			s.imply(s.At(column, lowest(set)).Not(), because(l, s.At(in, lowest(set))))
		}
	}
	s.Stats.Steps += 2 * len(vector.readers[supported])
	for _, p := range vector.readers[supported] {
		possible := all &^ known[v][no]
		for set := all &^ (known[p.Matrix.Row(bit)][no] | known[p.Out][no]); set != 0; set &= set - 1 {
			j := lowest(set)
			left := possible &^ known[p.Matrix.columns+Vector(j)][no]
			if left == 0 || left&(left-1) == 0 && known[p.Out][yes]>>(j&31)&1 != 0 {
				s.lacksChoice(p.Out, j, left)
			}
		}
	}
	if vector.matrix == 0 {
		return
	}
	uses := s.products.uses[vector.matrix][supported]
	if len(uses) == 0 {
		return
	}
	s.Stats.Steps += len(uses)
	// Uses whose In lacks this row are not passed over: the loop above has passed over this entry, if both are new.
	possible := all &^ known[s.products.vectors[uses[0].out].source.Matrix.columns+Vector(bit)][no]
	for _, use := range uses {
		left, out := possible&^known[use.in][no], known[use.out]
		if left&(left-1) != 0 {
			continue // It has two supports or more.
		}
		holds, fails := out[yes]>>(bit&31)&1 != 0, out[no]>>(bit&31)&1 != 0
		if holds || left == 0 && !fails {
			s.lacksChoice(use.out, bit, left)
		}
	}
}

// lacksChoice deals with bit j of a product's Out, which has no support left, or is true and has one.
func (s *Solver) lacksChoice(out Vector, j int, left uint32) {
	if left == 0 {
		s.imply(s.At(out, j).Not(), reason{kind: noSupport, a: int32(out), j: uint8(j)})
		return
	}
	p, i := &s.products.vectors[out].source, lowest(left)
	why := reason{kind: lastSupport, a: int32(out), i: uint8(i), j: uint8(j)}
	s.imply(s.At(p.In, i), why)
	s.imply(s.At(p.Matrix.Row(i), j), why)
}

// explainSupport appends, for each support of a product that the reason rules
// out, a literal that did so before a position in the trail.
func (s *Solver) explainSupport(causes []Literal, why reason, before int32) []Literal {
	p, j := &s.products.vectors[why.a].source, int(why.j)
	gone := s.products.all
	if why.kind == lastSupport {
		gone &^= 1 << why.i
		causes = append(causes, s.At(p.Out, j))
	}
	for ; gone != 0; gone &= gone - 1 {
		i := lowest(gone)
		a, b := s.At(p.In, i).Not(), s.At(p.Matrix.columns+Vector(j), i).Not()
		if s.costOf(b, before) < s.costOf(a, before) {
			a = b
		}
		causes = append(causes, a)
	}
	return causes
}

// costOf ranks the literals that might explain another. It is best if it adds
// nothing to the learned clause, and else the earlier the better.
func (s *Solver) costOf(l Literal, before int32) int32 {
	assignment := &s.assignments[l.variable()]
	switch {
	case s.values[l] != isTrue || assignment.position >= before:
		return before + 1
	case assignment.level == 0:
		return -2
	case s.analysis.marks[l.variable()] == inClause || s.analysis.marks[l.variable()] == redundant:
		return -1
	}
	return assignment.position
}
