package merge

import (
	"cmp"
	"context"
	"slices"
)

// A line is a move and the moves that the beam follows after it. All lines
// share one folding, which is played forth and back, since a move touches far
// fewer cells than a copy would.
type line struct {
	move
	next []*line
}

type candidate struct {
	after *line
	move
	score, states int
}

type beam struct {
	*folding
	candidates []candidate
	path, best []move
	bestStates int
}

// search follows the foldings with the best scores side by side, and leaves f
// as the one that ends with the fewest states. It reports false if none stays
// below the limit, or if ctx ends first.
func (f *folding) search(ctx context.Context, width, limit int) bool {
	b := beam{folding: f, bestStates: limit}
	for root := (&line{}); ctx.Err() == nil; {
		b.candidates = b.candidates[:0]
		b.visit(root)
		b.candidates = slices.DeleteFunc(b.candidates, func(c candidate) bool { return c.states >= b.bestStates })
		if len(b.candidates) == 0 {
			break
		}
		slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Or(y.score-x.score, x.states-y.states) })
		f.work += 20 * len(b.candidates)
		fresh := map[*line]bool{}
		for _, c := range b.candidates[:min(width, len(b.candidates))] {
			next := &line{move: c.move}
			c.after.next, fresh[next] = append(c.after.next, next), true
		}
		root.trim(fresh)
		// Moves that all lines share are made for good.
		for b.bestStates == limit && len(root.next) == 1 {
			root = root.next[0]
			f.play(root.move)
			f.log = f.log[:0]
		}
	}
	for _, m := range b.best {
		f.play(m)
	}
	return b.bestStates < limit && ctx.Err() == nil
}

// visit gathers the possible moves at the end of each line.
func (b *beam) visit(l *line) {
	here := b.mark()
	for _, next := range l.next {
		b.play(next.move)
		b.path = append(b.path, next.move)
		b.visit(next)
		b.path = b.path[:len(b.path)-1]
		b.rewind(here)
	}
	if len(l.next) > 0 {
		return
	}
	blue := b.heaviestBlue()
	if blue == 0 {
		if len(b.red) < b.bestStates {
			b.best, b.bestStates = slices.Clone(b.path), len(b.red)
		}
		return
	}
	for _, state := range b.red {
		if m := (move{blue, state}); b.play(m) {
			b.candidates = append(b.candidates, candidate{l, m, b.score, here.red})
		}
		b.rewind(here)
	}
	b.candidates = append(b.candidates, candidate{l, move{blue, promote}, here.score - b.state, here.red + 1})
}

// trim drops the lines that lead to no fresh one, and reports whether this one does.
func (l *line) trim(fresh map[*line]bool) bool {
	l.next = slices.DeleteFunc(l.next, func(next *line) bool { return !next.trim(fresh) })
	return len(l.next) > 0 || fresh[l]
}
