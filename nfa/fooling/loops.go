package fooling

import (
	"slices"

	"nfa-lsp/nfa"
)

// OneState returns examples that no automaton with one state fits, or nil if
// one fits the sample. That state is final and has a loop for each symbol of a
// positive word, so it accepts any negative word made of those symbols. The
// words are the sample's [nfa.Sample.Numbered].
func OneState(s nfa.Sample, words [][]int32) []nfa.Example {
	var first *nfa.Example                         // the shortest positive example
	users := make([]*nfa.Example, len(s.Alphabet)) // by symbol, the shortest that has it
	for i, word := range slices.Backward(words) {
		if s.Examples[i].Positive {
			first = &s.Examples[i]
			for _, symbol := range word {
				users[symbol] = first
			}
		}
	}
	if first == nil {
		return nil
	}
	for i, word := range words {
		if s.Examples[i].Positive || slices.ContainsFunc(word, func(symbol int32) bool { return users[symbol] == nil }) {
			continue
		}
		proof := []nfa.Example{s.Examples[i], *first}
		for _, symbol := range word {
			proof = append(proof, *users[symbol])
		}
		return s.With(proof).Examples
	}
	return nil
}
