package search

import "nfa-lsp/nfa"

// Rebuilt returns the result with another automaton for the same language.
// What was proved of sizes stays only as far as it holds for that one.
func (r Result) Rebuilt(a *nfa.Automaton) Result {
	if a.States < r.LowerBound {
		r.LowerBound, r.Proof, r.OnlyForEncoding = 1, nil, false
	}
	if r.Status == Minimal && a.States != r.LowerBound {
		r.Status = Consistent
	}
	r.Automaton, r.Cost = a, nil
	return r
}
