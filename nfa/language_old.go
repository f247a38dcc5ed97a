package nfa

import (
	"context"
	"math"
)

// Determinize is the first half of [Automaton.MinimalDFA], which replaces it.
func (a *Automaton) Determinize(limit int) (*Automaton, error) {
	return a.determinize(NewBudget(context.Background(), DefaultSteps), limit)
}

// Minimize is the second half of [Automaton.MinimalDFA], which replaces it.
func (a *Automaton) Minimize() *Automaton {
	minimal, _ := a.MinimalDFA(NewBudget(context.Background(), math.MaxInt), math.MaxInt)
	return minimal
}

// Difference is [ShortestDifference], which replaces it, without a budget.
func Difference(a, b *Automaton) (shortest Word, found bool) {
	shortest, found, _ = ShortestDifference(NewBudget(context.Background(), math.MaxInt), a, b)
	return shortest, found
}
