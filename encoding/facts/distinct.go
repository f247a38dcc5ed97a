package facts

import (
	"cmp"
	"slices"
	"strconv"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/clique"
)

var dfaFacts = []Fact{
	{"distinct", []string{"P", "I"}, "Prefix P is number I among prefixes that lead to different states in any DFA that gets all words right. lambda is number 0.", func(w *writer) {
		if w.Unpinned {
			w.fact(EmptyWord, "0")
			return
		}
		ends := w.wordEnds()
		labels := make([]int8, len(w.prefixes.Nodes))
		for i, example := range w.Sample.Examples {
			labels[ends[i]] = -1
			if example.Positive {
				labels[ends[i]] = 1
			}
		}
		for i, node := range (labelledTree{w.prefixes, labels}).distinct() {
			w.fact(prefixTerm(node), strconv.Itoa(i))
		}
	}},
}

// The search for distinct prefixes looks at so many of them, for so many steps.
const (
	cliqueCandidates = 256
	cliqueSteps      = 1 << 20
)

// A labelledTree has, for each prefix, 1 if it is a positive word, -1 if a negative one, and else 0.
type labelledTree struct {
	*nfa.Trie
	labels []int8
}

// distinct returns prefixes that are pairwise apart, the empty one first. It
// looks among those that the most words start with.
func (t labelledTree) distinct() []int32 {
	candidates, words := make([]int32, len(t.Nodes)), make([]int, len(t.Nodes))
	for i, node := range slices.Backward(t.Nodes) {
		candidates[i] = int32(i)
		words[i] += int(t.labels[i] * t.labels[i])
		if i > 0 {
			words[node.Parent] += words[i]
		}
	}
	slices.SortFunc(candidates, func(u, v int32) int { return cmp.Or(words[v]-words[u], int(u-v)) })
	candidates = candidates[:min(len(candidates), cliqueCandidates)]

	graph := clique.New(len(candidates))
	for i, u := range candidates {
		for j, v := range candidates[:i] {
			if t.apart(u, v) {
				graph.Connect(i, j)
			}
		}
	}
	var nodes []int32
	for _, i := range graph.LargestWith(0, cliqueSteps) {
		nodes = append(nodes, candidates[i])
	}
	return nodes
}

// apart reports whether some suffix makes a positive word of one prefix and a negative word of the other.
func (t labelledTree) apart(u, v int32) bool {
	if t.labels[u]*t.labels[v] < 0 {
		return true
	}
	for child := t.Nodes[u].Child; child != 0; child = t.Nodes[child].Sibling {
		if other := t.Find(v, t.Nodes[child].Symbol); other != 0 && t.apart(child, other) {
			return true
		}
	}
	return false
}
