package blame

import (
	"context"
	"errors"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
)

// Run blames the smallest size that a finished search has refuted though an
// automaton fits. It returns nil if it finds no such size within the time
// limit, or if a restricted encoding has an answer at a larger one, as it may.
// For early, see [Find].
func Run(ctx context.Context, task search.Task, result search.Result, options search.Options, early func(Blame)) *Blame {
	e, refuted := task.Encoding, sample.Sizes{Min: max(task.Sizes.Min, 1), Max: result.Size - 1}
	if result.Status == search.None {
		refuted.Max = result.Size
	}
	if e.Program == nil || e.IsDefault() || refuted.Max < refuted.Min || e.Restricted && result.Status != search.None {
		return nil
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	reference := task
	reference.Encoding, reference.Sizes, reference.Constants = encoding.BuiltIn(encoding.Default), refuted, nil
	fitting := search.Learn(ctx, reference, options).Automaton
	if fitting == nil {
		return nil
	}
	found := Find(ctx, options.Solver, Blame{Encoding: e, Instance: task.Instance(fitting.States), Fitting: fitting}, early)
	if errors.Is(found.Err, ErrAnswered) {
		return nil
	}
	return &found
}
