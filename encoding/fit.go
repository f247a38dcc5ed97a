package encoding

import (
	"context"
	"slices"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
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
}

// Fit solves a query and checks the automaton on the query's whole sample. An
// encoding that takes words on demand starts with the given examples, or else
// the shortest ones, and is then shown those that it gets wrong.
func (e *Encoding) Fit(ctx context.Context, solver *clingo.Solver, query Query, given []nfa.Example) (fit Fit, err error) {
	whole := query.Sample
	if e.TakesWordsOnDemand() {
		if len(given) == 0 {
			given = firstOfEachKind(whole.Examples)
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
		if err != nil || len(fit.Wrong) <= query.Errors {
			return fit, err
		}
		next, sound := NextWords(query.Instance, fit.Wrong)
		if !sound {
			return fit, nil
		}
		query.Sample = whole.With(next)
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
