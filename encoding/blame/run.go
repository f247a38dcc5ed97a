package blame

import (
	"context"
	"errors"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
)

// Run blames the smallest size that a search has refuted though it knows an
// automaton that fits. It returns nil if there is no such size, or if a
// restricted encoding has an answer at a larger one, as it may. For early, see [Find].
func Run(ctx context.Context, task search.Task, result search.Result, options search.Options, early func(Blame)) *Blame {
	e, fitting := task.Encoding, result.Fitting
	isLargerOnPurpose := e.Restricted && result.Status != search.None
	if fitting == nil || isLargerOnPurpose {
		return nil
	}
	size := max(fitting.States, task.Sizes.Min)
	if size > result.RuledOut {
		return nil
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	fitting = nfa.New(size, fitting.Alphabet, fitting.Final, fitting.Transitions)
	found := Find(ctx, options.Solver, Blame{Encoding: e, Instance: task.Instance(size), Fitting: fitting}, early)
	if errors.Is(found.Err, ErrAnswered) {
		return nil
	}
	return &found
}
