package cdcl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"nfa-lsp/nfa/cdcl"
	"nfa-lsp/nfa/nfatest"
)

// A model gives each literal a value.
type model func(cdcl.Literal) bool

// A puzzle is a solver with random constraints, and their definitions.
type puzzle struct {
	solver  *cdcl.Solver
	random  *rand.Rand
	width   int
	matrix  cdcl.Matrix
	vectors []cdcl.Vector
	// free are the vectors and the matrix's rows.
	free        []cdcl.Vector
	variables   []cdcl.Literal // of those
	constraints []func(model) bool
	directions  map[[2]int]bool
}

func newPuzzle(seed, width, vectors int) *puzzle {
	p := &puzzle{solver: cdcl.New(width), random: nfatest.Rand(seed), width: width, directions: map[[2]int]bool{}}
	p.matrix = p.solver.NewMatrix()
	for range vectors {
		p.vectors = append(p.vectors, p.solver.NewVector())
	}
	p.free = slices.Clone(p.vectors)
	for i := range width {
		p.free = append(p.free, p.matrix.Row(i))
	}
	for _, v := range p.free {
		for i := range width {
			p.variables = append(p.variables, v.At(i))
		}
	}
	return p
}

func (p *puzzle) someLiterals(count int) (literals []cdcl.Literal) {
	for range count {
		l := p.variables[p.random.IntN(len(p.variables))]
		literals = append(literals, []cdcl.Literal{l, l.Not()}[p.random.IntN(2)])
	}
	return literals
}

// modelOf returns the model in which the free variables have the bits of a number.
func (p *puzzle) modelOf(values uint32) model {
	return func(l cdcl.Literal) bool {
		if n := slices.Index(p.variables, l); n >= 0 {
			return values>>n&1 == 1
		}
		return values>>slices.Index(p.variables, l.Not())&1 == 0
	}
}

// found returns the solver's model.
func (p *puzzle) found() model {
	var values uint32
	for n, v := range p.free {
		values |= p.solver.Model(v) << (n * p.width)
	}
	return p.modelOf(values)
}

// addConstraint adds a clause, a direction of a product or a pair, and returns its definition.
func (p *puzzle) addConstraint() (constraint func(model) bool) {
	n, kind := 1+p.random.IntN(len(p.vectors)-1), p.random.IntN(8)
	v, earlier := p.vectors[n], p.vectors[p.random.IntN(n)]
	switch {
	case kind < 2 && !p.directions[[2]int{n, kind}]:
		p.directions[[2]int{n, kind}] = true
		matrix := []cdcl.Matrix{p.matrix, p.matrix.Transposed()}[n%2]
		constraint = p.addProduct(cdcl.Product{In: p.vectors[n/2], Matrix: matrix, Out: v}, kind == 0)
	case kind == 2:
		constraint = p.addPair(v, earlier, p.random.IntN(2) == 0)
	default:
		clause := p.someLiterals(2 + p.random.IntN(3))
		p.solver.AddClause(clause...)
		constraint = func(m model) bool { return slices.ContainsFunc(clause, m) }
	}
	p.constraints = append(p.constraints, constraint)
	return constraint
}

func (p *puzzle) addProduct(product cdcl.Product, closes bool) func(model) bool {
	if closes {
		p.solver.Close(product)
	} else {
		p.solver.Support(product)
	}
	return func(m model) bool {
		for j := range p.width {
			isReached := false
			for i := range p.width {
				isReached = isReached || m(product.In.At(i)) && m(product.Matrix.At(i, j))
			}
			if isReached == closes && m(product.Out.At(j)) != closes {
				return false
			}
		}
		return true
	}
}

func (p *puzzle) addPair(a, b cdcl.Vector, intersect bool) func(model) bool {
	if intersect {
		p.solver.Intersect(a, b)
	} else {
		p.solver.Separate(a, b)
	}
	return func(m model) bool {
		haveCommon := false
		for i := range p.width {
			haveCommon = haveCommon || m(a.At(i)) && m(b.At(i))
		}
		return haveCommon == intersect
	}
}

// Each round adds a constraint to one solver, which keeps what it has learned, and compares it with trying all values.
func TestAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	verdicts := map[cdcl.Verdict]int{}
	for seed := range 240 {
		width := []int{1, 2, 2, 2, 2, 2, 2, 3}[seed%8]
		p := newPuzzle(seed, width, []int{8, 4, 2}[width-1])
		var models []model
		for values := range uint32(1) << len(p.variables) {
			models = append(models, p.modelOf(values))
		}
		for round := 0; len(models) > 0 && round < 40; round++ {
			constraint := p.addConstraint()
			models = slices.DeleteFunc(models, func(m model) bool { return !constraint(m) })

			assumptions := p.someLiterals(p.random.IntN(4))
			assumes := func(m model) bool {
				return !slices.ContainsFunc(assumptions, func(l cdcl.Literal) bool { return !m(l) })
			}
			if p.random.IntN(3) == 0 {
				p.solver.ChangeSuspension()
			}
			p.solver.BestSplit(assumptions, p.someLiterals(2))
			verdict := p.solver.Solve(t.Context(), assumptions, math.MaxInt)
			verdicts[verdict]++
			if hasModel := slices.ContainsFunc(models, assumes); hasModel != (verdict == cdcl.Satisfiable) {
				t.Fatalf("seed %d, round %d: the verdict is %d, and brute force finds a model: %t", seed, round, verdict, hasModel)
			}
			found := p.found()
			isBroken := func(c func(model) bool) bool { return !c(found) }
			if verdict == cdcl.Satisfiable && (isBroken(assumes) || slices.ContainsFunc(p.constraints, isBroken)) {
				t.Fatalf("seed %d, round %d: the model breaks a constraint", seed, round)
			}
		}
	}
	if min(verdicts[cdcl.Satisfiable], verdicts[cdcl.Unsatisfiable]) < 1000 || verdicts[cdcl.Unknown] > 0 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

// It takes so many conflicts that clauses are forgotten on the way.
func TestPigeonsNeedAHoleEach(t *testing.T) {
	const holes = 8
	for pigeons, want := range map[int]cdcl.Verdict{holes: cdcl.Satisfiable, holes + 1: cdcl.Unsatisfiable} {
		s := cdcl.New(holes)
		var places []cdcl.Vector
		for range pigeons {
			place := s.NewVector()
			var somewhere []cdcl.Literal
			for hole := range holes {
				somewhere = append(somewhere, place.At(hole))
				for _, other := range places {
					s.AddClause(place.At(hole).Not(), other.At(hole).Not())
				}
			}
			s.AddClause(somewhere...)
			places = append(places, place)
		}
		if verdict := s.Solve(t.Context(), nil, 100); verdict != cdcl.Unknown {
			t.Errorf("%d pigeons in 100 steps: %d", pigeons, verdict)
		}
		if verdict := s.Solve(t.Context(), nil, math.MaxInt); verdict != want || want == cdcl.Unsatisfiable && s.Stats.Conflicts < 3000 {
			t.Errorf("%d pigeons: %d after %d conflicts", pigeons, verdict, s.Stats.Conflicts)
		}
	}
}
