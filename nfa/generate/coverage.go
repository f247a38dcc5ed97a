package generate

import (
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// A coverage holds what a sample must still show to be structurally complete
// for a DFA: every transition, every final state, and every other state in
// which a truncated word can end.
type coverage struct {
	dfa    *nfa.Automaton
	method negativeMethod
	// firsts has, by state, the index of its first transition, and then the number of all.
	firsts []int
	// isMissing is by part: first the transitions, and then the ending in each state.
	isMissing []bool
	missing   int
}

func newCoverage(dfa *nfa.Automaton, method negativeMethod) *coverage {
	c := &coverage{dfa: dfa, method: method, firsts: make([]int, dfa.States+1), isMissing: make([]bool, len(dfa.Transitions)+dfa.States)}
	for state := range dfa.States {
		c.firsts[state+1] = c.firsts[state] + len(dfa.Leaving(state))
	}
	for _, state := range dfa.Final {
		c.setMissing(c.ending(state), true)
	}
	for i, t := range dfa.Transitions {
		c.setMissing(i, true)
		if method == truncation && dfa.IsFinal(t.To) {
			c.setMissing(c.ending(t.From), true)
		}
	}
	return c
}

func (c *coverage) setMissing(part int, isMissing bool) {
	switch {
	case isMissing && !c.isMissing[part]:
		c.missing++
	case !isMissing && c.isMissing[part]:
		c.missing--
	}
	c.isMissing[part] = isMissing
}

// leaving is [nfa.Automaton.Leaving] without a search.
func (c *coverage) leaving(state int) []nfa.Transition {
	return c.dfa.Transitions[c.firsts[state]:c.firsts[state+1]]
}

// ending returns the part for a word's ending in a state.
func (c *coverage) ending(state int) int { return len(c.dfa.Transitions) + state }

// transition returns the part for a step from a state, if the DFA has that step.
func (c *coverage) transition(from int, symbol string) (part int, found bool) {
	i, found := slices.BinarySearchFunc(c.leaving(from), symbol, func(t nfa.Transition, symbol string) int { return strings.Compare(t.Symbol, symbol) })
	return c.firsts[from] + i, found
}

func (c *coverage) isComplete() bool { return c.missing == 0 }

func (c *coverage) lacks(t nfa.Transition) bool {
	part, _ := c.transition(t.From, t.Symbol)
	return c.isMissing[part]
}

// add removes from the missing parts those that an example shows. A negative word counts only if it is a prefix of a positive one.
func (c *coverage) add(example nfa.Example) {
	if c.isComplete() || c.method != truncation && !example.Positive {
		return
	}
	for _, part := range c.missingIn(example.Word) {
		c.setMissing(part, false)
	}
}

// needs reports whether a word shows something that is missing.
func (c *coverage) needs(word nfa.Word) bool { return !c.isComplete() && len(c.missingIn(word)) > 0 }

// missingIn returns the missing ones among the transitions and the ending of a word, or nothing if it has no path.
func (c *coverage) missingIn(word nfa.Word) (parts []int) {
	state := 0
	for symbol := range word.All() {
		part, found := c.transition(state, symbol)
		if !found {
			return nil
		}
		if c.isMissing[part] {
			parts = append(parts, part)
		}
		state = c.dfa.Transitions[part].To
	}
	if c.isMissing[c.ending(state)] {
		parts = append(parts, c.ending(state))
	}
	return parts
}

// isComplete reports whether the sample is structurally complete for the DFA.
func (b Benchmark) isComplete() bool {
	c := newCoverage(b.DFA, b.method)
	for _, example := range b.Sample.Examples {
		c.add(example)
	}
	return c.isComplete()
}
