package backtrack

import (
	"math/bits"
	"slices"
)

// An ordering says which variable to decide next. Think of each word as an
// equation: a sum with one product of variables for each path to a final state.
type ordering int

const (
	// deg takes variables by the number of equations that they occur in, and tries false first.
	deg ordering = iota
	// mmex takes the open positive word with the fewest paths left, and the
	// variable that is on most of them. It tries true first.
	mmex
	// mmcex does the same for negative words, and tries false first.
	mmcex
	orderings = 3
)

// manyPaths caps the counts of paths, so that their products stay finite.
const manyPaths = 1e150

// choose returns the variable to decide after depth others, and its first value.
func (w *worker) choose(depth int) (v variable, first bool) {
	if w.ordering == deg {
		if depth == 0 {
			w.static = w.byDegree()
		}
		return w.static[depth], false
	}
	positive := w.ordering == mmex
	w.countPaths()
	tightest, fewest := int32(-1), 0.0
	for i, end := range w.ends {
		if w.Examples[i].Positive != positive || !w.isOpen(end) {
			continue
		}
		paths := 0.0
		for final := w.final; final != 0; final &= final - 1 {
			paths += w.pathsTo(end)[bits.TrailingZeros16(uint16(final))]
		}
		if tightest < 0 || paths < fewest {
			tightest, fewest = end, paths
		}
	}
	uses := w.uses(tightest)
	return variable(slices.Index(uses, slices.Max(uses))), positive
}

// byDegree returns the variables by the number of equations that they occur in, highest first.
func (w *worker) byDegree() []variable {
	w.countPaths()
	variables := make([]variable, len(w.possible)*w.states)
	for i := range variables {
		variables[i] = variable(i)
	}
	degree := make([]int, len(variables))
	for i := 0; i < len(w.ends) && !w.stopped(); i++ {
		for v, uses := range w.uses(w.ends[i]) {
			if uses > 0 {
				degree[v]++
			}
		}
	}
	slices.SortStableFunc(variables, func(a, b variable) int { return degree[b] - degree[a] })
	return variables
}

func (w *worker) pathsTo(node int32) []float64 { return w.paths[int(node)*w.states:][:w.states] }

// countPaths counts the possible paths by which each prefix reaches each state.
func (w *worker) countPaths() {
	clear(w.paths)
	w.paths[0] = 1
	for i, node := range w.tree.Nodes[1:] {
		after := w.pathsTo(int32(i + 1))
		for from, paths := range w.pathsTo(node.Parent) {
			for to := w.possible[int(node.Symbol)*w.states+from]; to != 0 && paths > 0; to &= to - 1 {
				after[bits.TrailingZeros16(uint16(to))] += min(paths, manyPaths)
			}
		}
	}
}

// uses returns how often each undecided variable is on a possible path of a word to a final state.
func (w *worker) uses(end int32) []float64 {
	uses := make([]float64, len(w.possible)*w.states)
	var onwards [MaxStates]float64 // paths from each state, by the rest of the word
	for state := range w.states {
		if w.final.has(state) {
			onwards[state] = 1
		}
	}
	for ; end != 0; end = w.tree.Nodes[end].Parent {
		node := w.tree.Nodes[end]
		var before [MaxStates]float64
		for from, paths := range w.pathsTo(node.Parent) {
			row := int(node.Symbol)*w.states + from
			for targets := w.possible[row]; targets != 0; targets &= targets - 1 {
				to := bits.TrailingZeros16(uint16(targets))
				before[from] += min(onwards[to], manyPaths)
				if !w.certain[row].has(to) {
					uses[row*w.states+to] += paths * onwards[to]
				}
			}
		}
		onwards = before
	}
	return uses
}
