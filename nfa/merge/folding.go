package merge

import (
	"slices"

	"nfa-lsp/nfa"
)

// A folding is a prefix tree on its way to a small DFA. Red nodes are states of
// the result; below each of their other edges, called blue, hangs a tree.
//
// Edge i is the one that led to node i in the tree, so one cell serves both.
type folding struct {
	cells    []cell
	red      []int32
	evidence int // how many labels met an equal one in all merges so far
}

type cell struct {
	symbol, target, sibling int32 // of the edge
	first                   int32 // the node's first edge, or 0
	words                   int32 // how many words pass the node
	label                   int8  // 1 accept, -1 reject, 0 free
	red                     bool
}

func newFolding(s nfa.Sample, reversed bool) *folding {
	trie := nfa.NewTrie()
	add := trie.Add
	if reversed {
		add = trie.AddReversed
	}
	ends := make([]int32, len(s.Examples))
	for i, word := range s.Numbered() {
		ends[i] = add(word)
	}
	cells := make([]cell, len(trie.Nodes))
	for i, node := range ends {
		cells[node].words, cells[node].label = 1, -1
		if s.Examples[i].Positive {
			cells[node].label = 1
		}
	}
	for i, node := range slices.Backward(trie.Nodes) {
		c := &cells[i]
		c.symbol, c.target, c.sibling, c.first = node.Symbol, int32(i), node.Sibling, node.Child
		if i > 0 {
			cells[node.Parent].words += c.words
		}
	}
	cells[0].red = true
	return &folding{cells: cells, red: []int32{0}}
}

// heaviestBlue returns the blue edge with the most words below it, or 0.
func (f *folding) heaviestBlue() (best int32) {
	most := int32(0)
	for _, state := range f.red {
		for edge := f.cells[state].first; edge != 0; edge = f.cells[edge].sibling {
			if target := &f.cells[f.cells[edge].target]; !target.red && target.words > most {
				best, most = edge, target.words
			}
		}
	}
	return best
}

func (f *folding) promote(blue int32) {
	node := f.cells[blue].target
	f.cells[node].red = true
	f.red = append(f.red, node)
}

// A merger merges, and can take a merge back.
type merger struct {
	undo []change
	work int // cells visited, the measure of effort
}

type change struct {
	index int32
	old   cell
}

func (m *merger) edit(f *folding, index int32) *cell {
	m.undo = append(m.undo, change{index, f.cells[index]})
	return &f.cells[index]
}

// merge bends a blue edge to a red state and folds its tree in. If that makes
// an accepted and a rejected word meet, it stops half way and reports false.
func (m *merger) merge(f *folding, blue, red int32) bool {
	m.undo = m.undo[:0]
	tree := f.cells[blue].target
	m.edit(f, blue).target = red
	return m.fold(f, red, tree)
}

func (m *merger) fold(f *folding, into, tree int32) bool {
	m.work++
	from := f.cells[tree]
	switch from.label * f.cells[into].label {
	case -1:
		return false
	case 1:
		f.evidence++
	}
	node := m.edit(f, into)
	node.words += from.words
	node.label |= from.label
	for edge := from.first; edge != 0; {
		moving := f.cells[edge]
		twin := node.first
		for twin != 0 && f.cells[twin].symbol != moving.symbol {
			twin = f.cells[twin].sibling
		}
		if twin == 0 {
			m.edit(f, edge).sibling = node.first
			m.edit(f, into).first = edge
		} else if !m.fold(f, f.cells[twin].target, moving.target) {
			return false
		}
		edge = moving.sibling
	}
	return true
}

// try returns the evidence that a merge would leave, and takes it back.
func (m *merger) try(f *folding, blue, red int32) (evidence int, ok bool) {
	before := f.evidence
	ok = m.merge(f, blue, red)
	for _, c := range slices.Backward(m.undo) {
		f.cells[c.index] = c.old
	}
	evidence, f.evidence = f.evidence, before
	return evidence, ok
}

// automaton returns the DFA of a folding that has no blue edge left.
func (f *folding) automaton(alphabet []string) *nfa.Automaton {
	number := make(map[int32]int, len(f.red))
	for i, state := range f.red {
		number[state] = i
	}
	var final []int
	var transitions []nfa.Transition
	for i, state := range f.red {
		if f.cells[state].label > 0 {
			final = append(final, i)
		}
		for edge := f.cells[state].first; edge != 0; edge = f.cells[edge].sibling {
			transitions = append(transitions, nfa.Transition{From: i, Symbol: alphabet[f.cells[edge].symbol], To: number[f.cells[edge].target]})
		}
	}
	return nfa.New(len(f.red), alphabet, final, transitions)
}
