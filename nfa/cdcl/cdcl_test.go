package cdcl_test

import (
	"math"
	"slices"
	"testing"

	"nfa-lsp/nfa/cdcl"
	"nfa-lsp/nfa/nfatest"
)

// A model gives each literal a value.
type model func(cdcl.Literal) bool

// Each round adds a constraint to one solver, which keeps what it has learned, and compares it with trying all values.
func TestAgreesWithBruteForce(t *testing.T) {
	const width = 2
	verdicts := map[cdcl.Verdict]int{}
	for seed := range 300 {
		r, s := nfatest.Rand(seed), cdcl.New(width)
		matrix, vectors := s.NewMatrix(), []cdcl.Vector{s.NewVector(), s.NewVector(), s.NewVector(), s.NewVector()}
		var variables []cdcl.Literal
		for _, v := range append(vectors, matrix.Row(0), matrix.Row(1)) {
			variables = append(variables, s.At(v, 0), s.At(v, 1))
		}
		some := func(count int) (literals []cdcl.Literal) {
			for range count {
				literals = append(literals, variables[r.IntN(len(variables))]^cdcl.Literal(r.IntN(2)))
			}
			return literals
		}
		var models []model
		for values := range 1 << len(variables) {
			models = append(models, func(l cdcl.Literal) bool {
				return (values>>slices.Index(variables, l&^1)&1 == 1) == (l&1 == 0)
			})
		}
		var constraints []func(model) bool
		for round := 0; len(models) > 0 && round < 40; round++ {
			clause := some(2 + r.IntN(3))
			constraint := func(m model) bool { return slices.ContainsFunc(clause, m) }
			if out := r.IntN(2 * len(vectors)); out > 0 && out < len(vectors) {
				p := cdcl.Product{In: vectors[out/2], Matrix: []cdcl.Matrix{matrix, matrix.Transposed()}[out%2], Out: vectors[out]}
				constraint = addProduct(s, p, width, r.IntN(2) == 0)
			} else {
				s.AddClause(clause...)
			}
			constraints = append(constraints, constraint)
			models = slices.DeleteFunc(models, func(m model) bool { return !constraint(m) })

			assumptions := some(r.IntN(4))
			assumes := func(m model) bool {
				return !slices.ContainsFunc(assumptions, func(l cdcl.Literal) bool { return !m(l) })
			}
			s.Implied(assumptions, some(2))
			verdict := s.Solve(t.Context(), assumptions, math.MaxInt)
			verdicts[verdict]++
			if hasModel := slices.ContainsFunc(models, assumes); hasModel != (verdict == cdcl.Satisfiable) {
				t.Fatalf("seed %d, round %d: the verdict is %d, and brute force finds a model: %t", seed, round, verdict, hasModel)
			}
			isBroken := func(c func(model) bool) bool { return !c(s.Holds) }
			if verdict == cdcl.Satisfiable && (isBroken(assumes) || slices.ContainsFunc(constraints, isBroken)) {
				t.Fatalf("seed %d, round %d: the model breaks a constraint", seed, round)
			}
		}
	}
	if min(verdicts[cdcl.Satisfiable], verdicts[cdcl.Unsatisfiable]) < 1000 || verdicts[cdcl.Unknown] > 0 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

// addProduct adds one direction of a product, and returns its definition.
func addProduct(s *cdcl.Solver, p cdcl.Product, width int, closes bool) func(model) bool {
	if closes {
		s.Close(p)
	} else {
		s.Support(p)
	}
	return func(m model) bool {
		for j := range width {
			isReached := false
			for i := range width {
				isReached = isReached || m(s.At(p.In, i)) && m(s.At(p.Matrix.Row(i), j))
			}
			if isReached == closes && m(s.At(p.Out, j)) != closes {
				return false
			}
		}
		return true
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
				somewhere = append(somewhere, s.At(place, hole))
				for _, other := range places {
					s.AddClause(s.At(place, hole).Not(), s.At(other, hole).Not())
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
