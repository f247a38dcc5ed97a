package merge

import (
	"slices"

	"nfa-lsp/nfa"
)

// A folding is a prefix tree on its way to a small DFA, and fits the sample at
// every stage. Red nodes are settled states; below each edge that leaves them
// for another node, called blue, hangs a tree. Every move can be taken back.
//
// Edge i is the one that led to node i in the tree, so one cell serves both.
type folding struct {
	Scoring
	cells []cell
	red   []int32
	score int // of all moves so far
	log   []change
	work  int
}

type cell struct {
	symbol, target, sibling int32 // of the edge
	first                   int32 // the node's first edge, or 0
	words                   int32 // how many words pass the node
	// How many positive words take the edge, pass the node, and end there.
	taking, passing, ending int32
	label                   int8 // 1 accept, -1 reject, 0 free
	red                     bool
}

type change struct {
	index int32
	old   cell
}

func newFolding(examples []nfa.Example, words [][]int32, reversed bool) *folding {
	trie := nfa.NewTrie()
	add := trie.Add
	if reversed {
		add = trie.AddReversed
	}
	ends := make([]int32, len(words))
	for i, word := range words {
		ends[i] = add(word)
	}
	cells := make([]cell, len(trie.Nodes))
	for i, node := range ends {
		cells[node].words, cells[node].label = 1, -1
		if examples[i].Positive {
			cells[node].label, cells[node].passing, cells[node].ending = 1, 1, 1
		}
	}
	for i, node := range slices.Backward(trie.Nodes) {
		c := &cells[i]
		c.symbol, c.target, c.sibling, c.first = node.Symbol, int32(i), node.Sibling, node.Child
		if c.taking = c.passing; i > 0 {
			cells[node.Parent].words += c.words
			cells[node.Parent].passing += c.passing
		}
	}
	cells[0].red = true
	return &folding{cells: cells, red: []int32{0}, work: 2 * len(cells)}
}

// heaviestBlue returns the blue edge with the most words below it, or 0.
func (f *folding) heaviestBlue() (best int32) {
	most := int32(0)
	for _, state := range f.red {
		for edge := f.cells[state].first; edge != 0; edge = f.cells[edge].sibling {
			if target := &f.cells[f.cells[edge].target]; !target.red && target.words > most {
				best, most = edge, target.words
			}
			f.work++
		}
	}
	return best
}

// A move bends a blue edge to a red state and folds its tree in, or, with the
// state promote, makes the tree's root red.
type move struct{ blue, state int32 }

const promote = -1

// play makes a move. If an accepted and a rejected word meet, it stops half way and reports false.
func (f *folding) play(m move) bool {
	tree := f.cells[m.blue].target
	if m.state == promote {
		f.edit(tree).red = true
		f.red, f.score = append(f.red, tree), f.score-f.state
		return true
	}
	f.edit(m.blue).target = m.state
	return f.fold(m.state, tree)
}

func (f *folding) fold(into, tree int32) bool {
	from := f.cells[tree]
	switch from.label * f.cells[into].label {
	case -1:
		return false
	case 1:
		f.score += f.label
	}
	node := f.edit(into)
	node.words += from.words
	node.label |= from.label
	if f.likelihood {
		f.score += pooled(node.ending, from.ending) - pooled(node.passing, from.passing)
		node.passing, node.ending = node.passing+from.passing, node.ending+from.ending
	}
	for edge := from.first; edge != 0; {
		moving := f.cells[edge]
		twin := node.first
		for twin != 0 && f.cells[twin].symbol != moving.symbol {
			twin = f.cells[twin].sibling
		}
		if twin != 0 && f.likelihood && moving.taking > 0 {
			if taking := f.cells[twin].taking; taking > 0 {
				f.score += f.overlap + pooled(taking, moving.taking)
			}
			f.edit(twin).taking += moving.taking
		}
		if twin == 0 {
			f.edit(edge).sibling = node.first
			f.edit(into).first = edge
		} else if !f.fold(f.cells[twin].target, moving.target) {
			return false
		}
		edge = moving.sibling
	}
	return true
}

func (f *folding) edit(index int32) *cell {
	f.work += 3
	f.log = append(f.log, change{index, f.cells[index]})
	return &f.cells[index]
}

// A mark is a stage to come back to.
type mark struct{ log, red, score int }

func (f *folding) mark() mark { return mark{len(f.log), len(f.red), f.score} }

func (f *folding) rewind(to mark) {
	for _, c := range slices.Backward(f.log[to.log:]) {
		f.cells[c.index] = c.old
	}
	f.log, f.red, f.score = f.log[:to.log], f.red[:to.red], to.score
}

// automaton returns the DFA as it stands, with the trees that are left.
func (f *folding) automaton(alphabet []string) *nfa.Automaton {
	nodes, number := []int32{0}, map[int32]int{0: 0}
	var final []int
	var transitions []nfa.Transition
	for from := 0; from < len(nodes); from++ {
		node := f.cells[nodes[from]]
		if node.label > 0 {
			final = append(final, from)
		}
		for edge := node.first; edge != 0; edge = f.cells[edge].sibling {
			target := f.cells[edge].target
			if _, seen := number[target]; !seen {
				number[target] = len(nodes)
				nodes = append(nodes, target)
			}
			transitions = append(transitions, nfa.Transition{From: from, Symbol: alphabet[f.cells[edge].symbol], To: number[target]})
		}
	}
	return nfa.New(len(nodes), alphabet, final, transitions)
}
