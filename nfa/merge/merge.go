// Package merge finds small automata that fit a sample by merging states. It
// proves nothing: its automata are upper bounds.
package merge

import (
	"context"
	"math"
	"slices"

	"nfa-lsp/nfa"
)

// Sizes of a sample, in symbols.
const (
	// Only the shortest words, up to firstSymbols, are merged at first. They usually determine the automaton.
	firstSymbols = 30_000
	// Merging more than maxSymbols would take much memory, and is given up.
	maxSymbols = 2_000_000
	// A tree for more than maxTreeSymbols would be no use, and slow to check.
	maxTreeSymbols = 200_000
)

// A Merger merges the prefixes of a sample's words, or their suffixes. Some
// languages have a far smaller DFA when they are read backwards.
type Merger struct {
	sample         nfa.Sample
	words          [][]int32
	backward       bool
	count, symbols int // of the examples that are merged
}

// New returns a merger for a sample and its [nfa.Sample.Numbered] words. Of a
// word with both labels, the positive one counts.
func New(s nfa.Sample, words [][]int32, backward bool) *Merger {
	m := &Merger{sample: s, words: words, backward: backward}
	m.addWords(firstSymbols)
	return m
}

// addWords adds the next shortest words to those that are merged, up to a total number of symbols.
func (m *Merger) addWords(symbols int) {
	for ; m.count < len(m.words) && m.symbols < symbols; m.count++ {
		m.symbols += len(m.words[m.count])
	}
}

// Merge returns an automaton that fits, and the work that it took, in units of
// a few nanoseconds. A wider beam tends to find a smaller one. It gives up, with
// nil, once the DFA that it builds has limit states, on too large a sample, or when ctx ends.
func (m *Merger) Merge(ctx context.Context, scoring Scoring, width, limit int) (a *nfa.Automaton, work int) {
	for m.symbols <= maxSymbols {
		f := newFolding(m.sample.Examples[:m.count], m.words[:m.count], nil, m.backward)
		f.setScoring(scoring)
		b := beam{folding: f, objective: &fewestStates{f, limit}}
		found := b.search(ctx, width)
		work += f.work
		if !found {
			return nil, work
		}
		a = f.automaton(m.sample.Alphabet)
		if m.backward {
			a = reverse(a)
		}
		if a.FirstMisclassified(nfa.Sample{Examples: m.sample.Examples[m.count:]}, 1) == nil {
			return a, work
		}
		const growth = 4
		m.addWords(growth * m.symbols)
	}
	return nil, work
}

// fewestStates is the objective of a DFA with fewer states than a limit.
type fewestStates struct {
	folding *folding
	limit   int
}

func (g *fewestStates) moves(moves []move) []move {
	blue := g.folding.heaviestBlue(false)
	if blue == 0 {
		return moves
	}
	for _, state := range g.folding.red {
		moves = append(moves, move{blue: blue, state: state})
	}
	return append(moves, move{blue: blue, state: promote})
}

func (g *fewestStates) stateLimit() int { return g.limit }

func (g *fewestStates) finish() bool {
	better := len(g.folding.red) < g.limit
	g.limit = min(g.limit, len(g.folding.red))
	return better
}

// DFA returns a deterministic automaton, not always complete, that fits a
// sample. If merging gives up, it is the tree of the positive words, or nil
// if that is too large.
func DFA(ctx context.Context, s nfa.Sample) *nfa.Automaton {
	if a, _ := New(s, s.Numbered(), false).Merge(ctx, Evidence, 1, math.MaxInt); a != nil {
		return a
	}
	return Tree(s)
}

// Tree returns the automaton that accepts just the positive words, with a state for each prefix, or nil if that is too large.
func Tree(s nfa.Sample) *nfa.Automaton {
	s.Examples = slices.DeleteFunc(slices.Clone(s.Examples), func(e nfa.Example) bool { return !e.Positive })
	if s.Length() >= maxTreeSymbols {
		return nil
	}
	return newFolding(s.Examples, s.Numbered(), nil, false).automaton(s.Alphabet)
}

// reverse returns an automaton for the reversed words. State 0 stands in for
// all the final states, unless there is only one.
func reverse(a *nfa.Automaton) *nfa.Automaton {
	number := func(state int) int {
		if len(a.Final) == 1 && state == a.Final[0] {
			return 0
		}
		return state + 1
	}
	final := []int{number(0)}
	if a.IsFinal(0) {
		final = append(final, 0)
	}
	var transitions []nfa.Transition
	for _, t := range a.Transitions {
		transitions = append(transitions, nfa.Transition{From: number(t.To), Symbol: t.Symbol, To: number(t.From)})
		if a.IsFinal(t.To) {
			transitions = append(transitions, nfa.Transition{From: 0, Symbol: t.Symbol, To: number(t.From)})
		}
	}
	return nfa.New(a.States+1, a.Alphabet, final, transitions).Reachable()
}
