package nfa

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// An adjacency holds for each state the transitions that leave it, sorted by
// symbol, apart from those after which no word is accepted. Its symbols are
// places in a sorted alphabet, so they are in the order of [Compare].
type adjacency struct {
	arcs  [][]arc
	final []bool
}

// An arc is a transition without its source state, and with its symbol as a number.
type arc struct{ symbol, to int }

func compareArcs(a, b arc) int { return cmp.Or(a.symbol-b.symbol, a.to-b.to) }

// newAdjacency takes the numbering of a sorted alphabet that includes the automaton's.
func newAdjacency(a *Automaton, symbols *numbering) adjacency {
	graph := adjacency{arcs: make([][]arc, a.States), final: make([]bool, a.States)}
	for _, state := range a.Final {
		graph.final[state] = true
	}
	distance := a.DistanceToFinal()
	for _, t := range a.Transitions {
		if distance[t.To] >= 0 {
			graph.arcs[t.From] = append(graph.arcs[t.From], arc{symbols.find(t.Symbol), t.To})
		}
	}
	return graph
}

// size is the number of steps that one pass over the automaton takes.
func (a *Automaton) size() int { return a.States + len(a.Alphabet) + len(a.Transitions) }

// arcsOn returns those of a state's arcs that have a symbol.
func arcsOn(arcs []arc, symbol int) []arc {
	first, _ := slices.BinarySearchFunc(arcs, symbol, func(a arc, symbol int) int { return a.symbol - symbol })
	last := first
	for last < len(arcs) && arcs[last].symbol == symbol {
		last++
	}
	return arcs[first:last]
}

// emptySubset stands for the empty set of states, which a subsetConstruction does not number.
const emptySubset = -1

// A subsetConstruction builds the deterministic automaton only as far as it is
// asked for. Subsets are numbered as they are found, and 0 is the initial one.
type subsetConstruction struct {
	nfa     adjacency
	budget  *Budget
	numbers map[string]int
	subsets []subsetState
}

type subsetState struct {
	states   []int
	final    bool
	expanded bool
	arcs     []arc
}

func newSubsetConstruction(budget *Budget, nfa adjacency) *subsetConstruction {
	c := &subsetConstruction{nfa: nfa, budget: budget, numbers: map[string]int{}}
	c.number([]int{0})
	return c
}

// number returns the number of a sorted set of states, and copies the set if it is new.
func (c *subsetConstruction) number(states []int) int {
	key := subsetKey(states)
	number, known := c.numbers[key]
	if !known {
		number = len(c.subsets)
		c.numbers[key] = number
		final := slices.ContainsFunc(states, func(state int) bool { return c.nfa.final[state] })
		c.subsets = append(c.subsets, subsetState{states: slices.Clone(states), final: final})
	}
	return number
}

func subsetKey(states []int) string {
	key := make([]byte, 0, 32)
	for _, state := range states {
		key = binary.AppendUvarint(key, uint64(state))
	}
	return string(key)
}

func (c *subsetConstruction) isFinal(subset int) bool {
	return subset != emptySubset && c.subsets[subset].final
}

// arcs returns the transitions from a subset to the subsets that are not empty, sorted by symbol.
func (c *subsetConstruction) arcs(subset int) ([]arc, error) {
	if subset == emptySubset {
		return nil, nil
	}
	if c.subsets[subset].expanded {
		return c.subsets[subset].arcs, nil
	}
	var leaving []arc
	for _, state := range c.subsets[subset].states {
		leaving = append(leaving, c.nfa.arcs[state]...)
	}
	if err := c.budget.Spend(StoreSteps + len(c.subsets[subset].states) + len(leaving)); err != nil {
		return nil, err
	}
	slices.SortFunc(leaving, compareArcs)
	leaving = slices.Compact(leaving)
	var arcs []arc
	var targets []int
	for i, next := range leaving {
		targets = append(targets, next.to)
		if i+1 == len(leaving) || leaving[i+1].symbol != next.symbol {
			arcs = append(arcs, arc{next.symbol, c.number(targets)})
			targets = targets[:0]
		}
	}
	c.subsets[subset].arcs, c.subsets[subset].expanded = arcs, true
	return arcs, c.budget.Spend(StoreSteps * len(arcs))
}
