package exact

import (
	"cmp"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/cdcl"
)

// A Condition says that a prefix leads to a state, or that a suffix is accepted from it, or the opposite.
type Condition struct {
	Word     nfa.Word
	IsSuffix bool
	State    int
	Holds    bool
}

// A Case is the automata that meet some conditions, among those that a [Symmetry] keeps. The empty one has them all.
type Case []Condition

func (s *Search) treeOf(c Condition) *tree {
	if c.IsSuffix {
		return s.formula.behind
	}
	return s.formula.ahead
}

func (s *Search) literals(c Case) (literals []cdcl.Literal) {
	for _, condition := range c {
		t := s.treeOf(condition)
		l := t.exact(t.add(s.formula.numbers(condition.Word))).At(condition.State)
		if !condition.Holds {
			l = l.Not()
		}
		literals = append(literals, l)
	}
	return literals
}

// splitCandidates is how many of the most active variables are weighed for a split.
const splitCandidates = 30

// Split returns a good condition by which to split a case on which the search has just run, or nil if it finds none.
// Among the variables that were in the most conflicts, it takes the one that implies much either way.
func (s *Search) Split(c Case) *Condition {
	type candidate struct {
		tree     *tree
		node     int32
		state    int
		literal  cdcl.Literal
		activity float64
	}
	f, assumptions := s.formula, s.literals(c)
	var candidates []candidate
	for _, t := range []*tree{f.ahead, f.behind} {
		for node, vector := range t.vectors {
			for state := 0; state < f.problem.States && t.isSupported[node]; state++ {
				candidates = append(candidates, candidate{t, int32(node), state, vector.At(state), f.solver.Activity(vector.At(state))})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.activity, a.activity) })
	for batch := range slices.Chunk(candidates, splitCandidates) {
		literals := make([]cdcl.Literal, len(batch))
		for i, candidate := range batch {
			literals[i] = candidate.literal
		}
		if l, found := f.solver.BestSplit(assumptions, literals); found {
			best := batch[slices.Index(literals, l)]
			return &Condition{f.problem.Sample.Word(best.tree.spell(best.node)), best.tree.backwards, best.state, true}
		}
	}
	return nil
}
