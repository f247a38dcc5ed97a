package constraint

import (
	"context"

	"nfa-lsp/nfa"
)

// maxEnforcedStates limits the DFAs that [Set.Enforced] builds.
const maxEnforcedStates = 2000

// Enforced returns a DFA for an automaton's words, with those that the set
// demands and without those that it forbids. It fails if that is too large.
func (s *Set) Enforced(ctx context.Context, a *nfa.Automaton) (*nfa.Automaton, error) {
	budget := nfa.NewBudget(ctx, nfa.QuickSteps)
	var err error
	for i, c := range s.All() {
		switch c.Kind {
		case Always:
			a, err = s.combine(budget, a, s.languages[i], func(own, demanded bool) bool { return own || demanded })
		case Never:
			a, err = s.combine(budget, a, s.withExtensions(s.languages[i]), func(own, forbidden bool) bool { return own && !forbidden })
		}
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

// combine returns the minimal DFA of the product of two automata, in which accepts decides which pairs of states are final.
func (s *Set) combine(budget *nfa.Budget, a, b *nfa.Automaton, accepts func(inA, inB bool) bool) (*nfa.Automaton, error) {
	sides := [2]*nfa.Automaton{a, b}
	for i, side := range sides {
		dfa, err := nfa.New(side.States, s.alphabet, side.Final, side.Transitions).MinimalDFA(budget, maxEnforcedStates)
		if err != nil {
			return nil, err
		}
		sides[i], err = dfa.Completed(budget)
		if err != nil {
			return nil, err
		}
	}
	pairs, numbers := [][2]int{{}}, map[[2]int]int{{}: 0}
	var final []int
	var transitions []nfa.Transition
	for from := 0; from < len(pairs); from++ {
		if err := budget.Spend(nfa.StoreSteps * len(s.alphabet)); err != nil {
			return nil, err
		}
		pair := pairs[from]
		if accepts(sides[0].IsFinal(pair[0]), sides[1].IsFinal(pair[1])) {
			final = append(final, from)
		}
		for _, symbol := range s.alphabet {
			next := [2]int{sides[0].Moves(pair[0], symbol)[0].To, sides[1].Moves(pair[1], symbol)[0].To}
			if _, seen := numbers[next]; !seen {
				numbers[next] = len(pairs)
				pairs = append(pairs, next)
			}
			transitions = append(transitions, nfa.Transition{From: from, Symbol: symbol, To: numbers[next]})
		}
	}
	return nfa.New(len(pairs), s.alphabet, final, transitions).MinimalDFA(budget, maxEnforcedStates)
}
