package search

import (
	"cmp"
	"slices"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
)

// A refutation says that there is no automaton of a size for some words.
type refutation struct {
	size int
	// examples are enough to rule the size out, together with the task's constraints,
	// from which some of them may follow. If they are nil, it takes the whole task.
	examples []nfa.Example
}

// A solution is an automaton that has been run on every word.
type solution struct {
	automaton *nfa.Automaton
	wrong     []nfa.Example
	// cost is nil unless the encoding optimises, and optimal says that none is lower.
	cost    []int
	optimal bool
	// provisional says that the encoding has yet to be solved by itself at this size.
	provisional bool
	// bits is the length of its description for the words of these bounds, or 0 until a tie needs that.
	bits float64
}

// A gap is the sizes that are still to be decided.
type gap struct{ low, high int }

func (g gap) isOpen() bool           { return g.low <= g.high }
func (g gap) contains(size int) bool { return g.low <= size && size <= g.high }
func (g gap) width() int             { return max(g.high-g.low+1, 0) }

// bounds hold what is known of the smallest size among some automata: the
// refuted sizes with their proofs, and the best solution. They are safe for concurrent use.
type bounds struct {
	// first is the smallest size that the user allows. A smaller automaton is padded to it.
	first int
	// monotone says that refuting a size refutes all smaller ones.
	monotone bool
	// changed is called after each change, with no lock held.
	changed func()
	// scorer, if set, decides between solutions that are otherwise as good.
	scorer func() *mdl.Scorer

	mu          sync.Mutex
	refutations []refutation
	solution    solution
	untied      *nfa.Automaton // see firstBest
}

// refute takes note that some examples rule a size out.
func (b *bounds) refute(size int, examples []nfa.Example) {
	b.mu.Lock()
	isNew := !b.isRefuted(size)
	if isNew {
		b.refutations = append(b.refutations, refutation{size, examples})
	}
	b.mu.Unlock()
	if isNew {
		b.changed()
	}
}

func (b *bounds) isRefuted(size int) bool {
	return slices.ContainsFunc(b.refutations, func(r refutation) bool { return r.size == size || b.monotone && r.size > size })
}

// lowerFrom returns the first size from a given one that is not refuted, and
// the refutation of the size below that, if it is among these bounds.
func (b *bounds) lowerFrom(size int) (int, *refutation) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.isRefuted(size) {
		size++
	}
	i := slices.IndexFunc(b.refutations, func(r refutation) bool { return r.size == size-1 })
	if i < 0 {
		return size, nil
	}
	return size, new(b.refutations[i])
}

// gap returns the sizes within a range that are neither refuted nor settled by the best solution.
func (b *bounds) gap(within gap) gap {
	within.low, _ = b.lowerFrom(max(within.low, b.first))
	switch best := b.best(); {
	case best.automaton == nil:
	case best.provisional:
		within.high = min(within.high, b.sizeOf(best))
	default:
		within.high = min(within.high, b.sizeOf(best)-1)
	}
	return within
}

func (b *bounds) sizeOf(s solution) int { return max(s.automaton.States, b.first) }

// best returns the best solution so far, whose automaton may be nil.
func (b *bounds) best() solution {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.solution
}

// storeIfBetter keeps a fitting solution that is smaller than the best, or as small
// with fewer wrong words, a lower cost or a shorter description.
func (b *bounds) storeIfBetter(s solution) {
	b.mu.Lock()
	order, best := b.compareToBest(s), b.solution
	if order < 0 {
		b.solution, b.untied = s, s.automaton
	}
	b.mu.Unlock()
	switch {
	case order < 0:
		b.changed()
	case order == 0 && b.scorer != nil && !isSameAutomaton(s.automaton, best.automaton):
		b.storeIfLikelier(s, best)
	}
}

// storeIfLikelier settles a tie with the best solution. Scoring runs all words, so it holds no lock meanwhile.
func (b *bounds) storeIfLikelier(s, best solution) {
	s.bits, best.bits = b.bitsOf(s), b.bitsOf(best)
	isLikelier := s.bits < best.bits-mdl.Tolerance
	b.mu.Lock()
	isStillBest := b.solution.automaton == best.automaton
	switch {
	case isStillBest && isLikelier:
		b.solution = s
	case isStillBest:
		b.solution.bits = best.bits
	}
	b.mu.Unlock()
	switch {
	case !isStillBest:
		b.storeIfBetter(s)
	case isLikelier:
		b.changed()
	}
}

func (b *bounds) bitsOf(s solution) float64 {
	if s.bits > 0 {
		return s.bits
	}
	return b.scorer().Score(s.automaton).Bits
}

func (b *bounds) compareToBest(s solution) int {
	best := b.solution
	if best.automaton == nil {
		return -1
	}
	return cmp.Or(
		cmp.Compare(b.sizeOf(s), b.sizeOf(best)),
		cmp.Compare(len(s.wrong), len(best.wrong)),
		slices.Compare(s.cost, best.cost),
		cmp.Compare(s.automaton.States, best.automaton.States),
	)
}

// firstBest returns the first automaton that was as good as the best but for its description, or nil.
// The heuristics go on from that one, since a tie is no reason to give up a climb.
func (b *bounds) firstBest() *nfa.Automaton {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.untied
}

// store makes a solution the best, whatever was before.
func (b *bounds) store(s solution) {
	b.mu.Lock()
	b.solution, b.untied = s, s.automaton
	b.mu.Unlock()
	b.changed()
}

// refuted returns the refutations by rising size.
func (b *bounds) refuted() []refutation {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(slices.Values(b.refutations), func(r, s refutation) int { return r.size - s.size })
}

// findings returns the contents of the bounds, in the form that can outlast an edit of the task.
func (b *bounds) findings(task Task) findings {
	refutations := b.refuted()
	for i, r := range refutations {
		refutations[i].examples = task.proofOf(r.examples)
	}
	best := b.best()
	best.bits = 0
	return findings{refutations: refutations, best: best}
}
