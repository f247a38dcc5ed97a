package merge

import (
	"math"
	"slices"

	"nfa-lsp/nfa"
)

// The units of work that operations are charged. One unit takes a few nanoseconds.
const (
	workPerEdit        = 3
	workPerNewCell     = 2
	workPerTreeCell    = 10
	workPerCandidate   = 20
	workPerRedState    = 10
	workPerTalliedEdge = 40
	workPerReadSymbol  = 3
	workPerTry         = 500 // apart from merging

	cellsCopiedPerWork    = 2
	entriesClearedPerWork = 16
)

// A folding is the state of the red-blue merging algorithm: a prefix tree that is
// partly merged into a DFA, and fits the sample at every stage. Red nodes are states
// of that DFA. An edge from a red node to any other is blue, and leads to a tree
// that is still to be merged. Every move can be undone.
//
// Edge i is the one that led to node i in the tree, so one cell serves both.
type folding struct {
	scoring Scoring
	cells   []cell
	red     []int32 // the initial state first
	score   int     // of all moves so far
	log     []undo
	work    int
	// prefixClosed says that the positive words are cut off anywhere, so that their ends tell nothing.
	prefixClosed bool
	// wrong counts the negative words that end at accepting nodes, and errors is how many may.
	wrong, errors int
	// floor is the score below which a move is given up.
	floor int
}

type cell struct {
	symbol, target, sibling int32 // of the edge
	first                   int32 // the node's first edge, or 0
	words                   int32 // how many words pass the node
	// How many positive words take the edge, pass the node, and end there.
	taking, passing, ending int32
	rejecting               int32 // how many negative words end at the node
	accepting               bool
	red                     bool
}

// An undo is a cell as it was before an edit.
type undo struct {
	index int32
	old   cell
}

// newFolding returns the prefix tree of some examples. The counts say how often each occurs; nil means once.
func newFolding(examples []nfa.Example, words [][]int32, counts []int, reversed bool) *folding {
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
		cells[node].words, cells[node].rejecting = 1, 1
		if examples[i].Positive {
			count := int32(1)
			if counts != nil {
				count = int32(counts[i])
			}
			cells[node] = cell{words: 1, passing: count, ending: count, accepting: true}
		}
	}
	for i, node := range slices.Backward(trie.Nodes) {
		c := &cells[i]
		c.symbol, c.target, c.sibling, c.first = node.Symbol, int32(i), node.Sibling, node.Child
		c.taking = c.passing
		if i > 0 {
			cells[node.Parent].words += c.words
			cells[node.Parent].passing += c.passing
		}
	}
	cells[0].red = true
	return &folding{cells: cells, red: []int32{0}, work: workPerNewCell * len(cells), floor: math.MinInt}
}

func (f *folding) setScoring(scoring Scoring) {
	f.scoring = scoring
	if scoring.likelihood != nil {
		scoring.likelihood.fill()
	}
}

// heaviestBlue returns the blue edge with the most words below it, or 0.
func (f *folding) heaviestBlue(onlyPositive bool) (best int32) {
	most := int32(0)
	for _, state := range f.red {
		for edge := f.cells[state].first; edge != 0; edge = f.cells[edge].sibling {
			target := &f.cells[f.cells[edge].target]
			weight := target.words
			if onlyPositive {
				weight = target.passing
			}
			if !target.red && weight > most {
				best, most = edge, weight
			}
			f.work++
		}
	}
	return best
}

// A move redirects a blue edge to a red state and folds its tree into that state, or, with the
// state promote, makes the tree's root red. Its bonus is added to the score.
type move struct {
	blue, state int32
	bonus       int
}

const promote = -1

// apply makes a move. If too many words become wrong, or the score falls
// below the floor, it stops half way and reports false.
func (f *folding) apply(m move) bool {
	tree := f.cells[m.blue].target
	f.score += m.bonus
	if m.state == promote {
		f.edit(tree).red = true
		f.red, f.score = append(f.red, tree), f.score-f.scoring.state
		return true
	}
	f.edit(m.blue).target = m.state
	return f.fold(m.state, tree)
}

