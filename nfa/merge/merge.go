// Package merge finds small automata that fit a sample by merging states. It
// proves nothing: its automata are upper bounds.
package merge

import (
	"cmp"
	"context"
	"slices"

	"nfa-lsp/nfa"
)

// DFA returns a deterministic automaton, not always complete, that fits a
// sample with no conflicts. It is nil if ctx ends first.
func DFA(ctx context.Context, s nfa.Sample) *nfa.Automaton {
	var m merger
	if f := m.beam(ctx, newFolding(s, false), 1); f != nil {
		return f.automaton(s.Alphabet)
	}
	return nil
}

// A move is one way on from a folding: a merge, or a promotion if red is negative.
type move struct {
	from             *folding
	blue, red        int32
	evidence, states int
}

// beam follows the most promising foldings side by side, and returns the one
// that ends with the fewest states. It uses up start.
func (m *merger) beam(ctx context.Context, start *folding, width int) (best *folding) {
	var moves []move
	for beam := []*folding{start}; len(beam) > 0 && ctx.Err() == nil; {
		moves = moves[:0]
		for _, f := range beam {
			blue := f.heaviestBlue()
			if blue == 0 {
				if best == nil || len(f.red) < len(best.red) {
					best = f
				}
				continue
			}
			for _, red := range f.red {
				if evidence, ok := m.try(f, blue, red); ok {
					moves = append(moves, move{f, blue, red, evidence, len(f.red)})
				}
			}
			moves = append(moves, move{f, blue, -1, f.evidence, len(f.red) + 1})
		}
		moves = slices.DeleteFunc(moves, func(mv move) bool { return best != nil && mv.states >= len(best.red) })
		slices.SortStableFunc(moves, func(a, b move) int { return cmp.Or(b.evidence-a.evidence, a.states-b.states) })
		beam = m.play(moves[:min(width, len(moves))])
	}
	return best
}

// play makes the moves. The last move from a folding takes it over; the others copy it.
func (m *merger) play(moves []move) []*folding {
	last := map[*folding]int{}
	for i, mv := range moves {
		last[mv.from] = i
	}
	beam := make([]*folding, len(moves))
	for i, mv := range moves {
		f := mv.from
		if last[f] != i {
			f = &folding{slices.Clone(f.cells), slices.Clone(f.red), f.evidence}
		}
		if mv.red < 0 {
			f.promote(mv.blue)
		} else {
			m.merge(f, mv.blue, mv.red)
		}
		beam[i] = f
	}
	return beam
}
