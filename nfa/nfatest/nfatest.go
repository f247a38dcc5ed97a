// Package nfatest gives tests seeded samples and a brute-force oracle that
// shares no logic with any learner.
package nfatest

import (
	"iter"
	"math/rand/v2"
	"slices"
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
		reached := make([]uint, len(words))
		for table := range uint(1) << (len(s.Alphabet) * states * states) {
			// Bit F of wrong[n] is set once more than n examples are wrong with the final states F.
			wrong := make([]uint64, errors+1)
			all := uint64(1)<<(1<<states) - 1
			for i := 0; i < len(words) && wrong[errors] != all; i++ {
				reached[i] = follow(table, states, words[i])
				var fails uint64
				for final := range uint(1) << states {
					if (reached[i]&final != 0) != s.Examples[i].Positive {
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
