package search

import (
	"context"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa/merge"
)

// pastDFA is how many states more than a fitting DFA an encoding is given,
// unless the user sets the sizes. A sound one needs at most one more, for a sink.
const pastDFA = 2

// climb tries rising sizes until the encoding has an answer, which is the result as it stands.
func (r *run) climb(ctx context.Context) error {
	limited := r.Sizes.Max > 0
	for size := max(r.first, r.now().LowerBound); ; size++ {
		if !limited && size > 1+pastDFA {
			// Without a DFA, only the time limit ends the search.
			limited = true
			if dfa := merge.DFA(ctx, r.Sample); dfa != nil {
				r.last = dfa.States + pastDFA
			}
		}
		if size > r.last {
			return nil
		}
		fit, err := r.fit(ctx, r.query(size))
		// An answer cut short may not be optimal, so its faults are not the encoding's.
		if fit.Automaton != nil && (err == nil || len(fit.Wrong) <= r.Errors) {
			r.adopt(fit, err == nil)
		}
		if fit.Verdict != clingo.Unsatisfiable {
			return err
		}
		r.refute(size, fit.Given)
	}
}
