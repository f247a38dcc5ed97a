package search

import (
	"context"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/anneal"
	"nfa-lsp/nfa/mdl"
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

// While the best automaton only memorises the sample, annealing gets up to this much
// more work, and the more so the nearer its small DFAs have come to fitting.
const maxExtraShare = 20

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
func refining(input heuristicsInput, seed int) *heuristic {
	var refiner *merge.Refiner
	var origin *nfa.Automaton
	budget, bestMemorises, isPromising := 0, input.memorisingTest(), false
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
		// Walks that save bits show the way, even while they are not yet the shortest description.
		isPromising = input.likeliest != nil && refiner.WalksSaveBits() && bestMemorises()
		return work, stepBudget
	}
	if input.likeliest == nil {
		return &heuristic{step: step, share: input.shareWhileWide, next: headStart}
	}
	share := func() int {
		if isPromising || input.likeliest.byWalks() {
			return shareByWalks
		}
		return shareByLabels
	}
	return &heuristic{step: step, share: share, next: stepBudget}
}

func (input heuristicsInput) bestForGoal() *nfa.Automaton {
	if input.likeliest != nil {
		return input.likeliest.best().automaton
	}
	return input.best()
}

// annealing returns the heuristic that grows a small DFA from one state.
func annealing(input heuristicsInput) *heuristic {
	var search *anneal.Search
	bestMemorises, share := input.memorisingTest(), 1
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
		share = 1
		if bestMemorises() {
			share += int(maxExtraShare * search.Progress() * search.Progress())
		}
		return work, stepBudget
	}
	return &heuristic{step: step, share: func() int { return share * input.shareWhileWide() }, next: headStart}
}

// memorisingTest returns a function that reports whether the best automaton so far only memorises the sample.
func (input heuristicsInput) memorisingTest() func() bool {
	scorer := sync.OnceValue(func() *mdl.Scorer { return mdl.New(input.sample, input.words, nil) })
	var judged *nfa.Automaton
	memorises := false
	return func() bool {
		if best := input.bestForGoal(); best != judged {
			score := scorer().Score(best)
			judged, memorises = best, score.AutomatonBits >= scorer().SavedBits(score)
		}
		return memorises
	}
}
