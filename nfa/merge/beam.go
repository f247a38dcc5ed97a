package merge

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// An objective tells a beam search which moves to try, and which finished folding is best.
type objective interface {
	// moves appends the moves to try from the folding as it stands. With none, it is finished.
	moves([]move) []move
	// finish reports whether the finished folding is the best so far.
	finish() bool
	// stateLimit is the number of states at which a branch is given up.
	stateLimit() int
}

// A branch is a move and the moves that the beam follows after it. All branches
// share one folding, on which their moves are applied and undone, since a move
// touches far fewer cells than a copy would.
type branch struct {
	move
	next  []*branch
	isNew bool // The branch was added in this round.
}

type candidate struct {
	after         *branch
	move          move
	score, states int
}

type beam struct {
	folding   *folding
	objective objective
	// maxLoss is how far the score may fall during one move before the move is given up.
	maxLoss int

	moves      []move
	candidates []candidate
	path, best []move
	found      bool
}

// search follows the foldings with the best scores side by side, and leaves the
// folding as the best one for the objective. It reports false if the objective accepts
// none, or if ctx ends first.
func (b *beam) search(ctx context.Context, width int) bool {
	f := b.folding
	root := &branch{}
	for ctx.Err() == nil {
		b.candidates = b.candidates[:0]
		b.visit(root)
		limit := b.objective.stateLimit()
		b.candidates = slices.DeleteFunc(b.candidates, func(c candidate) bool { return c.states >= limit })
		if len(b.candidates) == 0 {
			break
		}
		slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Or(y.score-x.score, x.states-y.states) })
		f.work += workPerCandidate * len(b.candidates)
		for _, c := range b.candidates[:min(width, len(b.candidates))] {
			c.after.next = append(c.after.next, &branch{move: c.move, isNew: true})
		}
		root.trim()
		// Moves that all branches share are never undone, so their log is dropped.
		for !b.found && len(root.next) == 1 {
			root = root.next[0]
			f.apply(root.move)
			f.log = f.log[:0]
		}
	}
	for _, m := range b.best {
		f.apply(m)
	}
	return b.found && ctx.Err() == nil
}

// visit gathers the possible moves at the end of each branch.
func (b *beam) visit(from *branch) {
	f := b.folding
	here := f.checkpoint()
	for _, next := range from.next {
		f.apply(next.move)
		b.path = append(b.path, next.move)
		b.visit(next)
		b.path = b.path[:len(b.path)-1]
		f.rewind(here)
	}
	if len(from.next) > 0 {
		return
	}
	b.moves = b.objective.moves(b.moves[:0])
	if len(b.moves) == 0 && b.objective.finish() {
		b.best, b.found = slices.Clone(b.path), true
	}
	if b.maxLoss > 0 {
		f.floor = here.score - b.maxLoss
	}
	for _, m := range b.moves {
		if m.state == promote { // It changes no counts, so its score is known.
			b.candidates = append(b.candidates, candidate{from, m, here.score + m.bonus - f.scoring.state, here.red + 1})
			continue
		}
		if f.apply(m) {
			b.candidates = append(b.candidates, candidate{from, m, f.score, len(f.red)})
		}
		f.rewind(here)
	}
	f.floor = math.MinInt
}

// trim drops the branches that were not extended in this round, and reports whether this one was.
func (b *branch) trim() bool {
	b.next = slices.DeleteFunc(b.next, func(next *branch) bool { return !next.trim() })
	wasNew := b.isNew
	b.isNew = false
	return len(b.next) > 0 || wasNew
}
