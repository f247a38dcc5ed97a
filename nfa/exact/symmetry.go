package exact

import (
	"cmp"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/cdcl"
	"nfa-lsp/nfa/fooling"
)

// maxRanked is by how many suffixes the states are sorted.
const maxRanked = 20

// A Symmetry picks few of the many ways to number an automaton's states. Each
// fitting automaton has at least one numbering that it keeps.
type Symmetry struct {
	// Pins are a fooling set together with the start. The first passes state 1, the second state 2, and so on.
	Pins []Pin
	// Proof are the examples that make it so.
	Proof []nfa.Example
	// Ranked are any suffixes. The other states are sorted by which of them they accept.
	Ranked []nfa.Word
}

// A Pin is a place in a positive word.
type Pin struct{ Prefix, Suffix nfa.Word }

// Pinning returns the symmetry that pins an anchored fooling set, which the examples
// prove. It ranks no suffixes yet. The words are the sample's [nfa.Sample.Numbered].
func Pinning(s nfa.Sample, words [][]int32, cuts []fooling.Cut, proof []nfa.Example) Symmetry {
	symmetry := Symmetry{Proof: proof}
	for _, cut := range cuts[1:] {
		word := words[cut.Example]
		symmetry.Pins = append(symmetry.Pins, Pin{s.Word(word[:cut.At]), s.Word(word[cut.At:])})
	}
	return symmetry
}

// CommonSuffixes returns the suffixes of positive words in which the most right halves end. They are good ones to rank.
func CommonSuffixes(s nfa.Sample, words [][]int32) (suffixes []nfa.Word) {
	trie, ends := nfa.NewTrie(), make([]int32, min(len(words), watchedWords))
	for i := range ends {
		ends[i] = trie.AddReversed(words[i][middle(words[i]):])
	}
	uses, isPositive := make([]int, len(trie.Nodes)), make([]bool, len(trie.Nodes))
	for i, end := range ends {
		uses[end]++
		isPositive[end] = isPositive[end] || s.Examples[i].Positive
	}
	nodes := []int32{0}
	for node := int32(len(trie.Nodes) - 1); node > 0; node-- {
		parent := trie.Nodes[node].Parent
		uses[parent] += uses[node]
		if isPositive[node] {
			isPositive[parent], nodes = true, append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	for _, node := range nodes[:min(len(nodes), maxRanked)] {
		suffixes = append(suffixes, s.Word(trie.Upwards(node)))
	}
	return suffixes
}

// reranked returns the search's symmetry with the suffixes that were in the most
// conflicts. A search that starts anew with it needs about a fifth fewer steps.
func (s *Search) reranked() Symmetry {
	f, symmetry := s.formula, s.formula.problem.Symmetry
	nodes, activity := make([]int32, len(f.behind.vectors)), make([]float64, len(f.behind.vectors))
	for node, vector := range f.behind.vectors {
		nodes[node] = int32(node)
		for state := len(symmetry.Pins) + 1; state < f.problem.States; state++ {
			activity[node] += f.solver.Activity(vector.At(state))
		}
	}
	slices.SortStableFunc(nodes, func(a, b int32) int { return cmp.Compare(activity[b], activity[a]) })
	symmetry.Ranked = nil
	for _, node := range nodes[:min(len(nodes), maxRanked)] {
		symmetry.Ranked = append(symmetry.Ranked, f.problem.Sample.Word(f.behind.spell(node)))
	}
	return symmetry
}

// breakSymmetry adds the problem's symmetry, and returns its pins and ranked suffixes as nodes.
func (f *formula) breakSymmetry() (pins []Cut, ranked []int32) {
	s, states, symmetry := f.solver, f.problem.States, f.problem.Symmetry
	for i, pin := range symmetry.Pins {
		cut := Cut{f.ahead.add(f.numbers(pin.Prefix)), f.behind.add(f.numbers(pin.Suffix)), true}
		pins = append(pins, cut)
		if i+1 == states {
			s.AddClause() // No state is left for this pin.
			break
		}
		s.AddClause(f.ahead.exact(cut.Prefix).At(i + 1))
		s.AddClause(f.behind.exact(cut.Suffix).At(i + 1))
	}
	firstFree := len(pins) + 1
	if firstFree+1 >= states {
		return pins, nil
	}
	var tied cdcl.Vector // It is true at a state if the suffixes so far do not tell that from the next.
	for _, suffix := range symmetry.Ranked {
		node := f.behind.add(f.numbers(suffix))
		ranked = append(ranked, node)
		accepting, stillTied := f.behind.exact(node), s.NewVector()
		for state := firstFree; state+1 < states; state++ {
			this, next, isApart := accepting.At(state), accepting.At(state+1), tied.At(state).Not()
			s.AddClause(isApart, this, next.Not())
			s.AddClause(isApart, this, stillTied.At(state))
			s.AddClause(isApart, next.Not(), stillTied.At(state))
		}
		tied = stillTied
	}
	return pins, ranked
}
