package nfatest

import (
	"iter"
	"slices"

	"nfa-lsp/nfa"
)

// Accepts reports whether an automaton accepts a word, by the definition alone.
func Accepts(a *nfa.Automaton, word nfa.Word) bool {
	states := map[int]bool{0: true}
	for symbol := range word.All() {
		next := map[int]bool{}
		for _, t := range a.Transitions {
			if states[t.From] && t.Symbol == symbol {
				next[t.To] = true
			}
		}
		states = next
	}
	return slices.ContainsFunc(a.Final, func(state int) bool { return states[state] })
}

// Misclassified returns the examples that an automaton gets wrong, by [Accepts].
func Misclassified(a *nfa.Automaton, s nfa.Sample) (wrong []nfa.Example) {
	for _, example := range s.Examples {
		if Accepts(a, example.Word) != example.Positive {
			wrong = append(wrong, example)
		}
	}
	return wrong
}

// Fitting yields every automaton of the given size over the sample's alphabet
// that gets at most the given number of examples wrong. It tries them all,
// which is feasible up to three states and two symbols.
func Fitting(s nfa.Sample, states, errors int) iter.Seq[*nfa.Automaton] {
	return func(yield func(*nfa.Automaton) bool) {
		words := numbered(s)
		for table := range uint(1) << (len(s.Alphabet) * states * states) {
			// A set of final states is a number F. Bit F of wrong[n] is set when F gets more than n examples wrong.
			wrong := make([]uint64, errors+1)
			all := uint64(1)<<(1<<states) - 1
			for i := 0; i < len(words) && wrong[errors] != all; i++ {
				reached := follow(table, states, words[i])
				var fails uint64
				for final := range uint(1) << states {
					if (reached&final != 0) != s.Examples[i].Positive {
						fails |= 1 << final
					}
				}
				for n := errors; n > 0; n-- {
					wrong[n] |= wrong[n-1] & fails
				}
				wrong[0] |= fails
			}
			for final := range uint(1) << states {
				if wrong[errors]>>final&1 == 0 && !yield(build(s.Alphabet, states, table, final)) {
					return
				}
			}
		}
	}
}

// Minimum returns the fewest states that fit the sample, or maxStates+1 if it needs more.
func Minimum(s nfa.Sample, maxStates int) int {
	for states := 1; states <= maxStates; states++ {
		for range Fitting(s, states, 0) {
			return states
		}
	}
	return maxStates + 1
}

func numbered(s nfa.Sample) [][]int {
	number := map[string]int{}
	for i, symbol := range s.Alphabet {
		number[symbol] = i
	}
	words := make([][]int, len(s.Examples))
	for i, example := range s.Examples {
		for symbol := range example.Word.All() {
			words[i] = append(words[i], number[symbol])
		}
	}
	return words
}

// follow returns the states after a word. Bit (symbol*states+from)*states+to
// of the table is a transition.
func follow(table uint, states int, word []int) uint {
	reached := uint(1)
	for _, symbol := range word {
		var next uint
		for from := range states {
			if reached>>from&1 != 0 {
				next |= table >> ((symbol*states + from) * states)
			}
		}
		reached = next & (1<<states - 1)
	}
	return reached
}

func build(alphabet []string, states int, table, finalSet uint) *nfa.Automaton {
	var final []int
	for state := range states {
		if finalSet>>state&1 != 0 {
			final = append(final, state)
		}
	}
	var transitions []nfa.Transition
	for bit := range len(alphabet) * states * states {
		if table>>bit&1 != 0 {
			transitions = append(transitions, nfa.Transition{From: bit / states % states, Symbol: alphabet[bit/states/states], To: bit % states})
		}
	}
	return nfa.New(states, alphabet, final, transitions)
}
