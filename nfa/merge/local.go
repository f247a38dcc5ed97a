package merge

import "nfa-lsp/nfa"

// Local returns the tree of the positive words with all states merged that one symbol leads to. It accepts
// the words whose first symbol, last symbol and pairs of neighbours occur as such in the positive ones.
func Local(s nfa.Sample) *nfa.Automaton {
	var final []int
	var transitions []nfa.Transition
	for i, word := range s.Numbered() {
		if !s.Examples[i].Positive {
			continue
		}
		state := 0
		for _, symbol := range word {
			next := int(symbol) + 1
			transitions = append(transitions, nfa.Transition{From: state, Symbol: s.Alphabet[symbol], To: next})
			state = next
		}
		final = append(final, state)
	}
	return nfa.New(len(s.Alphabet)+1, s.Alphabet, final, transitions)
}
