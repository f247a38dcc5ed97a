package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/sourcegraph/conc"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/merge"
)

// Work is counted in units of a few nanoseconds.
const (
	stepBudget = 50e3 // for the local search, before the next heuristic is chosen
	widening   = 3    // of the beam, from one merging to the next
	maxWidth   = 1 << 13
	seedsApart = 1 << 8          // more than there are local searches
	never      = math.MaxInt / 2 // as the work of a step that is not to be taken
)

// While the gap is wide, a solver is no help, so the heuristics get more work: as
// much again for every few open sizes, up to a limit.
const (
	sizesPerExtraWork = 3
	maxWorkFactor     = 10
)

// A heuristicsInput is the words to fit, and how to reach the search that the heuristics serve.
type heuristicsInput struct {
	sample nfa.Sample
	words  [][]int32
	errors int

	gap  func() gap
	best func() *nfa.Automaton
	// given returns the examples that the solver has needed so far.
	given func() []nfa.Example
	found func(context.Context, *nfa.Automaton)

	newRefiner func(seed int) *merge.Refiner
	// likeliest is nil under the goal smallest.
	likeliest *likeliest
}

// heuristics look for better automata without the solver, each in its own way, and share the work.
type heuristics struct {
	input     heuristicsInput
	low, high *localSearch

	mu  sync.Mutex // guards all
	all []*heuristic
	// cores is for how many cores there are heuristics.
	cores int
}

// A heuristic is one way to look for automata, with the work that it has done.
type heuristic struct {
	// step does a piece of work, and says how much it was and the next will be.
	step func(ctx context.Context) (work, next int)
	// share is how many times the work of an ordinary heuristic it gets for now. It may be 0.
	share func() int
	// spent is the work so far, with each step's divided by the share.
	spent, next int
	busy        bool
}

func newHeuristics(input heuristicsInput) *heuristics {
	h := &heuristics{input: input, low: &localSearch{input: input, atLow: true}, high: &localSearch{input: input, seed: 1}, cores: 1}
	h.all = []*heuristic{
		{step: merging(input, false), share: input.shareWhileOpen},
		{step: merging(input, true), share: input.shareWhileOpen, next: stepBudget},
		{step: h.low.step, share: h.low.share, next: stepBudget},
		{step: h.high.step, share: h.high.share, next: stepBudget},
		refining(input, 0),
		annealing(input),
	}
	return h
}

// shareWhileOpen is the share of a heuristic that looks for fewer states.
func (input heuristicsInput) shareWhileOpen() int {
	if !input.gap().isOpen() && input.best() != nil {
		return 0
	}
	return 1
}

// alwaysAtWork is the number of heuristics that have a share while a size is open.
const alwaysAtWork = 4

// addCores adds heuristics with other seeds, so that each core has one.
func (h *heuristics) addCores(cores int) {
	for ; h.cores < cores; h.cores++ {
		var a *heuristic
		switch {
		case h.input.likeliest != nil && h.cores < maxRefiners:
			a = refining(h.input, h.cores)
		case h.cores >= alwaysAtWork:
			l := &localSearch{input: h.input, seed: h.cores}
			a = &heuristic{step: l.step, share: l.share}
		default:
			continue
		}
		a.spent = h.all[0].spent
		h.all = append(h.all, a)
	}
}

// run takes steps until the work is spent or wanted returns false, and returns
// how much of the work that was. While there is no automaton, it takes at least one.
func (h *heuristics) run(ctx context.Context, work, jobs int, wanted func() bool) int {
	h.addCores(jobs)
	spent := 0
	charged := func(spent int) int {
		extraSizes := max(h.input.gap().width()-1, 0)
		factor := min(1+extraSizes/sizesPerExtraWork, maxWorkFactor)
		return spent / factor
	}
	worker := func() {
		for ctx.Err() == nil {
			h.mu.Lock()
			soFar := spent
			h.mu.Unlock()
			needsFirst := soFar == 0 && h.input.best() == nil
			if !needsFirst && (charged(soFar) >= work || !wanted()) {
				return
			}
			a, share := h.take()
			if a == nil {
				return
			}
			done, next := a.step(ctx)
			if h.input.likeliest != nil {
				h.input.likeliest.addWork(done)
			}
			h.mu.Lock()
			a.busy, a.spent, a.next = false, a.spent+done/share, next
			spent += done
			h.mu.Unlock()
		}
	}
	var workers conc.WaitGroup
	for range jobs - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
	return max(charged(spent), 1)
}

// take returns the idle heuristic that will have done the least after its next step, and its share. It may be nil.
func (h *heuristics) take() (*heuristic, int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	idle := slices.DeleteFunc(slices.Clone(h.all), func(a *heuristic) bool { return a.busy || a.next == never || a.share() == 0 })
	if len(idle) == 0 {
		return nil, 0
	}
	a := slices.MinFunc(idle, func(a, b *heuristic) int { return cmp.Compare(a.spent+a.next, b.spent+b.next) })
	a.busy = true
	return a, max(a.share(), 1)
}

// merging returns the step of a heuristic that merges states with an ever wider
// beam, and at each width with both scorings.
func merging(input heuristicsInput, backward bool) func(context.Context) (work, next int) {
	merger, scoring, width := merge.New(input.sample, input.words, backward), merge.Evidence, 1
	return func(ctx context.Context) (work, next int) {
		if width > maxWidth {
			return stepBudget, never
		}
		limit := math.MaxInt
		if best := input.best(); best != nil {
			limit = best.States + 1 // Pruning takes away a dead state, and seldom more.
		}
		a, work := merger.Merge(ctx, scoring, width, limit)
		if a != nil {
			input.found(ctx, a)
		}
		if scoring == merge.Evidence {
			scoring = merge.Likelihood
			return work, work
		}
		scoring, width = merge.Evidence, width*widening
		return work, work * widening
	}
}
