package backtrack

import (
	"math/bits"

	"nfa-lsp/nfa"
)

// words is a sample as a tree of prefixes, which all workers share.
type words struct {
	nfa.Sample
	tree *nfa.Trie
	ends []int32 // the node of each example
}

func newWords(s nfa.Sample) *words {
	w := &words{Sample: s, tree: nfa.NewTrie()}
	for _, word := range s.Numbered() {
		w.ends = append(w.ends, w.tree.Add(word))
	}
	return w
}

// A relation has, at symbol*states+from, the states that a transition leads to.
type relation []set

// A variable is one possible transition: row*states+to, with a row of a relation.
type variable int

// A worker decides the variables one at a time. What it has decided true is in
// certain, and what it has not decided false is in possible.
type worker struct {
	*words
	task
	states            int
	certain, possible relation
	// surely and maybe have the states that each prefix reaches by those two relations.
	surely, maybe []set
	static        []variable // the ordering deg
	paths         []float64  // for each prefix and state
	stopped       func() bool
	stats         Stats
}

func newWorker(s *words, states int) *worker {
	nodes, rows := len(s.tree.Nodes), len(s.Alphabet)*states
	return &worker{
		words: s, states: states,
		certain: make(relation, rows), possible: make(relation, rows),
		surely: make([]set, nodes), maybe: make([]set, nodes), paths: make([]float64, nodes*states),
	}
}

// run does a task, unless it is stopped first.
func (w *worker) run(t task, stopped func() bool) (a *nfa.Automaton, finished bool) {
	w.task, w.stopped, w.static = t, stopped, nil
	for row := range w.certain {
		w.certain[row], w.possible[row] = 0, 1<<w.states-1
	}
	if solution, found := w.search(0); found {
		return w.automaton(solution), true
	}
	return nil, !stopped()
}

func (w *worker) search(depth int) (solution relation, found bool) {
	if w.stopped() {
		return nil, false
	}
	consistent, openPositive, openNegative := w.evaluate()
	switch {
	case !consistent:
		w.stats.DeadEnds++
		return nil, false
	case !openPositive:
		return w.certain, true
	case !openNegative:
		return w.possible, true
	}
	w.stats.Choices++
	v, first := w.choose(depth)
	row, bit := int(v)/w.states, set(1)<<(int(v)%w.states)
	for _, value := range []bool{first, !first} {
		changed := w.possible
		if value {
			changed = w.certain
		}
		changed[row] ^= bit
		if solution, found := w.search(depth + 1); found {
			return solution, true
		}
		changed[row] ^= bit
	}
	return nil, false
}

// evaluate reports whether every word can still get its label, and whether
// some positive and some negative word does not have it for certain.
func (w *worker) evaluate() (consistent, openPositive, openNegative bool) {
	w.surely[0], w.maybe[0] = 1, 1
	next := int32(1)
	for i, end := range w.ends {
		for ; next <= end; next++ {
			node := w.tree.Nodes[next]
			rows := int(node.Symbol) * w.states
			w.surely[next] = w.certain[rows:].step(w.surely[node.Parent])
			w.maybe[next] = w.possible[rows:].step(w.maybe[node.Parent])
		}
		positive := w.Examples[i].Positive
		if w.isOpen(end) {
			openPositive, openNegative = openPositive || positive, openNegative || !positive
		} else if accepted := w.surely[end]&w.final != 0; accepted != positive {
			return false, false, false
		}
	}
	return true, openPositive, openNegative
}

// isOpen reports whether undecided variables decide if a prefix is accepted.
func (w *worker) isOpen(node int32) bool {
	return w.surely[node]&w.final == 0 && w.maybe[node]&w.final != 0
}

// step returns the states that follow some states, by the first rows of the relation.
func (r relation) step(from set) (to set) {
	for ; from != 0; from &= from - 1 {
		to |= r[bits.TrailingZeros16(uint16(from))]
	}
	return to
}

func (w *worker) automaton(r relation) *nfa.Automaton {
	var final []int
	var transitions []nfa.Transition
	for state := range w.states {
		if w.final.has(state) {
			final = append(final, state)
		}
		for row, to := range r {
			if to.has(state) {
				transitions = append(transitions, nfa.Transition{From: row % w.states, Symbol: w.Alphabet[row/w.states], To: state})
			}
		}
	}
	return nfa.New(w.states, w.Alphabet, final, transitions)
}
