// Package anneal looks for a small DFA from below: it starts with one state,
// and adds states and redirects transitions at random, by simulated annealing.
// It needs no short words, as merging does, since it goes by the statistics of
// whole runs. It proves nothing.
package anneal

import (
	"math/rand/v2"

	"nfa-lsp/nfa"
)

// maxStates is the size of the largest DFA that a search can find.
const maxStates = 32

// These were set on long words of subregular languages. Energies are in nats.
const (
	// A phase ends after patience changes that together gain less than minGain.
	patience = 1000
	minGain  = 3
	// maxSymbols of the words are looked at.
	maxSymbols = 40_000
)

// A phase says what the energy is made of.
type phase struct {
	// walks adds how badly the states predict the next symbol, in the words of
	// each label. A state that only tells what has just been read pays off by
	// this long before it helps with a label.
	walks                  bool
	stateCost, temperature float64
	states                 int // at most
}

// The phases of a climb. The second gives up the states that do not help with
// the labels. If few words are then wrong, the third spends states on those.
var (
	growing  = phase{walks: true, stateCost: 20, temperature: 3, states: 20}
	settling = phase{stateCost: 6, temperature: 3, states: 20}
	fitting  = phase{stateCost: 1, temperature: 0.5, states: maxStates}
)

// fewWrong is the share of wrong words up to which a climb enters its third phase.
const fewWrong = 0.05

// Feasible reports whether a search is possible: the sample has both labels and few enough symbols.
func Feasible(s nfa.Sample) bool {
	positives := len(s.Words(true))
	return 0 < positives && positives < len(s.Examples) && 0 < len(s.Alphabet) && len(s.Alphabet)*maxStates <= maxCells
}

// A Search is deterministic, and can be run in steps.
type Search struct {
	alphabet []string
	errors   int
	random   *rand.Rand
	meter    *meter

	phase    phase
	dfa      table
	current  reading
	lowest   float64 // the energy at the last gain
	triesAgo int     // since then

	// guessed is how many words one state gets wrong, and fewestWrong how many the best DFA so far does.
	guessed, fewestWrong int
}

// New returns a search for a DFA that gets at most errors words wrong. The
// sample must be [Feasible], and the words are its [nfa.Sample.Numbered].
func New(s nfa.Sample, words [][]int32, errors, seed int) *Search {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	search := &Search{alphabet: s.Alphabet, errors: errors, random: random, meter: newMeter(s, words, random)}
	search.restart()
	search.guessed, search.fewestWrong = search.current.wrong, search.current.wrong
	return search
}

// Progress returns the share, from 0 to 1, of the errors of mere guessing that some small DFA has avoided.
func (s *Search) Progress() float64 { return 1 - float64(s.fewestWrong)/float64(max(s.guessed, 1)) }

// Run searches for about the given work, in units of a few nanoseconds, and
// returns the work done. It also returns a DFA if it has found one that fits the
// words that it looks at. Of a large sample those are not all, so the caller must check.
func (s *Search) Run(work int) (a *nfa.Automaton, done int) {
	for s.meter.work = 0; s.meter.work < work; {
		switch {
		case s.current.wrong <= s.errors:
			a = s.automaton()
			s.restart()
			return a, s.meter.work
		case s.triesAgo < patience:
			s.tryChange()
		case s.phase == growing:
			s.begin(settling)
		case s.phase == settling && float64(s.current.wrong) <= fewWrong*float64(len(s.meter.words)):
			s.begin(fitting)
		default:
			s.restart()
		}
	}
	return nil, s.meter.work
}

func (s *Search) restart() {
	s.dfa = newTable(len(s.alphabet))
	s.begin(growing)
}

func (s *Search) begin(p phase) {
	s.phase = p
	s.current = s.meter.read(s.dfa, p)
	s.lowest, s.triesAgo = s.current.energy(), 0
}

func (s *Search) tryChange() {
	s.triesAgo++
	changed := s.dfa.changed(s.current.used, s.phase.states, s.random)
	s.meter.work += len(changed.next)
	if changed.equal(s.dfa) {
		return
	}
	next, ok := s.meter.readIfBelow(changed, s.phase, &s.current, s.phase.temperature*s.random.ExpFloat64())
	if !ok {
		return
	}
	s.dfa, s.current = changed, next
	s.fewestWrong = min(s.fewestWrong, next.wrong)
	if next.energy() < s.lowest-minGain {
		s.lowest, s.triesAgo = next.energy(), 0
	}
}

// automaton returns the DFA, in which a state is final if most words that end there are positive.
func (s *Search) automaton() *nfa.Automaton {
	var final []int
	var transitions []nfa.Transition
	for state := range maxStates {
		if s.current.final.has(state) {
			final = append(final, state)
		}
		for symbol, target := range s.dfa.row(state) {
			transitions = append(transitions, nfa.Transition{From: state, Symbol: s.alphabet[symbol], To: s.dfa.state(target)})
		}
	}
	return nfa.New(maxStates, s.alphabet, final, transitions).Reachable()
}
