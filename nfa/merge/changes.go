package merge

import (
	"math/rand/v2"
	"slices"

	"nfa-lsp/nfa/mdl"
)

// A change says what is kept of a DFA before its words are merged anew.
type change struct {
	states int
	kept   []mdl.Edge
	// If newState is set, the first edge to be merged leads to a new state. Otherwise it may lead to any state but avoid.
	newState bool
	avoid    int32
}

const noState = -1

// changes are the kinds of change. Each gets the same share of the work. All but the first need a DFA with edges.
var changes = [...]func(mdl.Tally, *rand.Rand) change{dropAll, redirectEdge, splitState, dropState, dropRareEdges, dropRegion}

// startAnew is the index of dropAll.
const startAnew = 0

// maxRegion is the most edges that dropRegion follows.
const maxRegion = 4

func without(dfa mdl.Tally, dropped func(mdl.Edge) bool) change {
	return change{states: len(dfa.Endings), kept: slices.DeleteFunc(slices.Clone(dfa.Edges), dropped), avoid: noState}
}

func pick(edges []mdl.Edge, random *rand.Rand) mdl.Edge { return edges[random.IntN(len(edges))] }

func dropAll(mdl.Tally, *rand.Rand) change { return change{states: 1, avoid: noState} }

func redirectEdge(dfa mdl.Tally, random *rand.Rand) change {
	edge := pick(dfa.Edges, random)
	c := without(dfa, func(e mdl.Edge) bool { return e == edge })
	c.avoid = edge.To
	return c
}

func splitState(dfa mdl.Tally, random *rand.Rand) change {
	c := redirectEdge(dfa, random)
	c.newState = true
	return c
}

func dropState(dfa mdl.Tally, random *rand.Rand) change {
	state := int32(random.IntN(len(dfa.Endings)))
	return without(dfa, func(e mdl.Edge) bool { return e.From == state || e.To == state })
}

// dropRareEdges keeps the edges that most words take, which rest on the most evidence.
func dropRareEdges(dfa mdl.Tally, random *rand.Rand) change {
	count := pick(dfa.Edges, random).Count
	return without(dfa, func(e mdl.Edge) bool { return e.Count <= count })
}

// dropRegion drops a few states that are next to each other.
func dropRegion(dfa mdl.Tally, random *rand.Rand) change {
	inRegion, border := make([]bool, len(dfa.Endings)), dfa.Edges
	for steps := 1 + random.IntN(maxRegion); steps > 0 && len(border) > 0; steps-- {
		edge := pick(border, random)
		inRegion[edge.From], inRegion[edge.To] = true, true
		border = without(dfa, func(e mdl.Edge) bool { return inRegion[e.From] == inRegion[e.To] }).kept
	}
	return without(dfa, func(e mdl.Edge) bool { return inRegion[e.From] || inRegion[e.To] })
}
