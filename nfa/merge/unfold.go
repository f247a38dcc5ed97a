package merge

import (
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
)

// A prefixTree holds a sample's words, counted in one way, with or without prefix closure. It never changes.
type prefixTree struct {
	cells        []cell
	counting     mdl.Counting
	prefixClosed bool
	wrong        int // the number of words that are wrong before any merge
}

func newPrefixTree(s nfa.Sample, words [][]int32, counts []int, counting mdl.Counting, prefixClosed bool) *prefixTree {
	if counting == mdl.EachWord {
		counts = nil
	}
	t := &prefixTree{newFolding(s.Examples, words, counts, false).cells, counting, prefixClosed, len(s.Conflicts())}
	t.cells[0].red = false
	for i := range t.cells {
		if c := &t.cells[i]; prefixClosed && c.passing > 0 {
			c.accepting = true
			t.wrong += int(c.rejecting)
		}
	}
	return t
}

// A pendingEdge is an edge of the prefix tree that leaves a red state on a symbol for which the state has no transition.
type pendingEdge struct{ state, edge int32 }

// An unfolder makes a folding from a part of a DFA, so that merging can go on from there. The DFA's
// states are red, and where a word lacks a transition, the rest of it is in a tree below a blue edge.
type unfolder struct {
	symbols    int
	folding    *folding
	firstState int32   // The cells of the DFA's states follow those of the tree.
	edges      []int32 // by state and symbol: the edge's cell, or 0
	pending    []pendingEdge
}

// unfold resets the folding to a tree's words on some of a DFA's edges. It
// reports false if those make too many words wrong.
func (u *unfolder) unfold(tree *prefixTree, states int, edges []mdl.Edge) bool {
	f := u.folding
	f.cells, f.red, f.log = append(f.cells[:0], tree.cells...), f.red[:0], f.log[:0]
	f.prefixClosed, f.wrong, u.firstState = tree.prefixClosed, tree.wrong, int32(len(tree.cells))
	for range states {
		f.red = append(f.red, int32(len(f.cells)))
		f.cells = append(f.cells, cell{red: true})
	}
	u.edges = slices.Grow(u.edges[:0], states*u.symbols)[:states*u.symbols]
	clear(u.edges)
	firstEdge := len(f.cells)
	for _, e := range edges {
		*u.edge(f.red[e.From], e.Symbol) = int32(len(f.cells))
		f.cells = append(f.cells, cell{symbol: e.Symbol, target: f.red[e.To]})
	}
	f.work += len(f.cells)/cellsCopiedPerWork + len(u.edges)/entriesClearedPerWork

	u.pending = u.pending[:0]
	if !u.addWords(f.red[0], 0) || !u.attachPending() {
		return false
	}
	// The edges that most words take come first in their states' lists.
	for i, e := range edges {
		f.link(f.red[e.From], int32(firstEdge+i))
	}
	f.red = slices.DeleteFunc(f.red, func(state int32) bool { return f.cells[state].first == 0 && f.cells[state].words == 0 })
	f.log, f.score = f.log[:0], 0
	return true
}

func (u *unfolder) edge(state, symbol int32) *int32 {
	return &u.edges[int(state-u.firstState)*u.symbols+int(symbol)]
}

// addWords adds the words of a node of the tree to a red state, and so on as far as there are edges.
func (u *unfolder) addWords(state, node int32) bool {
	cells := u.folding.cells
	from, into := &cells[node], &cells[state]
	if !u.folding.scoreLabels(into, from) {
		return false
	}
	into.addLabels(from)
	into.passing += from.passing
	into.ending += from.ending
	u.folding.work++
	for child := from.first; child != 0; child = cells[child].sibling {
		edge := *u.edge(state, cells[child].symbol)
		if edge == 0 {
			u.pending = append(u.pending, pendingEdge{state, child})
			continue
		}
		cells[edge].taking += cells[child].taking
		if !u.addWords(cells[edge].target, child) {
			return false
		}
	}
	return true
}

// attachPending makes the pending edges blue. The trees of those with the same state and symbol are merged into one.
func (u *unfolder) attachPending() bool {
	f := u.folding
	for _, p := range u.pending {
		existing := u.edge(p.state, f.cells[p.edge].symbol)
		if *existing == 0 {
			*existing = p.edge
			f.link(p.state, p.edge)
			continue
		}
		f.cells[*existing].taking += f.cells[p.edge].taking
		if !f.fold(*existing, p.edge) {
			return false
		}
		f.log = f.log[:0]
	}
	return true
}

// link puts an edge first in a state's list. This cannot be undone.
func (f *folding) link(state, edge int32) {
	f.cells[edge].sibling, f.cells[state].first = f.cells[state].first, edge
}

// tally returns the part of a finished folding that positive words use.
func (f *folding) tally() (t mdl.Tally) {
	t.Wrong = f.wrong
	nodes, number := []int32{f.red[0]}, map[int32]int32{f.red[0]: 0}
	for from := 0; from < len(nodes); from++ {
		node := &f.cells[nodes[from]]
		t.Endings = append(t.Endings, mdl.Ending{Final: node.accepting, Count: int(node.ending)})
		for edge := node.first; edge != 0; edge = f.cells[edge].sibling {
			e := &f.cells[edge]
			if e.taking == 0 {
				continue
			}
			to, seen := number[e.target]
			if !seen {
				to = int32(len(nodes))
				number[e.target] = to
				nodes = append(nodes, e.target)
			}
			t.Edges = append(t.Edges, mdl.Edge{From: int32(from), Symbol: e.symbol, To: to, Count: int(e.taking)})
		}
	}
	f.work += workPerTalliedEdge * len(t.Edges)
	return t
}
