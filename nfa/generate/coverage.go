package generate

import (
	"slices"

	"nfa-lsp/nfa"
)

// A coverage holds what a sample must still show to be structurally complete
// for a DFA: every transition, every final state, and every other state in
// which a truncated word can end.
type coverage struct {
	dfa     *nfa.Automaton
	method  negativeMethod
	missing map[nfa.Transition]bool
}

// ending stands for a word's ending in a state, among transitions.
func ending(state int) nfa.Transition { return nfa.Transition{From: state} }

func newCoverage(dfa *nfa.Automaton, method negativeMethod) coverage {
	c := coverage{dfa: dfa, method: method, missing: map[nfa.Transition]bool{}}
	for _, state := range dfa.Final {
		c.missing[ending(state)] = true
	}
	for _, t := range dfa.Transitions {
		c.missing[t] = true
		if method == truncation && dfa.IsFinal(t.To) {
			c.missing[ending(t.From)] = true
		}
	}
	return c
}

func (c coverage) isComplete() bool { return len(c.missing) == 0 }

func (c coverage) lacks(t nfa.Transition) bool { return c.missing[t] }

// add removes from the missing parts those that an example shows. A negative word counts only if it is a prefix of a positive one.
func (c coverage) add(example nfa.Example) {
	if c.isComplete() || c.method != truncation && !example.Positive {
		return
	}
	for _, part := range c.partsOf(example.Word) {
		delete(c.missing, part)
	}
}

// needs reports whether a word shows something that is missing.
func (c coverage) needs(word nfa.Word) bool {
	return !c.isComplete() && slices.ContainsFunc(c.partsOf(word), c.lacks)
}

// partsOf returns the transitions and the ending of a word, or nothing if it has no path.
func (c coverage) partsOf(word nfa.Word) []nfa.Transition {
	var parts []nfa.Transition
	state := 0
	for symbol := range word.All() {
		moves := c.dfa.Moves(state, symbol)
		if len(moves) == 0 {
			return nil
		}
		parts, state = append(parts, moves[0]), moves[0].To
	}
	return append(parts, ending(state))
}

// isComplete reports whether the sample is structurally complete for the DFA.
func (b Benchmark) isComplete() bool {
	c := newCoverage(b.DFA, b.method)
	for _, example := range b.Sample.Examples {
		c.add(example)
	}
	return c.isComplete()
}
