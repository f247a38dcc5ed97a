package search

import (
	"context"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/repair"
)

// A localSearch repairs automata at the lowest open size, or at the highest.
type localSearch struct {
	input  heuristicsInput
	atLow  bool
	seed   int
	search *repair.Search // nil if the size is too large
	origin *nfa.Automaton // the best automaton when the search last took one up
	// needsMostWords is the latest [repair.Search.NeedsMostWords]. If it holds, merging
	// has no evidence to go by, and the exact search is slow to find an automaton.
	needsMostWords bool
}

// shareIfMostWords is the share of a local search that needs most words.
const shareIfMostWords = 4

func (l *localSearch) share() int {
	if l.needsMostWords {
		return shareIfMostWords * l.input.shareWhileOpen()
	}
	return l.input.shareWhileOpen()
}

func (l *localSearch) step(ctx context.Context) (work, next int) {
	g := l.input.gap()
	size := g.high
	if l.atLow {
		size = g.low
	}
	if !g.isOpen() || l.at(size) == nil {
		return stepBudget, stepBudget
	}
	if best := l.input.best(); best != l.origin {
		l.origin = best
		l.search.StartFrom(best)
	}
	a, work := l.search.Run(stepBudget)
	l.needsMostWords = l.search.NeedsMostWords()
	if a == nil {
		return work, stepBudget
	}
	l.input.found(ctx, a)
	if l.input.best() == l.origin {
		// It breaks a constraint, and the search would only find it again.
		l.search, l.seed = nil, l.seed+seedsApart
		work = stepBudget
	}
	return work, stepBudget
}

// at returns the search for a size, or nil.
func (l *localSearch) at(size int) *repair.Search {
	if l.search != nil && l.search.States() == size {
		return l.search
	}
	l.search, l.origin = nil, nil
	if repair.Feasible(l.input.sample, size) {
		l.search = repair.New(l.input.sample, l.input.words, size, l.input.errors, l.seed)
		l.search.Track(l.input.given())
	}
	return l.search
}

// searchAt returns the local search for a size, which is the lowest open one or the highest.
func (h *heuristics) searchAt(size int) *localSearch {
	if size == h.input.gap().low {
		return h.low
	}
	return h.high
}

// hardWords returns the examples that have made a size hard for the local search.
func (h *heuristics) hardWords(ctx context.Context, size int) []nfa.Example {
	l := h.searchAt(size)
	if l.search == nil || l.search.States() != size {
		l.step(ctx)
	}
	if l.search == nil {
		return nil
	}
	return l.search.Tracked()
}

// mend lets the local search go on from an automaton that nearly fits.
func (h *heuristics) mend(a *nfa.Automaton) {
	g := h.input.gap()
	size := min(max(a.States, g.low), g.high)
	l := h.searchAt(size)
	if search := l.at(size); search != nil {
		search.Track(h.input.given())
		search.StartFrom(a)
		l.origin = h.input.best()
	}
}
