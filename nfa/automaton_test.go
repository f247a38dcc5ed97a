package nfa_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func TestRunsFollowTheTransitions(t *testing.T) {
	for seed := range 300 {
		r := nfatest.Rand(seed)
		a := nfatest.RandomAutomaton(r, "ab", 1+seed%5)
		matcher := a.Matcher()
		for range 20 {
			word := nfatest.RandomWord(r, "ababababc", 6)
			symbols, run := word.Symbols(), matcher.Run(word)
			if want := nfatest.Accepts(a, word); matcher.Accepts(word) != want || run.Accepted != want {
				t.Fatalf("%v on %v: want %t", a, word, want)
			}
			for i, state := range run.Path[1:] {
				if !slices.Contains(a.Transitions, nfa.Transition{From: run.Path[i], Symbol: symbols[i], To: state}) {
					t.Fatalf("%v on %v: no such path as %v", a, word, run.Path)
				}
			}
			if run.Path[0] != 0 || run.Accepted && (len(run.Path) != len(symbols)+1 || !a.IsFinal(run.Path[len(symbols)])) {
				t.Fatalf("%v on %v: the path %v does not accept", a, word, run.Path)
			}
		}
	}
}

func TestPruneKeepsJustWhatIsNeeded(t *testing.T) {
	for seed := range 500 {
		r := nfatest.Rand(seed)
		a := nfatest.RandomAutomaton(r, "ab", 1+seed%6)
		words := nfatest.RandomSample(r, "ab", 30, 6).Words(true)
		differs := func(b *nfa.Automaton) bool {
			return slices.ContainsFunc(words, func(w nfa.Word) bool { return a.Accepts(w) != b.Accepts(w) })
		}
		pruned := a.Prune(t.Context(), words)
		if differs(pruned) || !cmp.Equal(pruned.Prune(t.Context(), words), pruned) {
			t.Fatalf("%v on %v became %v", a, words, pruned)
		}
		for i, transition := range pruned.Transitions {
			if !differs(nfa.New(pruned.States, nil, pruned.Final, slices.Delete(slices.Clone(pruned.Transitions), i, i+1))) {
				t.Fatalf("%v on %v does not need %v", pruned, words, transition)
			}
		}
		for i, state := range pruned.Final {
			if !differs(nfa.New(pruned.States, nil, slices.Delete(slices.Clone(pruned.Final), i, i+1), pruned.Transitions)) {
				t.Fatalf("%v on %v does not need the final state %d", pruned, words, state)
			}
		}
	}
}

func TestSamplesAreCanonical(t *testing.T) {
	s := nfatest.Sample("+ba -b + +ba +b -ab")
	if other := nfatest.Sample("-ab +b +ba + -b"); !slices.Equal(s.Examples, other.Examples) || !slices.Equal(s.Conflicts(), []nfa.Word{nfatest.Word("b")}) {
		t.Errorf("%v and %v, with the conflicts %v", s, other, s.Conflicts())
	}
	for i, example := range s.Examples {
		if s.Index(example) != i || s.Word(s.Numbered()[i]) != example.Word {
			t.Errorf("%v is not found at %d", example, i)
		}
	}
	if s.Has(nfa.Example{Word: nfatest.Word("ab"), Positive: true}) || nfa.NewWord("1", "1") == nfa.NewWord("11") {
		t.Error("different examples are taken for one")
	}
}

func TestChanges(t *testing.T) {
	added, removed := nfatest.Sample("+a -b +b -ab +bb").Changes(nfatest.Sample("+ -a +b -ab -aaa"))
	if !slices.Equal(added, nfatest.Sample("+a -b +bb").Examples) || !slices.Equal(removed, nfatest.Sample("+ -a -aaa").Examples) {
		t.Errorf("added %v, removed %v", added, removed)
	}
}

func TestManySymbols(t *testing.T) {
	var symbols []string
	var transitions []nfa.Transition
	for i := range 200 {
		symbols = append(symbols, strconv.Itoa(i))
		transitions = append(transitions, nfa.Transition{From: i, Symbol: symbols[i], To: i + 1})
	}
	matcher := nfa.New(201, nil, []int{200}, transitions).Matcher()
	for range 2 { // The second time, the moves are known.
		if word := nfa.NewWord(symbols...); !matcher.Accepts(word) || matcher.Accepts(word.Append("99")) {
			t.Error("the chain accepts another language than its one word")
		}
	}
}
