package merge

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A goal steers a beam search over one folding.
type goal interface {
	// moves appends the moves to try from the folding as it stands. With none, it is finished.
	moves([]move) []move
	// finish reports whether the finished folding is the best so far.
	finish() bool
	// stateLimit is the number of states at which a line is given up.
	stateLimit() int
}

// A line is a move and the moves that the beam follows after it. All lines
// share one folding, which is played forth and back, since a move touches far
// fewer cells than a copy would.
type line struct {
	move
	next  []*line
	fresh bool // The line has just been made longer.
}

type candidate struct {
	after         *line
	move          move
	score, states int
}

type beam struct {
	folding *folding
	goal    goal
	// maxLoss is how far the score may fall during one move before the move is given up.
	maxLoss int

	moves      []move
	candidates []candidate
	path, best []move
	found      bool
}

// search follows the foldings with the best scores side by side, and leaves the
// folding as the best one for the goal. It reports false if the goal takes
// none, or if ctx ends first.
func (b *beam) search(ctx context.Context, width int) bool {
	f := b.folding
	for root := (&line{}); ctx.Err() == nil; {
		b.candidates = b.candidates[:0]
		b.visit(root)
		limit := b.goal.stateLimit()
		b.candidates = slices.DeleteFunc(b.candidates, func(c candidate) bool { return c.states >= limit })
		if len(b.candidates) == 0 {
			break
		}
		slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Or(y.score-x.score, x.states-y.states) })
		f.work += 20 * len(b.candidates)
		for _, c := range b.candidates[:min(width, len(b.candidates))] {
			c.after.next = append(c.after.next, &line{move: c.move, fresh: true})
		}
		root.trim()
		// Moves that all lines share are made for good.
		for !b.found && len(root.next) == 1 {
			root = root.next[0]
			f.play(root.move)
			f.log = f.log[:0]
		}
	}
	for _, m := range b.best {
		f.play(m)
	}
	return b.found && ctx.Err() == nil
}

// visit gathers the possible moves at the end of each line.
func (b *beam) visit(l *line) {
	f := b.folding
	here := f.mark()
	for _, next := range l.next {
		f.play(next.move)
		b.path = append(b.path, next.move)
		b.visit(next)
		b.path = b.path[:len(b.path)-1]
		f.rewind(here)
	}
	if len(l.next) > 0 {
		return
	}
	b.moves = b.goal.moves(b.moves[:0])
	if len(b.moves) == 0 && b.goal.finish() {
		b.best, b.found = slices.Clone(b.path), true
	}
	if b.maxLoss > 0 {
		f.floor = here.score - b.maxLoss
	}
	for _, m := range b.moves {
		if m.state == promote { // It changes no counts, so its score is known.
			b.candidates = append(b.candidates, candidate{l, m, here.score + m.bonus - f.scoring.state, here.red + 1})
			continue
		}
		if f.play(m) {
			b.candidates = append(b.candidates, candidate{l, m, f.score, len(f.red)})
		}
		f.rewind(here)
	}
	f.floor = math.MinInt
}

// trim drops the lines that lead to no fresh one, and reports whether this one does.
func (l *line) trim() bool {
	l.next = slices.DeleteFunc(l.next, func(next *line) bool { return !next.trim() })
	wasFresh := l.fresh
	l.fresh = false
	return len(l.next) > 0 || wasFresh
}
