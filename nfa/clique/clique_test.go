package clique_test

import (
	"testing"

	"nfa-lsp/nfa/clique"
	"nfa-lsp/nfa/nfatest"
)

func TestLargestAgreesWithBruteForce(t *testing.T) {
	const n, apart = 10, 13 // The vertices lie apart, in several words of a bit set.
	for seed := range 100 {
		r, g := nfatest.Rand(seed), clique.New(n*apart)
		edges := map[[2]int]bool{}
		for range seed {
			if u, v := r.IntN(n)*apart, r.IntN(n)*apart; u != v {
				g.Connect(u, v)
				edges[[2]int{u, v}], edges[[2]int{v, u}] = true, true
			}
		}
		isClique := func(vertices []int) bool {
			for i, u := range vertices {
				for _, v := range vertices[:i] {
					if !edges[[2]int{u, v}] {
						return false
					}
				}
			}
			return true
		}
		largest, withFirst := 0, 0
		for set := range 1 << n {
			var vertices []int
			for v := range n {
				if set>>v&1 != 0 {
					vertices = append(vertices, v*apart)
				}
			}
			if isClique(vertices) {
				largest, withFirst = max(largest, len(vertices)), max(withFirst, set&1*len(vertices))
			}
		}
		found, anchored := g.Largest(1e6), g.LargestWith(0, 1e6)
		if len(found) != largest || len(anchored) != withFirst || anchored[0] != 0 || !isClique(found) || !isClique(anchored) {
			t.Fatalf("seed %d: %v and %v, want %d and %d vertices", seed, found, anchored, largest, withFirst)
		}
	}
}
