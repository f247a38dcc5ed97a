// Package clique finds large sets of pairwise connected vertices.
package clique

import (
	"math/bits"
	"slices"
)

// A Graph is undirected, with the vertices 0 to n-1. It takes n²/8 bytes.
type Graph struct{ neighbours []set }

// New returns a graph with n vertices, at least one, and no edges.
func New(n int) *Graph {
	words := (n + 63) / 64
	return &Graph{slices.Collect(slices.Chunk(make(set, n*words), words))}
}

// Connect adds an edge between two different vertices.
func (g *Graph) Connect(u, v int) {
	g.neighbours[u].add(v)
	g.neighbours[v].add(u)
}

// Largest returns the largest clique that it finds in about the given number
// of steps, which take a nanosecond or two each.
func (g *Graph) Largest(steps int) []int {
	all := make(set, len(g.neighbours[0]))
	for v := range g.neighbours {
		all.add(v)
	}
	s := search{Graph: g, steps: steps}
	s.grow(all)
	return s.best
}

// LargestWith is Largest among the cliques that hold a vertex, which comes first.
func (g *Graph) LargestWith(v, steps int) []int {
	s := search{Graph: g, steps: steps, current: []int{v}}
	s.grow(slices.Clone(g.neighbours[v]))
	return s.best
}

// Exchange returns a clique of the same size and first vertex, in which each
// other vertex has given way to the one with the highest score that can take its place.
func (g *Graph) Exchange(clique []int, score func(vertex int) int) []int {
	clique = slices.Clone(clique)
	for i := 1; i < len(clique); i++ {
		candidates := slices.Clone(g.neighbours[clique[0]])
		for _, other := range slices.Concat(clique[1:i], clique[i+1:]) {
			candidates.intersect(g.neighbours[other])
		}
		for v := candidates.first(); v >= 0; v = candidates.first() {
			candidates.remove(v)
			if score(v) > score(clique[i]) {
				clique[i] = v
			}
		}
	}
	return clique
}

// A search is branch and bound: a clique has at most one vertex of each colour.
type search struct {
	*Graph
	steps         int
	current, best []int
}

func (s *search) grow(candidates set) {
	if len(s.current) > len(s.best) {
		s.best = slices.Clone(s.current)
	}
	for _, c := range slices.Backward(s.colour(candidates)) {
		if len(s.current)+c.colour <= len(s.best) {
			return
		}
		// Out of steps, it still finishes a clique that is the best so far.
		if s.steps < 0 && len(s.current) < len(s.best) {
			return
		}
		common := slices.Clone(candidates)
		common.intersect(s.neighbours[c.vertex])
		s.current = append(s.current, c.vertex)
		s.grow(common)
		s.current = s.current[:len(s.current)-1]
		candidates.remove(c.vertex)
	}
}

type coloured struct{ vertex, colour int }

// colour colours greedily, and returns by rising colour the vertices that could beat the best clique.
func (s *search) colour(candidates set) (promising []coloured) {
	left, free := slices.Clone(candidates), slices.Clone(candidates)
	for colour := 1; left.first() >= 0; colour++ {
		copy(free, left)
		for v := free.first(); v >= 0; v = free.first() {
			s.steps -= len(free)
			left.remove(v)
			free.remove(v)
			for i, word := range s.neighbours[v] {
				free[i] &^= word
			}
			if len(s.current)+colour > len(s.best) {
				promising = append(promising, coloured{v, colour})
			}
		}
	}
	return promising
}

type set []uint64

func (s set) add(v int)    { s[v/64] |= 1 << (v % 64) }
func (s set) remove(v int) { s[v/64] &^= 1 << (v % 64) }

func (s set) intersect(other set) {
	for i, word := range other {
		s[i] &= word
	}
}

func (s set) first() int {
	for i, word := range s {
		if word != 0 {
			return i*64 + bits.TrailingZeros64(word)
		}
	}
	return -1
}
