package anneal

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// maxCells limits a table. It is a power of two, so that a cheap mask replaces the bounds checks in the inner loop.
const maxCells = 1 << 11

// These are the chances of the kinds of change. All other changes redirect one transition.
const (
	splitChance = 0.3
	mergeChance = 0.2
)

// meanCopies is about how many states a split copies besides the first.
const meanCopies = 3

// A table is a complete DFA. A state is represented by the index of its row's first cell.
type table struct {
	symbols int
	next    []uint16
}

func newTable(symbols int) table { return table{symbols, make([]uint16, maxStates*symbols)} }

func (t table) row(state int) []uint16 { return t.next[state*t.symbols:][:t.symbols] }
func (t table) index(state int) uint16 { return uint16(state * t.symbols) }
func (t table) state(index uint16) int { return int(index) / t.symbols }
func (t table) equal(other table) bool { return slices.Equal(t.next, other.next) }

// A stateSet has a bit for each state.
type stateSet uint32

func (s stateSet) has(state int) bool { return s>>state&1 != 0 }

func (s stateSet) count() int { return bits.OnesCount32(uint32(s)) }

func (s stateSet) pick(random *rand.Rand) int {
	for range random.IntN(s.count()) {
		s &= s - 1
	}
	return bits.TrailingZeros32(uint32(s))
}

// changed returns a copy with a random change among the used states. It adds no states beyond the limit.
func (t table) changed(used stateSet, limit int, random *rand.Rand) table {
	t.next = slices.Clone(t.next)
	cell := &t.row(used.pick(random))[random.IntN(t.symbols)]
	switch chance := random.Float64(); {
	case chance < splitChance && used.count() < limit:
		t.split(cell, used, limit-used.count(), random)
	case chance > 1-mergeChance:
		redirect(t.next, *cell, t.index(used.pick(random)))
	default:
		*cell = t.index(used.pick(random))
	}
	return t
}

// split leads a transition to a copy of its target, and of some states that
// follow. The copies remember that the transition was taken, for as long as a
// word stays among them. That keeps the language, so the copy may get a change at once.
func (t table) split(cell *uint16, used stateSet, room int, random *rand.Rand) {
	limit := min(1+int(random.ExpFloat64()*meanCopies), room)
	originals := []uint16{*cell}
	for i := 0; i < len(originals); i++ {
		row, offset := t.row(t.state(originals[i])), random.IntN(t.symbols)
		for symbol := range row {
			target := row[(symbol+offset)%t.symbols]
			if len(originals) < limit && !slices.Contains(originals, target) {
				originals = append(originals, target)
			}
		}
	}
	copies, taken := make([]int, len(originals)), used
	for i, original := range originals {
		copies[i] = bits.TrailingZeros32(^uint32(taken))
		taken |= 1 << copies[i]
		copy(t.row(copies[i]), t.row(t.state(original)))
	}
	if len(copies) > 1 || random.IntN(2) == 0 {
		for _, state := range copies {
			for i, original := range originals {
				redirect(t.row(state), original, t.index(copies[i]))
			}
		}
	}
	*cell = t.index(copies[0])
	if random.IntN(2) == 0 {
		t.row(copies[0])[random.IntN(t.symbols)] = t.index(used.pick(random))
	}
}

func redirect(cells []uint16, from, to uint16) {
	for i, target := range cells {
		if target == from {
			cells[i] = to
		}
	}
}
