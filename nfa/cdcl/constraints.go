package cdcl

// A Matrix is a square of variables, as the first of its rows and of its columns.
type Matrix struct{ rows, columns Vector }

// NewMatrix returns a matrix of new variables.
func (s *Solver) NewMatrix() Matrix {
	m := s.matrixFrom(side(len(s.known)).vector())
	for range s.width {
		row := s.NewVector()
		s.constraints.links[row.yes()].firstRow, s.constraints.links[row.no()].firstRow = m.rows.yes(), m.rows.no()
	}
	for range s.width {
		s.addVector() // A column has no variables of its own.
	}
	return m
}

func (s *Solver) matrixFrom(firstRow Vector) Matrix {
	return Matrix{firstRow, firstRow + Vector(s.width)}
}

// Transposed returns the same variables with rows and columns swapped.
func (m Matrix) Transposed() Matrix { return Matrix{m.columns, m.rows} }

// Row returns a row. That of a transposed matrix only serves for [Solver.Model].
func (m Matrix) Row(i int) Vector { return m.rows + Vector(i) }

func (m Matrix) column(j int) Vector { return m.columns + Vector(j) }

// At returns a variable of a matrix.
func (m Matrix) At(i, j int) Literal {
	if m.rows > m.columns {
		return m.column(j).At(i)
	}
	return m.Row(i).At(j)
}

// A Product says that Out[j] holds exactly if In[i] and Matrix[i][j] do for some i. Its two
// directions are added one by one, each at most once. A vector is the Out of at most one product.
type Product struct {
	In     Vector
	Matrix Matrix
	Out    Vector
}

// Close adds that In[i] and Matrix[i][j] imply Out[j].
func (s *Solver) Close(p Product) { s.addDirection(direction{p.In.yes(), p.Matrix, p.Out.yes()}) }

// Support adds that Out[j] implies In[i] and Matrix[i][j] for some i.
func (s *Solver) Support(p Product) { s.addDirection(direction{p.In.no(), p.Matrix, p.Out.no()}) }

// Separate adds that two vectors are not both true at any index.
func (s *Solver) Separate(a, b Vector) { s.addPair(pair{a.yes(), b.yes()}) }

// Intersect adds that two vectors are both true at some index.
func (s *Solver) Intersect(a, b Vector) { s.addPair(pair{a.no(), b.no()}) }

// A direction is half of a product: the yes sides of In and Out if it is closed, and their no sides if it is supported.
type direction struct {
	in     side
	matrix Matrix
	out    side
}

// A pair has the yes sides of two vectors that are separate, or the no sides of two that intersect.
type pair struct{ a, b side }

// constraints are all but the clauses.
type constraints struct {
	directions []direction
	pairs      []pair
	links      []links // by side
	// uses has the directions of a matrix that are not suspended, by the side of its first row that matches their in.
	uses [][]ends
}

// The links of a side are the constraints to look at when one of its literals becomes true, but for the suspended ones.
type links struct {
	// readers have the side as their in.
	readers []reader
	// partners are in a pair with it.
	partners []Vector
	// source and matrix, if set, are of the direction that has the opposite side as its out.
	source Vector
	matrix Matrix
	// firstRow is this side of the first row, if the vector is a row of a matrix.
	firstRow side
}

type reader struct {
	matrix Matrix
	out    Vector
}

// ends are the In and Out of a product.
type ends struct{ in, out Vector }

func (c *constraints) addVector() {
	c.links, c.uses = append(c.links, links{}, links{}), append(c.uses, nil, nil)
}

func (s *Solver) addDirection(d direction) {
	s.propagateAgain()
	s.constraints.directions = append(s.constraints.directions, d)
	s.constraints.linkDirection(d)
}

func (s *Solver) addPair(p pair) {
	s.propagateAgain()
	s.constraints.pairs = append(s.constraints.pairs, p)
	s.constraints.linkPair(p)
}

func (c *constraints) linkDirection(d direction) {
	in, out, firstRow := &c.links[d.in], &c.links[d.out.opposite()], d.matrix.rows.sideLike(d.in)
	in.readers = append(in.readers, reader{d.matrix, d.out.vector()})
	out.source, out.matrix = d.in.vector(), d.matrix
	c.uses[firstRow] = append(c.uses[firstRow], ends{d.in.vector(), d.out.vector()})
}

func (c *constraints) linkPair(p pair) {
	c.links[p.a].partners = append(c.links[p.a].partners, p.b.vector())
	c.links[p.b].partners = append(c.links[p.b].partners, p.a.vector())
}

// relink makes the links anew, without the constraints of some vectors.
func (c *constraints) relink(isSuspended []bool) {
	for d, old := range c.links {
		c.links[d], c.uses[d] = links{readers: old.readers[:0], partners: old.partners[:0], firstRow: old.firstRow}, c.uses[d][:0]
	}
	for _, d := range c.directions {
		if !isSuspended[d.out.vector()] {
			c.linkDirection(d)
		}
	}
	for _, p := range c.pairs {
		if !isSuspended[p.a.vector()] && !isSuspended[p.b.vector()] {
			c.linkPair(p)
		}
	}
}

// sourceOf returns the In of the product whose Out a vector is, or the zero Vector.
func (c *constraints) sourceOf(v Vector) Vector {
	return max(c.links[v.yes()].source, c.links[v.no()].source)
}
