package encoding

import (
	"context"
	"slices"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
)

// wordsPerRound is how many words of each kind are added at a time. Fewer make
// too many calls, and more make each call slow.
const wordsPerRound = 16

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
}

// Fit solves a query and checks the automaton on the query's whole sample. An
// encoding that takes words on demand starts with the given examples, or else
// the shortest ones, and is then shown those that it gets wrong.
func (e *Encoding) Fit(ctx context.Context, solver *clingo.Solver, query Query, given []nfa.Example) (fit Fit, err error) {
	whole := query.Sample
	if e.TakesWordsOnDemand() {
		if len(given) == 0 {
			given = FirstOfEachKind(whole.Examples, wordsPerRound)
		}
		query.Sample = whole.With(given)
	}
	for {
		earlier := fit.Answer
		fit = Fit{Given: query.Sample.Examples}
		fit.Answer, err = e.Solve(ctx, solver, query)
		fit.Stats.Add(earlier.Stats)
		fit.Problems = AddProblems(earlier.Problems, fit.Problems...)
		if fit.Automaton == nil {
			return fit, err
		}
		fit.Wrong = fit.Automaton.Misclassified(whole)
		unseen := slices.DeleteFunc(slices.Clone(fit.Wrong), query.Sample.Has)
		if err != nil || len(fit.Wrong) <= query.Errors || len(fit.Wrong)-len(unseen) > query.Errors {
			return fit, err
		}
		query.Sample = whole.With(slices.Concat(fit.Given, FirstOfEachKind(unseen, wordsPerRound)))
	}
}

func FirstOfEachKind(examples []nfa.Example, n int) []nfa.Example {
	var first []nfa.Example
	taken := map[bool]int{}
	for _, example := range examples {
		if taken[example.Positive] < n {
			taken[example.Positive]++
			first = append(first, example)
		}
	}
	return first
}
