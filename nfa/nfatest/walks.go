package nfatest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// RandomWalk returns the word of a walk from the initial state, with all
// transitions of a state equally likely. Every state must have one.
func RandomWalk(r *rand.Rand, a *nfa.Automaton, length int) nfa.Word {
	symbols, state := make([]string, length), 0
	for i := range symbols {
		leaving := slices.DeleteFunc(slices.Clone(a.Transitions), func(t nfa.Transition) bool { return t.From != state })
		taken := leaving[r.IntN(len(leaving))]
		symbols[i], state = taken.Symbol, taken.To
	}
	return nfa.NewWord(symbols...)
}

// RandomProtocol returns a DFA in which all states are final, and each allows half of the symbols.
func RandomProtocol(r *rand.Rand, alphabet string, states int) *nfa.Automaton {
	var final []int
	var transitions []nfa.Transition
	for state := range states {
		final = append(final, state)
		for i, symbol := range r.Perm(len(alphabet))[:len(alphabet)/2] {
			to := r.IntN(states)
			if i == 0 {
				to = (state + 1) % states // All states can be reached.
			}
			transitions = append(transitions, nfa.Transition{From: state, Symbol: alphabet[symbol : symbol+1], To: to})
		}
	}
	return nfa.New(states, nil, final, transitions)
}

// LongWords returns words of 20 to 29 symbols over a to d, equally many of each label.
func LongWords(r *rand.Rand, words int, isPositive func(text string) bool) nfa.Sample {
	var examples []nfa.Example
	for len(examples) < words {
		var text strings.Builder
		for range 20 + r.IntN(10) {
			text.WriteByte("abcd"[r.IntN(4)])
		}
		if positive := isPositive(text.String()); positive == (len(examples)%2 == 0) {
			examples = append(examples, nfa.Example{Word: Word(text.String()), Positive: positive})
		}
	}
	return nfa.NewSample(examples)
}
