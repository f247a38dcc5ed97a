package search

import (
	"context"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/merge"
)

// narrow closes the gap between an automaton that fits and the sizes that are refuted.
func (r *run) narrow(ctx context.Context) error {
	if r.fitting == nil {
		dfa := merge.DFA(ctx, r.Sample.WithoutConflicts())
		if dfa == nil {
			return context.Cause(ctx)
		}
		r.offer(dfa)
	}
	for {
		size := max(r.first, r.now().LowerBound)
		if size > r.last || size >= r.fitting.States {
			return nil
		}
		fit, err := r.fit(ctx, r.query(size))
		if err != nil {
			return err
		}
		if fit.Verdict == clingo.Unsatisfiable {
			r.refute(size, fit.Given)
		} else {
			r.offer(fit.Automaton)
		}
	}
}

// offer makes an automaton the result if it fits and is better than the one known.
func (r *run) offer(a *nfa.Automaton) {
	a = a.Prune(r.Sample.Words(true))
	// Unused states make up the size that the user asked for.
	a = nfa.New(max(a.States, r.first), r.Sample.Alphabet, a.Final, a.Transitions)
	wrong := a.Misclassified(r.Sample)
	if len(wrong) > r.Errors {
		return
	}
	r.change(func(result *Result) {
		if r.fitting != nil && (a.States > r.fitting.States || a.States == r.fitting.States && len(wrong) >= len(result.Misclassified)) {
			return
		}
		r.fitting = a
		if a.States <= r.last {
			result.Automaton, result.Misclassified = a, wrong
		}
	})
}
