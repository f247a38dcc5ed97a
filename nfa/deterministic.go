package nfa

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// MinimalDFA returns the smallest deterministic automaton for the language. It
// has no dead state and is numbered breadth first, so equal languages over one
// alphabet give equal automata. It fails when the budget ends, or when the
// subset construction passes maxStates.
func (a *Automaton) MinimalDFA(budget *Budget, maxStates int) (*Automaton, error) {
	dfa, err := a.determinize(budget, maxStates)
	if err != nil {
		return nil, err
	}
	return dfa.minimize(budget)
}

// determinize runs the subset construction. The result has no transition to a dead state.
func (a *Automaton) determinize(budget *Budget, maxStates int) (*Automaton, error) {
	if err := budget.Spend(a.size()); err != nil {
		return nil, err
	}
	c := newSubsetConstruction(budget, newAdjacency(a, newNumbering(a.Alphabet)))
	count := 0
	for from := 0; from < len(c.subsets); from++ {
		if len(c.subsets) > maxStates {
			return nil, fmt.Errorf("the deterministic automaton has more than %d states", maxStates)
		}
		arcs, err := c.arcs(from)
		if err != nil {
			return nil, err
		}
		count += len(arcs)
	}
	dfa := &Automaton{States: len(c.subsets), Alphabet: a.Alphabet, Final: []int{}, Transitions: make([]Transition, 0, count), Classes: a.Classes}
	for from, subset := range c.subsets {
		if subset.final {
			dfa.Final = append(dfa.Final, from)
		}
		for _, next := range subset.arcs {
			dfa.Transitions = append(dfa.Transitions, Transition{from, a.Alphabet[next.symbol], next.to})
		}
	}
	return dfa, nil
}

// minimize merges the equivalent states of a DFA from determinize, by Moore's
// partition refinement. It starts with a block for each distance to a final
// state, and splits blocks until their number stays the same.
func (a *Automaton) minimize(budget *Budget) (*Automaton, error) {
	graph := newAdjacency(a, newNumbering(a.Alphabet))
	block := a.DistanceToFinal()
	for count := 0; ; {
		if err := budget.Spend(a.States + len(a.Transitions)/2); err != nil {
			return nil, err
		}
		refined, refinedCount := refine(graph, block)
		block = refined
		if refinedCount == count {
			break
		}
		count = refinedCount
	}
	// Blocks are numbered in the order of their first states, which were numbered breadth first.
	minimal := &Automaton{Alphabet: a.Alphabet, Final: []int{}, Transitions: []Transition{}, Classes: a.Classes}
	for state, arcs := range graph.arcs {
		if block[state] < minimal.States {
			continue
		}
		minimal.States++
		if graph.final[state] {
			minimal.Final = append(minimal.Final, block[state])
		}
		for _, next := range arcs {
			minimal.Transitions = append(minimal.Transitions, Transition{block[state], a.Alphabet[next.symbol], block[next.to]})
		}
	}
	return minimal, nil
}

// refine splits the blocks whose states lead to different blocks. It returns each state's new block, and the number of blocks.
func refine(graph adjacency, block []int) (refined []int, count int) {
	refined = make([]int, len(block))
	numbers := map[string]int{}
	var key []byte
	for state, arcs := range graph.arcs {
		key = binary.AppendVarint(key[:0], int64(block[state]))
		for _, next := range arcs {
			key = binary.AppendVarint(key, int64(next.symbol))
			key = binary.AppendVarint(key, int64(block[next.to]))
		}
		if _, seen := numbers[string(key)]; !seen {
			numbers[string(key)] = len(numbers)
		}
		refined[state] = numbers[string(key)]
	}
	return refined, len(numbers)
}

// Completed returns a DFA from [Automaton.MinimalDFA] with a transition for
// every state and symbol. If one was missing, the last state is the dead one.
func (a *Automaton) Completed(budget *Budget) (*Automaton, error) {
	if len(a.Transitions) == a.States*len(a.Alphabet) {
		return a, nil
	}
	dead := a.States
	if len(a.Final) == 0 {
		dead = 0 // The only state of the empty language is dead already.
	}
	if err := budget.Spend(StoreSteps * (dead + 1) * len(a.Alphabet)); err != nil {
		return nil, err
	}
	transitions := slices.Clone(a.Transitions)
	for state := range dead + 1 {
		for _, symbol := range a.Alphabet {
			if len(a.Moves(state, symbol)) == 0 {
				transitions = append(transitions, Transition{state, symbol, dead})
			}
		}
	}
	return New(dead+1, a.Alphabet, a.Final, transitions).WithClasses(a.Classes), nil
}
