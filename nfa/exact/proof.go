package exact

import (
	"math"
	"slices"

	"nfa-lsp/nfa"
)

// A Proof is a refutation of a size that is under way: each automaton that fits
// its examples has a numbering in one of its open cases. That stays true when
// the sample gains words. It is immutable, and encoding/json can write it.
type Proof struct {
	States int
	// Symmetry must be the same for all cases, or each might leave an automaton to another.
	Symmetry Symmetry
	// Examples are those on which the symmetry and the finished cases rest.
	Examples []nfa.Example
	Open     []Case
}

// NewProof returns the proof with one case for everything, by what a search has seen of the problem.
func NewProof(s *Search) Proof {
	return Proof{States: s.formula.problem.States, Symmetry: s.reranked(), Examples: s.Examples(), Open: []Case{nil}}
}

// HoldsFor reports whether the proof can go on for a sample: it has the examples, and the symbols that the proof names.
func (p Proof) HoldsFor(s nfa.Sample) bool {
	words := slices.Clone(p.Symmetry.Ranked)
	for _, condition := range slices.Concat(p.Open...) {
		words = append(words, condition.Word)
	}
	for _, word := range words {
		for symbol := range word.All() {
			if _, known := slices.BinarySearch(s.Alphabet, symbol); !known {
				return false
			}
		}
	}
	return !slices.ContainsFunc(p.Examples, func(example nfa.Example) bool { return !s.Has(example) })
}

// Done returns the share that is finished, from 0 to 1. Each split counts as making two halves.
func (p Proof) Done() float64 {
	done := 1.0
	for _, c := range p.Open {
		done -= math.Ldexp(1, -len(c))
	}
	return done
}

// Refuted returns the proof without a case, which some examples rule out. They are sorted as in a sample.
func (p Proof) Refuted(c Case, examples []nfa.Example) Proof {
	p.Open = p.without(c)
	added, _ := nfa.Sample{Examples: examples}.Changes(nfa.Sample{Examples: p.Examples})
	if len(added) > 0 {
		p.Examples = nfa.Sample{}.With(slices.Concat(p.Examples, added)).Examples
	}
	return p
}

// Split returns the proof with two cases in the place of one: each of its automata meets the condition, or does not.
func (p Proof) Split(c Case, condition Condition) (proof Proof, parts []Case) {
	opposite := condition
	opposite.Holds = !condition.Holds
	parts = []Case{append(slices.Clip(c), condition), append(slices.Clip(c), opposite)}
	p.Open = append(p.without(c), parts...)
	return p, parts
}

func (p Proof) without(c Case) []Case {
	return slices.DeleteFunc(slices.Clone(p.Open), func(open Case) bool { return slices.Equal(open, c) })
}
