package nfa_test

import (
	"reflect"
	"slices"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

// wordsUpTo lists the words over a and b in the order of nfa.Compare.
func wordsUpTo(length int) []nfa.Word {
	words := []nfa.Word{{}}
	for i := 0; words[i].Len() < length; i++ {
		words = append(words, words[i].Append("a"), words[i].Append("b"))
	}
	return words
}

func TestLanguageOperations(t *testing.T) {
	words := wordsUpTo(8)
	for seed := range 300 {
		r := nfatest.Rand(seed)
		a, b := nfatest.RandomAutomaton(r, "ab", 1+seed%4), nfatest.RandomAutomaton(r, "ab"[:1+seed%2], 2)
		dfa, err := a.Determinize(1 << a.States)
		if err != nil {
			t.Fatal(err)
		}
		minimal := dfa.Minimize()
		accepted := slices.DeleteFunc(slices.Clone(words), func(w nfa.Word) bool { return !minimal.Accepts(w) })
		var listed []nfa.Word
		for word := range a.Words() {
			if word.Len() > 8 {
				break
			}
			listed = append(listed, word)
		}
		if !slices.Equal(listed, accepted) {
			t.Fatalf("%+v lists %v, and %+v accepts %v", a, listed, minimal, accepted)
		}
		if twice := reversedDFA(reversedDFA(a)); !reflect.DeepEqual(twice, minimal) {
			t.Fatalf("%+v: one language has the minimal DFAs %+v and %+v", a, minimal, twice)
		}
		first := slices.IndexFunc(words, func(w nfa.Word) bool { return a.Accepts(w) != b.Accepts(w) })
		if word, found := nfa.Difference(a, b); found != (first >= 0) || found && word != words[first] {
			t.Fatalf("%+v and %+v: %v, %t", a, b, word, found)
		}
	}
}

// reversedDFA returns the minimal DFA of the mirror image of a language.
func reversedDFA(a *nfa.Automaton) *nfa.Automaton {
	final := []int{1}
	if a.IsFinal(0) {
		final = append(final, 0)
	}
	var transitions []nfa.Transition
	for _, t := range a.Transitions {
		if transitions = append(transitions, nfa.Transition{From: t.To + 1, Symbol: t.Symbol, To: t.From + 1}); a.IsFinal(t.To) {
			transitions = append(transitions, nfa.Transition{Symbol: t.Symbol, To: t.From + 1})
		}
	}
	dfa, _ := nfa.New(a.States+1, a.Alphabet, final, transitions).Determinize(1 << 20)
	return dfa.Minimize()
}

func TestDeterminizeStopsAtItsLimit(t *testing.T) {
	// The tenth symbol from the end is a.
	transitions := []nfa.Transition{{Symbol: "a"}, {Symbol: "b"}, {Symbol: "a", To: 1}}
	for i := 1; i < 10; i++ {
		transitions = append(transitions, nfa.Transition{From: i, Symbol: "a", To: i + 1}, nfa.Transition{From: i, Symbol: "b", To: i + 1})
	}
	a := nfa.New(11, nil, []int{10}, transitions)
	if _, err := a.Determinize(1023); err == nil {
		t.Error("1023 states were enough")
	}
	if dfa, err := a.Determinize(1024); err != nil || dfa.Minimize().States != 1024 {
		t.Error("1024 states were not what it takes:", err)
	}
}
