// Package explain answers questions about a result: which words force its
// size, and what the other automata of that size do. Each claim about all of
// them rests on a refutation by the solver; anything less is "unknown".
package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// A Subject is a task with its result, and the means to ask the solver more.
// Each question gets the whole time limit.
type Subject struct {
	Task    search.Task
	Result  search.Result
	Options search.Options
}

// An inquiry is a series of calls of the solver about one size.
type inquiry struct {
	Subject
	encoding   *encoding.Encoding
	states     int
	given      []nfa.Example // the examples that the solver has needed so far
	violations []constraint.Violation
	cost       []int // the least, if the encoding optimises
}

// inquire starts an inquiry under the task's encoding. If every fitting NFA is
// an answer of that, it uses the default encoding, which has the same answers and is faster.
func (s Subject) inquire(states int) *inquiry {
	q := &inquiry{Subject: s, encoding: s.Task.Encoding, states: states, given: s.Result.Proof, cost: s.Result.Cost}
	if q.encoding.Properties.AllNFAs {
		q.askAboutAllNFAs()
	}
	return q
}

func (q *inquiry) askAboutAllNFAs() {
	q.encoding, q.Task.Constants = encoding.BuiltIn(encoding.Default), nil
}

// checkFits returns why there is no automaton to compare others with, or nil.
func (s Subject) checkFits() error {
	if !s.Result.Fits() {
		return fmt.Errorf("there is no fitting automaton to ask about: %s", cmp.Or(s.Result.Message, s.Result.Summary()))
	}
	return nil
}

var errUnfit = errors.New("the encoding returned an automaton that does not fit the sample")

// fit asks for an automaton that fits some words and obeys further rules. If
// there is neither an automaton nor an error, it is proved that none exists.
func (q *inquiry) fit(ctx context.Context, words nfa.Sample, further string) (encoding.Fit, error) {
	query := encoding.Query{Instance: q.Task.Instance(q.states), Further: further, Threads: q.Options.Jobs, Violations: q.violations}
	query.Sample = words
	fit, err := q.encoding.Fit(ctx, q.Options.Solver, query, q.given)
	switch {
	case err != nil:
	case fit.Automaton != nil && len(fit.Wrong) > q.Task.Errors:
		err = errUnfit
	case fit.Automaton == nil && fit.Verdict != clingo.Unsatisfiable:
		err = errors.New("clingo gave no verdict")
	}
	q.given, q.violations = fit.Given, fit.Violations
	return fit, err
}

// findAlternative returns an automaton that is as good as the result and obeys further rules, or nil if there is none.
func (q *inquiry) findAlternative(ctx context.Context, further string) (*nfa.Automaton, error) {
	fit, err := q.fit(ctx, q.Task.Sample, further)
	if err != nil || fit.Automaton == nil {
		return nil, err
	}
	if q.encoding.Optimizes() && slices.Compare(fit.Cost(), q.cost) > 0 {
		return nil, nil
	}
	return fit.Automaton, nil
}

// scope says which automata a claim is about, as in "every automaton with 3 states".
func (q *inquiry) scope() string {
	scope := "with " + search.States(q.states)
	if q.Task.Errors > 0 {
		scope += " and at most " + english.Plural(q.Task.Errors, "wrong word", "")
	}
	if !q.encoding.Properties.AllNFAs {
		scope += " from the encoding " + q.encoding.Name
	}
	return scope
}

// cause returns an error as the end of a sentence.
func cause(err error) string {
	if errors.Is(err, context.Canceled) {
		return "the search was cancelled"
	}
	return err.Error()
}
