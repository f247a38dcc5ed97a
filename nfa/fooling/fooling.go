// Package fooling finds places in a sample's words that no fitting automaton
// can pass in the same state. Their number is a lower bound on its size.
//
// Cut two positive words into x·y and u·v. If their accepting paths were in the
// same state at both cuts, the automaton would also accept x·v and u·y. So if
// either is a negative word, the cuts need different states. Cuts that differ
// pairwise are known as a fooling set.
package fooling

import (
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/clique"
)

// A Cut is the place after At symbols of the positive example with that index.
// All words start in the initial state, and the zero Cut stands for all their starts.
type Cut struct{ Example, At int }

// A Graph joins the cuts that need different states.
type Graph struct {
	sample nfa.Sample
	words  [][]int32
	cuts   []Cut // by vertex; the first is the zero Cut
	edges  *clique.Graph
	steps  int // for each search
	// sharing has, by vertex, the fewer of the negative words with its prefix and those with its suffix.
	sharing []int
}

// NewGraph cuts the shortest positive words, at up to maxCuts places in all.
// The words are the sample's [nfa.Sample.Numbered].
func NewGraph(s nfa.Sample, words [][]int32, maxCuts int) *Graph {
	g := &Graph{sample: s, words: words, cuts: make([]Cut, 1), steps: maxCuts * maxCuts / 4}
	prefixes, suffixes := newIndex(), newIndex()
	prefixes.vertices[0] = []int{0}
	for i, word := range words {
		if !s.Examples[i].Positive {
			continue
		}
		if len(g.cuts)+len(word) > maxCuts {
			break
		}
		before, head, tail := len(g.cuts)-1, int32(0), int32(0)
		for at, symbol := range word {
			g.cuts = append(g.cuts, Cut{i, at + 1})
			head = prefixes.Step(head, symbol)
			prefixes.note(head, before+at+1)
			suffixes.note(tail, before+len(word)-at)
			tail = suffixes.Step(tail, word[len(word)-1-at])
		}
		suffixes.note(tail, 0)
	}
	g.edges = clique.New(len(g.cuts))
	prefixes.negatives, suffixes.negatives = make([]int, len(prefixes.Nodes)), make([]int, len(suffixes.Nodes))
	var heads []int32
	for i, word := range words {
		if !s.Examples[i].Positive {
			heads = prefixes.along(word, heads[:0])
			g.separate(word, heads, prefixes, suffixes)
		}
	}
	g.sharing = prefixes.negativesByVertex(len(g.cuts))
	for v, count := range suffixes.negativesByVertex(len(g.cuts)) {
		g.sharing[v] = min(g.sharing[v], count)
	}
	return g
}

// An index has, for each prefix or each suffix, the vertices that have it.
type index struct {
	*nfa.Trie
	vertices [][]int
	// negatives has, by node, how many negative words have it.
	negatives []int
}

func newIndex() *index { return &index{Trie: nfa.NewTrie(), vertices: make([][]int, 1)} }

func (x *index) negativesByVertex(count int) []int {
	negatives := make([]int, count)
	for node, vertices := range x.vertices {
		for _, v := range vertices {
			negatives[v] = x.negatives[node]
		}
	}
	return negatives
}

func (x *index) note(node int32, vertex int) {
	x.vertices = append(x.vertices, make([][]int, len(x.Nodes)-len(x.vertices))...)
	x.vertices[node] = append(x.vertices[node], vertex)
}

// along appends the nodes of a word's prefixes, as far as they exist.
func (x *index) along(word, nodes []int32) []int32 {
	nodes = append(nodes, 0)
	for _, symbol := range word {
		node := x.Find(nodes[len(nodes)-1], symbol)
		if node == 0 {
			break
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// separate joins the cuts whose one prefix and other suffix make up a negative word.
func (g *Graph) separate(word, heads []int32, prefixes, suffixes *index) {
	for _, head := range heads {
		prefixes.negatives[head]++
	}
	for at, tail := len(word), int32(0); ; at-- {
		suffixes.negatives[tail]++
		if at < len(heads) {
			for _, u := range prefixes.vertices[heads[at]] {
				for _, v := range suffixes.vertices[tail] {
					if u != v {
						g.edges.Connect(u, v)
					}
				}
			}
		}
		if at == 0 {
			return
		}
		tail = suffixes.Find(tail, word[at-1])
		if tail == 0 {
			return
		}
	}
}

// Anchored returns a large fooling set whose first cut is the zero Cut.
func (g *Graph) Anchored() []Cut { return g.cutsOf(g.edges.LargestWith(0, g.steps)) }

// Central is [Graph.Anchored], with cuts whose prefix and suffix many negative words share.
// To know their states tells a solver more.
func (g *Graph) Central() []Cut {
	return g.cutsOf(g.edges.Exchange(g.edges.LargestWith(0, g.steps), func(v int) int { return g.sharing[v] }))
}

// Largest returns a large fooling set.
func (g *Graph) Largest() []Cut { return g.cutsOf(g.edges.Largest(g.steps)) }

func (g *Graph) cutsOf(vertices []int) []Cut {
	cuts := make([]Cut, len(vertices))
	for i, v := range vertices {
		cuts[i] = g.cuts[v]
	}
	return cuts
}

// Proof returns the examples that make the cuts a fooling set. It looks each
// one up in the sample anew, and reports false if some pair has none.
func (g *Graph) Proof(cuts []Cut) ([]nfa.Example, bool) {
	var proof []nfa.Example
	for i, u := range cuts {
		for _, v := range cuts[:i] {
			witness := g.crossing(u, v)
			if witness == nil {
				witness = g.crossing(v, u)
			}
			if witness == nil {
				return nil, false
			}
			proof = append(proof, witness...)
		}
	}
	return g.sample.With(proof).Examples, true
}

// crossing returns the negative word that runs up to one cut and on from the
// other, with the positive words that were cut, or nil.
func (g *Graph) crossing(u, v Cut) []nfa.Example {
	examples := g.sample.Examples
	if v.At == 0 {
		for i := range examples[:min(g.cuts[len(g.cuts)-1].Example+1, len(examples))] {
			if examples[i].Positive {
				if witness := g.crossingInto(u, Cut{i, 0}); witness != nil {
					return witness
				}
			}
		}
		return nil
	}
	return g.crossingInto(u, v)
}

func (g *Graph) crossingInto(u, v Cut) []nfa.Example {
	negative := nfa.Example{Word: g.sample.Word(slices.Concat(g.words[u.Example][:u.At], g.words[v.Example][v.At:]))}
	switch {
	case !g.sample.Has(negative):
		return nil
	case u.At == 0:
		return []nfa.Example{negative, g.sample.Examples[v.Example]}
	}
	return []nfa.Example{negative, g.sample.Examples[v.Example], g.sample.Examples[u.Example]}
}
