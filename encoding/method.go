package encoding

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa/backtrack"
)

// solveByMethod answers a query by backtracking, with a worker for each thread.
// The constant seed seeds the random methods.
func (e *Encoding) solveByMethod(ctx context.Context, solver *clingo.Solver, query Query) (answer Answer, err error) {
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
	a, stats, err := backtrack.Search(ctx, query.Sample, query.States, backtrack.Options{Method: *e.method, Workers: query.Threads, Seed: seed})
	took := time.Since(start)
	answer.Automaton = a
	answer.Stats = clingo.Stats{Choices: stats.Choices, Conflicts: stats.DeadEnds, Time: took, Solving: took}
	switch {
	case a != nil:
		answer.Verdict = clingo.Satisfiable
	case err == nil:
		answer.Verdict = clingo.Unsatisfiable
	}
	return answer, err
}
