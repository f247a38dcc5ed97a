package encoding

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa/backtrack"
)

// A methodBackend answers a query by backtracking, with a worker for each
// thread. The constant seed seeds the random methods.
type methodBackend struct{ method backtrack.Method }

func (b methodBackend) solve(ctx context.Context, solver *clingo.Solver, query Query) (answer Answer, err error) {
	text := cmp.Or(query.Constants["seed"], "0")
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return answer, fmt.Errorf("the constant seed must be a whole number from 0, not %s", text)
	}
	release, err := solver.Reserve(ctx, max(query.Threads, 1))
	if err != nil {
		return answer, err
	}
	defer release()
	start := time.Now()
	answer, err = search(ctx, query.Instance, backtrack.Options{Method: b.method, Workers: query.Threads, Seed: seed})
	answer.Stats.Time = time.Since(start)
	answer.Stats.Solving = answer.Stats.Time
	return answer, err
}

// search knows only words, so it takes each violation of a constraint as one more word.
func search(ctx context.Context, instance Instance, options backtrack.Options) (answer Answer, err error) {
	words, constraints := instance.Sample, instance.Constraints
	for {
		a, stats, err := backtrack.Search(ctx, words, instance.States, options)
		answer.Stats.Add(clingo.Stats{Choices: stats.Choices, Conflicts: stats.DeadEnds})
		if a == nil {
			if err == nil {
				answer.Verdict = clingo.Unsatisfiable
			}
			return answer, err
		}
		violations, err := constraints.Check(ctx, constraints.Closed(a))
		if err != nil {
			return answer, err
		}
		counterexamples := constraints.Counterexamples(a, violations, words)
		if len(counterexamples) == 0 {
			answer.Verdict, answer.Automaton = clingo.Satisfiable, constraints.Closed(a)
			return answer, nil
		}
		words = words.With(slices.Concat(words.Examples, counterexamples))
	}
}
