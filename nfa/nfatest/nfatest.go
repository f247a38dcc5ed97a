// Package nfatest gives tests seeded samples and a brute-force oracle that
// shares no logic with any learner.
package nfatest

import (
	"math/rand/v2"
	"strings"

	"nfa-lsp/nfa"
)

// Word returns the word whose symbols are the characters of the text.
func Word(text string) nfa.Word { return nfa.NewWord(strings.Split(text, "")...) }

// Sample reads blank-separated examples, such as "+ab -a +". A mark alone is the empty word.
func Sample(text string) nfa.Sample {
	var examples []nfa.Example
	for field := range strings.FieldsSeq(text) {
		examples = append(examples, nfa.Example{Word: Word(field[1:]), Positive: field[0] == '+'})
	}
	return nfa.NewSample(examples)
}

// Rand returns a seeded source of randomness.
func Rand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// RandomWord returns a word of at most maxLength characters of the alphabet.
func RandomWord(r *rand.Rand, alphabet string, maxLength int) nfa.Word {
	symbols := make([]string, r.IntN(maxLength+1))
	for i := range symbols {
		symbols[i] = string(alphabet[r.IntN(len(alphabet))])
	}
	return nfa.NewWord(symbols...)
}

// RandomSample returns up to the given number of words with random labels and no conflict.
func RandomSample(r *rand.Rand, alphabet string, words, maxLength int) nfa.Sample {
	labels := map[nfa.Word]bool{}
	for range words {
		labels[RandomWord(r, alphabet, maxLength)] = r.IntN(2) == 0
	}
	var examples []nfa.Example
	for word, positive := range labels {
		examples = append(examples, nfa.Example{Word: word, Positive: positive})
	}
	return nfa.NewSample(examples)
}

// RandomAutomaton returns an automaton with about three transitions for every
// two pairs of a state and a symbol.
func RandomAutomaton(r *rand.Rand, alphabet string, states int) *nfa.Automaton {
	symbols := strings.Split(alphabet, "")
	final := []int{r.IntN(states), r.IntN(states)}
	transitions := make([]nfa.Transition, states*len(symbols)*3/2)
	for i := range transitions {
		transitions[i] = nfa.Transition{From: r.IntN(states), Symbol: symbols[r.IntN(len(symbols))], To: r.IntN(states)}
	}
	return nfa.New(states, symbols, final, transitions)
}
