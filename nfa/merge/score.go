package merge

import (
	"math"
	"sync"
)

// A Scoring is a way to rank merges. None is better on all samples.
type Scoring struct {
	label   int // the gain for two equal labels that are merged
	overlap int // the gain for two edges of positive words that are merged
	state   int // the cost of each state
	wrong   int // the cost of each word that becomes wrong
	// likelihood, if set, charges a merge for how much less likely it makes the positive
	// words as random walks. A wrong merge mixes states whose walks go on differently.
	likelihood *likelihood
}

var (
	// Evidence counts the labels that agree. It aims directly at few states.
	Evidence = Scoring{label: 1}
	// Likelihood aims at the automaton that the words were drawn from. It does
	// better where the words are long and their labels say little.
	Likelihood = Scoring{label: 4 * nat, overlap: 3 * nat / 2, state: 30 * nat, likelihood: &likelihood{}}
)

// nat is the score for a factor of e in likelihood.
const nat = 16

// A likelihood gives the log-likelihood of the walks through a state as a
// term for the count of each choice there, less a term for the sum of those counts.
type likelihood struct {
	// The counts have a symmetric Dirichlet prior, with a weight for each choice
	// and a total. Without weights, the likelihood is the maximum one.
	weight, total float64
	largest       int // of the counts that are worth a place in the tables

	once        sync.Once
	choice, sum terms
}

// Limits of the tables of terms.
const (
	minTerms = 1 << 11
	maxTerms = 1 << 16
)

// fill makes the tables when they are first needed.
func (l *likelihood) fill() {
	l.once.Do(func() {
		size := min(max(l.largest+1, minTerms), maxTerms)
		if l.weight == 0 {
			l.choice = newTerms(size, func(n float64) float64 { return n * math.Log(n) })
			l.sum = l.choice
			return
		}
		l.choice, l.sum = newTerms(size, logRising(l.weight)), newTerms(size, logRising(l.total))
	})
}

// logRising returns the logarithm of x·(x+1)···(x+n-1) as a function of n.
func logRising(x float64) func(n float64) float64 {
	lower, _ := math.Lgamma(x)
	return func(n float64) float64 {
		upper, _ := math.Lgamma(x + n)
		return upper - lower
	}
}

// terms is a function of a count, with a table for the smaller ones.
type terms struct {
	table    []int32
	function func(n float64) float64
}

func newTerms(size int, function func(n float64) float64) terms {
	t := terms{table: make([]int32, size), function: function}
	for n := 1; n < size; n++ {
		t.table[n] = int32(t.compute(int32(n)))
	}
	return t
}

func (t *terms) at(n int32) int {
	if int(n) < len(t.table) {
		return int(t.table[n])
	}
	return t.compute(n)
}

//go:noinline
func (t *terms) compute(n int32) int { return int(math.Round(nat * t.function(float64(n)))) }

// pooled returns what the terms grow by when two counts become one.
func (t *terms) pooled(a, b int32) int { return t.at(a+b) - t.at(a) - t.at(b) }
