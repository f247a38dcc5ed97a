package search

import (
	"context"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/anneal"
	"nfa-lsp/nfa/merge"
)

// The heuristics of this file go by the statistics of the words. Under the goal
// smallest they join in only while many sizes are open, and not before the others have had some work.
const (
	wideGap   = 10
	headStart = 1e6
)

// Under the goal likeliest, refining gets this many times the work of another heuristic.
const (
	shareByWalks  = 12
	shareByLabels = 2
)

// maxRefiners bounds the memory that many cores take.
const maxRefiners = 4

// workPerSymbol is how long refining goes on before it reports. That outweighs the checks of its automaton.
const workPerSymbol = 50

func (input heuristicsInput) shareWhileWide() int {
	if input.gap().width() < wideGap {
		return 0
	}
	return 1
}

// refining returns the heuristic that looks for the DFA with the shortest description.
func refining(input heuristicsInput, seed int) *account {
	var refiner *merge.Refiner
	var origin *nfa.Automaton
	budget := 0
	step := func(ctx context.Context) (work, next int) {
		if refiner == nil {
			refiner = input.newRefiner(seed)
			budget = min(workPerSymbol*input.sample.Length(), workPerRound)
		}
		if best := input.bestForGoal(); best != origin {
			origin = best
			refiner.StartFrom(best)
		}
		var best *nfa.Automaton
		for work <= budget && ctx.Err() == nil {
			a, done := refiner.Step(ctx)
			work += done
			if a != nil {
				best = a
			}
		}
		if best != nil {
			input.found(ctx, best)
		}
		return work, stepBudget
	}
	if input.likeliest == nil {
		return &account{step: step, share: input.shareWhileWide, next: headStart}
	}
	share := func() int {
		if input.likeliest.byWalks() {
			return shareByWalks
		}
		return shareByLabels
	}
	return &account{step: step, share: share, next: stepBudget}
}

func (input heuristicsInput) bestForGoal() *nfa.Automaton {
	if input.likeliest != nil {
		return input.likeliest.best().automaton
	}
	return input.best()
}

// annealing returns the heuristic that grows a small DFA from one state.
func annealing(input heuristicsInput) *account {
	var search *anneal.Search
	step := func(ctx context.Context) (work, next int) {
		if search == nil && !anneal.Feasible(input.sample) {
			return stepBudget, never
		}
		if search == nil {
			search = anneal.New(input.sample, input.words, input.errors, 0)
		}
		a, work := search.Run(stepBudget)
		if a != nil {
			input.found(ctx, a)
		}
		return work, stepBudget
	}
	return &account{step: step, share: input.shareWhileWide, next: headStart}
}
