package merge

import (
	"math"
	"sync"
)

// A Scoring is a way to rank merges. Neither is better on all samples.
type Scoring struct {
	label   int // for two equal labels that meet
	overlap int // for two edges of positive words that meet
	state   int // against each state
	// likelihood counts against a merge how much less likely it makes the
	// positive words, taken as random walks. Wrong merges mix unlike states.
	likelihood bool
}

// nat is the score for a factor of e in likelihood.
const nat = 16

var (
	// Evidence counts the labels that agree. It aims straight at few states.
	Evidence = Scoring{label: 1}
	// Likelihood aims at the automaton that the words were drawn from. It finds
	// the way where the words are long and their labels say little.
	Likelihood = Scoring{label: 4 * nat, overlap: 3 * nat / 2, state: 30 * nat, likelihood: true}
)

// pooled returns what the sum of n·ln n grows by when two counts become one.
// The change in log-likelihood of a merge is that for the ways out of a state,
// less that for the state itself.
func pooled(a, b int32) int {
	if a == 0 || b == 0 {
		return 0
	}
	table := smallTerms()
	if int(a+b) < len(table) {
		return table[a+b] - table[a] - table[b]
	}
	return term(a+b) - term(a) - term(b)
}

func term(n int32) int { return int(math.Round(nat * float64(n) * math.Log(float64(n)))) }

var smallTerms = sync.OnceValue(func() (table *[2048]int) {
	table = new([2048]int)
	for n := 1; n < len(table); n++ {
		table[n] = term(int32(n))
	}
	return table
})
