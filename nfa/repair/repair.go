// Package repair looks for an automaton of a given size by local search: it
// reduces a larger or a nearly right automaton to that size, and flips
// transitions until all words fit. It proves nothing, but where it fails, the
// words that it came to look at are the ones that make the size hard.
package repair

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"nfa-lsp/nfa"
)

// These were tuned on generated samples; results change little within a factor of three.
const (
	firstWords   = 8       // tracked from the start
	moreWords    = 2       // tracked whenever all tracked words fit
	firstSteps   = 80      // of the shortest climb
	longerClimbs = 256     // times as long, if most words are needed
	reductions   = 2       // tried at a restart, for each state of the origin
	maxReduced   = 1 << 14 // transitions in all of those
	minTabu      = 2       // steps before a flip may be undone
	maxTabu      = 5       // It varies at random, which breaks cycles.
	randomOneIn  = 2000    // steps with no gain make a random flip
	dropOneIn    = 30      // steps take away a transition that no word needs
	draws        = 3       // of random flips, from which the best is made
	forgetAt     = 12      // weight added for each word, after which all weights are halved
)

// Feasible reports whether a search for this size has a table that is small enough.
func Feasible(s nfa.Sample, states int) bool {
	return states <= maxStates && states*len(s.Alphabet) <= maxRows
}

// A Search is for one size. It is deterministic, and can be paused and run again.
type Search struct {
	climber
	sample    nfa.Sample
	numbered  [][]int32
	errors    int
	isTracked []bool

	origin       []edge
	originStates int
	restarts     int
	stepsLeft    int
}

// New returns a search for an automaton of a [Feasible] size that gets at most
// errors words wrong. The words are the sample's [nfa.Sample.Numbered].
func New(s nfa.Sample, words [][]int32, states, errors, seed int) *Search {
	r := &Search{sample: s, numbered: words, errors: errors, isTracked: make([]bool, len(words)), originStates: 1}
	r.table = newTable(states, len(s.Alphabet))
	r.occurrences = make([][]occurrence, len(s.Alphabet)+1)
	r.gain, r.tabuUntil, r.listed = make([]int32, len(r.next)<<targetBits), make([]int, len(r.next)<<targetBits), make([]uint64, len(r.next))
	r.random = rand.New(rand.NewPCG(uint64(states), uint64(seed)))
	for i := range min(firstWords, len(words)) {
		r.track(i)
	}
	return r
}

// States returns the size that is sought.
func (r *Search) States() int { return r.states }

// Track makes the search look at these of the sample's examples too.
func (r *Search) Track(examples []nfa.Example) {
	for _, example := range examples {
		if i := r.sample.Index(example); i >= 0 && !r.isTracked[i] {
			r.track(i)
		}
	}
}

// NeedsMostWords reports whether the search has had to look at over half of the words. Then
// some words say little about others, and a larger automaton says little about a smaller one.
func (r *Search) NeedsMostWords() bool { return 2*len(r.words) > len(r.numbered) }

// Tracked returns the examples that the search has needed to look at.
func (r *Search) Tracked() []nfa.Example {
	examples := make([]nfa.Example, len(r.words))
	for i, t := range r.words {
		examples[i] = r.sample.Examples[t.example]
	}
	return examples
}

func (r *Search) track(example int) {
	symbols := slices.Concat(r.numbered[example], []int32{int32(len(r.sample.Alphabet))})
	t := &tracked{
		example: example, symbols: symbols, positive: r.sample.Examples[example].Positive, weight: 1,
		places: make([]place, len(symbols)+1),
	}
	r.isTracked[example], r.words = true, append(r.words, t)
	for i, symbol := range symbols {
		r.occurrences[symbol] = append(r.occurrences[symbol], occurrence{t, (*[2]place)(t.places[i:])})
	}
	r.evaluate(t)
}

// StartFrom makes the search go on from an automaton of any size, which need not fit.
func (r *Search) StartFrom(a *nfa.Automaton) {
	r.origin, r.originStates, r.stepsLeft = edgesOf(a, r.sample.Alphabet), a.States, 0
}

// Run searches for about the given work, in units of a few nanoseconds. It
// returns an automaton that fits all words, or nil, and the work done.
func (r *Search) Run(work int) (*nfa.Automaton, int) {
	for r.work = 0; r.work < work; r.stepsLeft-- {
		if r.stepsLeft <= 0 {
			r.restart()
		}
		if wrong := r.findWrong(); wrong > r.errors {
			r.step()
		} else if !r.trackMore(r.errors - wrong) {
			return r.automaton(r.sample.Alphabet), r.work
		}
	}
	return nil, r.work
}

// trackMore tracks the shortest wrong words, and reports whether there are more than allowed.
func (r *Search) trackMore(allowed int) bool {
	found := 0
	for i, word := range r.numbered {
		r.work += len(word) / 2
		if !r.isTracked[i] && r.accepts(word) != r.sample.Examples[i].Positive {
			r.track(i)
			found++
			if found == allowed+moreWords {
				break
			}
		}
	}
	return found > allowed
}

// restart begins anew from the best of some ways to reduce the origin.
func (r *Search) restart() {
	fewest, tries := len(r.words)+1, 1
	if r.originStates > r.states {
		tries = min(reductions*r.originStates, 1+maxReduced/(1+len(r.origin)))
	}
	for range tries {
		reduced, wrong := r.reduce(), 0
		for _, t := range r.words {
			if reduced.accepts(r.numbered[t.example]) != t.positive {
				wrong++
			}
			r.work += len(t.symbols) / 2
		}
		if wrong < fewest {
			r.table, fewest = reduced, wrong
		}
	}
	for _, t := range r.words {
		r.credit(t, 1-t.weight)
		t.weight = 1
		r.evaluate(t)
	}
	// Mostly short climbs, and ever longer ones now and then.
	r.restarts++
	r.stepsLeft = firstSteps << bits.TrailingZeros(uint(r.restarts))
	if r.NeedsMostWords() {
		r.stepsLeft *= longerClimbs
	}
}

// reduce returns the origin with random states merged into others, or dropped, until it has the size.
func (r *Search) reduce() table {
	const dropped = -1
	number := make([]int, r.originStates)
	for i := range number {
		number[i] = i
		if i >= r.states {
			number[i] = r.random.IntN(r.states+1) + dropped
		}
	}
	if others := number[1:]; r.originStates > r.states {
		r.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	}
	t := newTable(r.states, len(r.sample.Alphabet))
	for _, e := range r.origin {
		if from, to := number[e.from], number[e.to]; from != dropped && to != dropped {
			t.add(from, e.symbol, to)
		}
	}
	r.work += 2*len(r.origin) + len(t.next)
	return t
}