// fold merges the root of a tree into a node, and then their children on equal symbols, so that the result is deterministic.
func (f *folding) fold(into, tree int32) bool {
	from := f.cells[tree]
	if !f.scoreLabels(&f.cells[into], &from) {
		return false
	}
	node := f.edit(into)
	node.addLabels(&from)
	usesLikelihood := f.scoring.likelihood != nil && from.passing > 0
	if usesLikelihood {
		f.poolEndings(node, &from)
	}
	for edge := from.first; edge != 0; {
		moving := &f.cells[edge]
		next, existing := moving.sibling, f.findEdge(node, moving.symbol)
		if usesLikelihood && moving.taking > 0 {
			f.poolEdge(node, existing, moving.taking)
			if f.score < f.floor {
				return false
			}
		}
		if existing == 0 {
			f.edit(edge).sibling = node.first
			f.edit(into).first = edge
		} else if !f.fold(f.cells[existing].target, moving.target) {
			return false
		}
		edge = next
	}
	return true
}

// findEdge returns a node's edge for a symbol, or 0.
func (f *folding) findEdge(node *cell, symbol int32) int32 {
	edge := node.first
	for edge != 0 && f.cells[edge].symbol != symbol {
		edge = f.cells[edge].sibling
	}
	return edge
}

// scoreLabels scores the labels of two nodes that become one, and reports whether the errors allow it.
func (f *folding) scoreLabels(a, b *cell) bool {
	if a.accepting == b.accepting {
		if a.accepting || a.rejecting > 0 && b.rejecting > 0 {
			f.score += f.scoring.label
		}
		return true
	}
	wrong := int(a.rejecting)
	if a.accepting {
		wrong = int(b.rejecting)
	}
	f.wrong += wrong
	f.score -= wrong * f.scoring.wrong
	return f.wrong <= f.errors
}

func (c *cell) addLabels(from *cell) {
	c.words += from.words
	c.rejecting += from.rejecting
	c.accepting = c.accepting || from.accepting
}

// choices returns how many times the positive words choose how to go on at a node: by an edge, or by ending.
func (f *folding) choices(node *cell) int32 {
	if f.prefixClosed {
		return node.passing - node.ending
	}
	return node.passing
}

// poolEndings begins to move the walks through one node to another: it gives
// back what their choices have cost, and moves those that end. Each edge's
// share of the new cost follows in poolEdge, so the score is never too low between the two.
func (f *folding) poolEndings(node, from *cell) {
	l := f.scoring.likelihood
	f.score += l.sum.at(f.choices(from))
	if from.ending > 0 && !f.prefixClosed {
		f.score += l.choice.pooled(node.ending, from.ending) + l.sum.at(node.passing) - l.sum.at(node.passing+from.ending)
	}
	node.passing += from.ending
	node.ending += from.ending
}

// poolEdge moves the walks that take an edge to a node, and to that node's edge on the same symbol, unless that is 0.
func (f *folding) poolEdge(node *cell, existing, taking int32) {
	l, choices := f.scoring.likelihood, f.choices(node)
	f.score += l.sum.at(choices) - l.sum.at(choices+taking)
	node.passing += taking
	if existing == 0 {
		return
	}
	edge := f.edit(existing)
	if edge.taking > 0 {
		f.score += f.scoring.overlap + l.choice.pooled(edge.taking, taking)
	}
	edge.taking += taking
}

func (f *folding) edit(index int32) *cell {
	f.work += workPerEdit
	f.log = append(f.log, undo{index, f.cells[index]})
	return &f.cells[index]
}

// A checkpoint is a state of the folding that rewind can restore.
type checkpoint struct{ log, red, score, wrong int }

func (f *folding) checkpoint() checkpoint {
	return checkpoint{len(f.log), len(f.red), f.score, f.wrong}
}

func (f *folding) rewind(to checkpoint) {
	for _, c := range slices.Backward(f.log[to.log:]) {
		f.cells[c.index] = c.old
	}
	f.log, f.red, f.score, f.wrong = f.log[:to.log], f.red[:to.red], to.score, to.wrong
}

// automaton returns the DFA as it stands, with the trees that are left.
func (f *folding) automaton(alphabet []string) *nfa.Automaton {
	nodes, number := []int32{0}, map[int32]int{0: 0}
	var final []int
	var transitions []nfa.Transition
	for from := 0; from < len(nodes); from++ {
		node := f.cells[nodes[from]]
		if node.accepting {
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
