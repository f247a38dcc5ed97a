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
	"nfa-lsp/nfa/repair"
)

// Work is counted in units of a few nanoseconds.
const (
	slice    = 50e3 // of work, before the next lane is chosen
	widening = 3    // of the beam, from one merging to the next
	maxWidth = 1 << 13
)

// An improver looks for smaller automata without the solver. It shares its
// work among lanes, each a different way to look.
type improver struct {
	*run
	words     [][]int32
	low, high *repairer

	booking sync.Mutex // guards the lanes' accounts
	lanes   []*lane
}

type lane struct {
	// step does a piece of work, and says how much it was and the next will be.
	step        func(ctx context.Context) (work, next int)
	spent, next int
	busy        bool
}

func newImprover(r *run) *improver {
	im := &improver{run: r, words: r.Sample.Numbered()}
	im.low, im.high = &repairer{improver: im, atLow: true}, &repairer{improver: im, seed: 1}
	im.lanes = []*lane{
		{step: im.merging(false)},
		{step: im.merging(true), next: slice},
		{step: im.low.step, next: slice},
		{step: im.high.step, next: slice},
	}
	if r.earlier != nil && r.best() == nil {
		// Mending the automaton from before an edit changes the picture least.
		im.mend(r.earlier)
	}
	return im
}

// improve does about the given work while it is wanted, and more while the gap
// is wide, where clingo is no help. Unless the sample is huge, there is some
// automaton afterwards, come what may.
func (im *improver) improve(ctx context.Context, work, jobs int, wanted func() bool) {
	for jobs > len(im.lanes) {
		im.lanes = append(im.lanes, &lane{step: (&repairer{improver: im, seed: len(im.lanes)}).step, spent: im.lanes[0].spent})
	}
	spent := 0
	goesOn := func() bool {
		g, _ := im.gap()
		return spent == 0 && im.best() == nil || spent/min(1+max(g.high-g.low, 0)/3, 10) < work && wanted()
	}
	take := func() *lane {
		im.booking.Lock()
		defer im.booking.Unlock()
		if ctx.Err() != nil || !goesOn() {
			return nil
		}
		idle := slices.DeleteFunc(slices.Clone(im.lanes), func(l *lane) bool { return l.busy })
		l := slices.MinFunc(idle, func(a, b *lane) int { return cmp.Compare(a.spent+a.next, b.spent+b.next) })
		l.busy = true
		return l
	}
	worker := func() {
		for l := take(); l != nil; l = take() {
			done, next := l.step(ctx)
			im.booking.Lock()
			l.busy, l.spent, l.next, spent = false, l.spent+done, next, spent+done
			im.booking.Unlock()
		}
	}
	var workers conc.WaitGroup
	for range jobs - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
	if im.best() == nil && ctx.Err() != nil {
		if tree := merge.DFA(ctx, im.Sample); tree != nil {
			im.offer(tree)
		}
	}
}

// merging returns the step of a lane that merges states with an ever wider
// beam, and at each width with both scorings.
func (im *improver) merging(backward bool) func(context.Context) (int, int) {
	merger, scoring, width := merge.New(im.Sample, im.words, backward), merge.Evidence, 1
	return func(ctx context.Context) (work, next int) {
		if width > maxWidth {
			return slice, math.MaxInt / 2
		}
		limit := math.MaxInt
		if best := im.best(); best != nil {
			limit = best.States + 1 // Pruning takes away a dead state, and seldom more.
		}
		a, work := merger.Merge(ctx, scoring, width, limit)
		if a != nil {
			im.offer(a)
		}
		if scoring == merge.Evidence {
			scoring = merge.Likelihood
			return work, work
		}
		scoring, width = merge.Evidence, width*widening
		return work, work * widening
	}
}

// A repairer is a lane of local search, at the lowest open size or the highest.
type repairer struct {
	*improver
	atLow  bool
	seed   int
	search *repair.Search // nil if the size is too large
	origin *nfa.Automaton // the best automaton when the search last took one up
}

func (p *repairer) step(context.Context) (work, next int) {
	g, open := p.gap()
	if !p.atLow {
		g.low = g.high
	}
	if !open || p.at(g.low) == nil {
		return slice, slice
	}
	if best := p.best(); best != p.origin {
		p.origin = best
		p.search.StartFrom(best)
	}
	a, work := p.search.Run(slice)
	if a != nil {
		p.offer(a)
	}
	return work, slice
}

// at returns the lane's search for a size, or nil.
func (p *repairer) at(size int) *repair.Search {
	if p.search != nil && p.search.States() == size {
		return p.search
	}
	if p.search, p.origin = nil, nil; repair.Feasible(p.Sample, size) {
		p.search = repair.New(p.Sample, p.words, size, p.Errors, p.seed)
		p.search.Track(p.given)
	}
	return p.search
}

// repairerAt returns the lane whose size is the given one, which is the lowest open one or the highest.
func (im *improver) repairerAt(size int) *repairer {
	if g, _ := im.gap(); size == g.low {
		return im.low
	}
	return im.high
}

// hardWords returns the examples that have made a size hard so far.
func (im *improver) hardWords(size int) []nfa.Example {
	p := im.repairerAt(size)
	if p.search == nil || p.search.States() != size {
		p.step(context.Background())
	}
	if p.search == nil {
		return im.given
	}
	return slices.Concat(im.given, p.search.Tracked())
}

// mend lets the local search go on from an automaton that nearly fits.
func (im *improver) mend(a *nfa.Automaton) {
	g, _ := im.gap()
	size := min(max(a.States, g.low), g.high)
	p := im.repairerAt(size)
	if search := p.at(size); search != nil {
		search.Track(im.given)
		search.StartFrom(a)
		p.origin = im.best()
	}
}
