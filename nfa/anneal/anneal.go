// Package anneal looks for a small DFA by simulated annealing. It starts with
// one state, and adds states and redirects transitions at random. Unlike state
// merging it needs no short words, since it uses the statistics of whole runs.
// It proves nothing: its automata are upper bounds.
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
	// Of a larger sample, only random words with about maxSymbols symbols in all are used.
	maxSymbols = 40_000
)

// A phase says what the energy is made of.
type phase struct {
	// walks adds how badly the states predict the next symbol, in the words of
	// each label. This rewards a state that only remembers what has just been read,
	// long before that state helps to get a label right.
	walks                  bool
	stateCost, temperature float64
	states                 int // at most
}

// The phases that follow each restart. The first adds states. The second drops the states that do not help with
// the labels. If few words are then wrong, the third adds states to get those right.
var (
	growing = phase{walks: true, stateCost: 20, temperature: 3, states: 20}
	pruning = phase{stateCost: 6, temperature: 3, states: 20}
	fitting = phase{stateCost: 1, temperature: 0.5, states: maxStates}
)

// fewWrong is the share of wrong words up to which the search enters its third phase.
const fewWrong = 0.05

// Feasible reports whether a search is possible: the sample has both labels and few enough symbols.
func Feasible(s nfa.Sample) bool {
	positives := len(s.Words(true))
	return 0 < positives && positives < len(s.Examples) && 0 < len(s.Alphabet) && len(s.Alphabet)*maxStates <= maxCells
}

// A Search is deterministic, and can be run in steps.
type Search struct {
	alphabet  []string
	errors    int
	random    *rand.Rand
	evaluator *evaluator

	phase          phase
	dfa            table
	current        evaluation
	lowest         float64 // the energy at the last gain
	triesSinceGain int

	// baselineWrong is how many words one state gets wrong, and fewestWrong how many the best DFA so far does.
	baselineWrong, fewestWrong int
}

// New returns a search for a DFA that gets at most errors words wrong. The
// sample must be [Feasible], and the words are its [nfa.Sample.Numbered].
func New(s nfa.Sample, words [][]int32, errors, seed int) *Search {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	search := &Search{alphabet: s.Alphabet, errors: errors, random: random, evaluator: newEvaluator(s, words, random)}
	search.restart()
	search.baselineWrong, search.fewestWrong = search.current.wrong, search.current.wrong
	return search
}

// Progress returns the share, from 0 to 1, of the errors of a DFA with one state that some small DFA has avoided.
func (s *Search) Progress() float64 {
	return 1 - float64(s.fewestWrong)/float64(max(s.baselineWrong, 1))
}

// Run searches for about the given work, in units of a few nanoseconds, and
// returns the work done. It also returns a DFA if it has found one that fits the
// words that it looks at. Of a large sample those are not all, so the caller must check.
func (s *Search) Run(work int) (a *nfa.Automaton, done int) {
	s.evaluator.work = 0
	for s.evaluator.work < work {
		switch {
		case s.current.wrong <= s.errors:
			a = s.automaton()
			s.restart()
			return a, s.evaluator.work
		case s.triesSinceGain < patience:
			s.tryChange()
		case s.phase == growing:
			s.begin(pruning)
		case s.phase == pruning && float64(s.current.wrong) <= fewWrong*float64(len(s.evaluator.words)):
			s.begin(fitting)
		default:
			s.restart()
		}
	}
	return nil, s.evaluator.work
}

func (s *Search) restart() {
	s.dfa = newTable(len(s.alphabet))
	s.begin(growing)
}

func (s *Search) begin(p phase) {
	s.phase = p
	s.current = s.evaluator.evaluate(s.dfa, p)
	s.lowest, s.triesSinceGain = s.current.energy(), 0
}

func (s *Search) tryChange() {
	s.triesSinceGain++
	changed := s.dfa.changed(s.current.used, s.phase.states, s.random)
	s.evaluator.work += len(changed.next)
	if changed.equal(s.dfa) {
		return
	}
	next, ok := s.evaluator.evaluateIfBelow(changed, s.phase, &s.current, s.phase.temperature*s.random.ExpFloat64())
	if !ok {
		return
	}
	s.dfa, s.current = changed, next
	s.fewestWrong = min(s.fewestWrong, next.wrong)
	if next.energy() < s.lowest-minGain {
		s.lowest, s.triesSinceGain = next.energy(), 0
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
