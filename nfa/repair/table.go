package repair

import (
	"math/bits"
	"slices"

	"nfa-lsp/nfa"
)

// A table is an automaton as bit sets. Being final is a transition to state 0
// on one more symbol, which ends every word.
type table struct {
	states     int
	next, prev []uint64 // by row: symbol*states + state
}

// A set of states is one machine word, which bounds their number.
const (
	targetBits = 6
	maxStates  = 1 << targetBits
	maxRows    = 1 << 14
)

// A flip toggles one transition. It is the row, followed by the bits of the target.
type flip int32

const noFlip flip = -1

func newTable(states, symbols int) table {
	rows := (symbols + 1) * states
	return table{states, make([]uint64, rows), make([]uint64, rows)}
}

func (t table) flipOf(from, symbol, to int) flip {
	return flip((symbol*t.states+from)<<targetBits | to)
}

func (t table) parts(f flip) (from, symbol, to int) {
	return int(f>>targetBits) % t.states, int(f>>targetBits) / t.states, int(f & (maxStates - 1))
}

func (t table) toggle(f flip) {
	from, symbol, to := t.parts(f)
	t.next[symbol*t.states+from] ^= 1 << to
	t.prev[symbol*t.states+to] ^= 1 << from
}

func (t table) add(from, symbol, to int) {
	t.next[symbol*t.states+from] |= 1 << to
	t.prev[symbol*t.states+to] |= 1 << from
}

// image returns the union of the rows that a set selects.
func image(rows []uint64, set uint64) (union uint64) {
	for ; set != 0; set &= set - 1 {
		union |= rows[bits.TrailingZeros64(set)]
	}
	return union
}

func (t table) accepts(word []int32) bool {
	set := uint64(1)
	for _, symbol := range word {
		set = image(t.next[int(symbol)*t.states:], set)
	}
	return image(t.next[len(t.next)-t.states:], set) != 0
}

// An edge is a transition over numbered symbols, or with the end symbol a final state.
type edge struct{ from, symbol, to int }

// edgesOf leaves out the transitions on symbols that the alphabet lacks.
func edgesOf(a *nfa.Automaton, alphabet []string) (edges []edge) {
	for _, t := range a.Transitions {
		if symbol, found := slices.BinarySearch(alphabet, t.Symbol); found {
			edges = append(edges, edge{t.From, symbol, t.To})
		}
	}
	for _, state := range a.Final {
		edges = append(edges, edge{state, len(alphabet), 0})
	}
	return edges
}

func (t table) automaton(alphabet []string) *nfa.Automaton {
	var final []int
	var transitions []nfa.Transition
	for row, set := range t.next {
		for from, symbol := row%t.states, row/t.states; set != 0; set &= set - 1 {
			if symbol == len(alphabet) {
				final = append(final, from)
			} else {
				transitions = append(transitions, nfa.Transition{From: from, Symbol: alphabet[symbol], To: bits.TrailingZeros64(set)})
			}
		}
	}
	return nfa.New(t.states, alphabet, final, transitions)
}
