package encoding

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// wordsPerRound is how many words of each kind are added at a time. Fewer make
// too many calls, and more make each call slow.
const wordsPerRound = 12

// A Fit is an answer whose automaton has been run on every word.
type Fit struct {
	// Answer is that of the last call, with the figures and problems of all calls.
	Answer
	// Wrong are the examples that the automaton gets wrong. More than the
	// query's Errors mean that the encoding is at fault.
	Wrong []nfa.Example
	// Given are the examples that the solver saw. With the verdict
	// Unsatisfiable, they alone rule the size out.
	Given []nfa.Example
	// Violations are the query's, and those that the answers on the way have shown.
	Violations []constraint.Violation
}

// include adds the figures and problems of an earlier call.
func (a *Answer) include(earlier Answer) {
	a.Stats.Add(earlier.Stats)
	a.Problems = invoke.AddProblems(slices.Clone(earlier.Problems), a.Problems...)
}

// Fit solves a query, and checks the automaton on the query's whole sample and
// its constraints. An encoding that takes words on demand starts with the given
// examples, or else the shortest ones, and is then shown those that it gets
// wrong. What it says of some words is then confirmed on all, unless its
// properties show that to be needless.
func (e *Encoding) Fit(ctx context.Context, solver *clingo.Solver, query Query, given []nfa.Example) (Fit, error) {
	whole := query.Sample
	if e.takesWordsOnDemand(query) {
		if len(given) == 0 {
			given = firstOfEachKind(whole.Examples)
		}
		query.Sample = whole.With(given)
	}
	fit, err := e.addWordsUntilFit(ctx, solver, query, whole)
	if len(fit.Given) == len(whole.Examples) || !e.needsAllWords(query, fit) {
		return fit, err
	}
	if err != nil {
		fit.Automaton = nil
		return fit, err
	}
	query.Sample, query.Violations = whole, fit.Violations
	if fit.Automaton != nil {
		confirmation := query
		confirmation.Only = fit.Automaton
		answer, err := e.Solve(ctx, solver, confirmation)
		answer.include(fit.Answer)
		fit.Answer = answer
		if answer.Verdict != clingo.Unsatisfiable {
			return fit, err
		}
	}
	all, err := e.addWordsUntilFit(ctx, solver, query, whole)
	all.include(fit.Answer)
	return all, err
}

func (e *Encoding) takesWordsOnDemand(query Query) bool {
	switch {
	case e.Optimizes(): // The best answer for some words need not be the best for all.
		return false
	case e.Lazy:
		return true
	}
	return query.OnDemand && e.Properties.MonotoneInWords
}

// needsAllWords reports whether a verdict on some of the words could change when all words are given.
func (e *Encoding) needsAllWords(query Query, fit Fit) bool {
	switch fit.Verdict {
	case clingo.Unsatisfiable:
		return !e.Properties.MonotoneInWords && !query.NoneFits
	case clingo.Satisfiable:
		return !e.Properties.OnlyChecksWords && len(fit.Wrong) <= query.Errors
	}
	return false
}

// addWordsUntilFit solves again and again, each time with what the last automaton got wrong.
func (e *Encoding) addWordsUntilFit(ctx context.Context, solver *clingo.Solver, query Query, whole nfa.Sample) (fit Fit, err error) {
	for {
		earlier := fit.Answer
		fit = Fit{Given: query.Sample.Examples, Violations: query.Violations}
		fit.Answer, err = e.Solve(ctx, solver, query)
		fit.include(earlier)
		if fit.Automaton == nil {
			return fit, err
		}
		fit.Wrong = fit.Automaton.Misclassified(whole)
		if len(fit.Wrong) > query.Errors {
			next, sound := NextWords(query.Instance, fit.Wrong)
			if err != nil || !sound {
				return fit, err
			}
			query.Sample = whole.With(next)
			continue
		}
		// An automaton that was found just before the time limit must still be checked.
		violations, checkErr := query.Constraints.Check(context.WithoutCancel(ctx), fit.Automaton)
		if checkErr == nil && len(violations) == 0 {
			return fit, err
		}
		if checkErr == nil && slices.Contains(query.Violations, violations[0]) {
			checkErr = errors.New("the encoding's automaton breaks a constraint that clingo was given")
		}
		err = cmp.Or(err, checkErr)
		if err != nil {
			fit.Automaton, fit.Verdict = nil, clingo.Unknown
			return fit, err
		}
		query.Violations = slices.Concat(query.Violations, violations)
	}
}

// NextWords returns the examples to give after an automaton for an instance got
// too many of the whole sample wrong. It reports false if the automaton does not
// even fit the instance, in which case more words would not help.
func NextWords(asked Instance, wrong []nfa.Example) (next []nfa.Example, sound bool) {
	unseen := slices.DeleteFunc(slices.Clone(wrong), asked.Sample.Has)
	return slices.Concat(asked.Sample.Examples, firstOfEachKind(unseen)), len(wrong)-len(unseen) <= asked.Errors
}

func firstOfEachKind(examples []nfa.Example) []nfa.Example {
	var first []nfa.Example
	taken := map[bool]int{}
	for _, example := range examples {
		if taken[example.Positive] < wordsPerRound {
			taken[example.Positive]++
			first = append(first, example)
		}
	}
	return first
}
