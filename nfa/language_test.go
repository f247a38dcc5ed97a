package nfa_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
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

func defaultBudget(t *testing.T) *nfa.Budget { return nfa.NewBudget(t.Context(), nfa.DefaultSteps) }

func minimalDFA(t *testing.T, a *nfa.Automaton) *nfa.Automaton {
	t.Helper()
	dfa, err := a.MinimalDFA(defaultBudget(t), math.MaxInt)
	if err != nil {
		t.Fatal(err)
	}
	return dfa
}

func TestDFAsAndWordLists(t *testing.T) {
	words := wordsUpTo(8)
	for seed := range 300 {
		a := nfatest.RandomAutomaton(nfatest.Rand(seed), "ab", 1+seed%5)
		minimal := minimalDFA(t, a)
		complete, err := minimal.Completed(defaultBudget(t))
		if err != nil || len(complete.Transitions) != 2*complete.States || !reflect.DeepEqual(minimalDFA(t, complete), minimal) {
			t.Fatalf("%+v is completed to %+v: %v", minimal, complete, err)
		}
		matcher := minimal.Matcher()
		accepted := slices.DeleteFunc(slices.Clone(words), func(w nfa.Word) bool { return !matcher.Accepts(w) })
		var listed []nfa.Word
		for word, err := range a.AcceptedWords(defaultBudget(t)) {
			if err != nil {
				t.Fatal(err)
			}
			if word.Len() > 8 {
				break
			}
			listed = append(listed, word)
		}
		if !slices.Equal(listed, accepted) || len(a.Misclassified(labelledBy(minimal, words))) > 0 {
			t.Fatalf("%+v lists %v, and %+v accepts %v", a, listed, minimal, accepted)
		}
		twice := minimalDFA(t, reversed(minimalDFA(t, reversed(a))))
		if !reflect.DeepEqual(twice, minimal) || !reflect.DeepEqual(minimal.Reachable(), minimal) {
			t.Fatalf("%+v: one language has the minimal DFAs %+v and %+v", a, minimal, twice)
		}
	}
}

func labelledBy(a *nfa.Automaton, words []nfa.Word) (s nfa.Sample) {
	matcher := a.Matcher()
	for _, word := range words {
		s.Examples = append(s.Examples, nfa.Example{Word: word, Positive: matcher.Accepts(word)})
	}
	return s
}

// reversed returns an automaton for the mirror image of a language.
func reversed(a *nfa.Automaton) *nfa.Automaton {
	final := []int{1}
	if a.IsFinal(0) {
		final = append(final, 0)
	}
	var transitions []nfa.Transition
	for _, t := range a.Transitions {
		transitions = append(transitions, nfa.Transition{From: t.To + 1, Symbol: t.Symbol, To: t.From + 1})
		if a.IsFinal(t.To) {
			transitions = append(transitions, nfa.Transition{Symbol: t.Symbol, To: t.From + 1})
		}
	}
	return nfa.New(a.States+1, a.Alphabet, final, transitions)
}

func TestShortestWords(t *testing.T) {
	words := wordsUpTo(8)
	for name, test := range map[string]struct {
		search func(*nfa.Budget, *nfa.Automaton, *nfa.Automaton) (nfa.Word, bool, error)
		wanted func(inA, inB bool) bool
	}{
		"only in":    {nfa.ShortestOnlyIn, func(inA, inB bool) bool { return inA && !inB }},
		"difference": {nfa.ShortestDifference, func(inA, inB bool) bool { return inA != inB }},
		"in both":    {nfa.ShortestInBoth, func(inA, inB bool) bool { return inA && inB }},
	} {
		for seed := range 600 {
			r := nfatest.Rand(seed)
			a, b := nfatest.RandomAutomaton(r, "ab", 1+seed%4), nfatest.RandomAutomaton(r, "ba"[:1+seed%2], 2+seed%3)
			inA, inB := a.Matcher(), b.Matcher()
			first := slices.IndexFunc(words, func(w nfa.Word) bool { return test.wanted(inA.Accepts(w), inB.Accepts(w)) })
			word, found, err := test.search(defaultBudget(t), a, b)
			if err != nil || found != (first >= 0) || found && word != words[first] {
				t.Fatalf("%s, %+v and %+v: %v, %t, %v", name, a, b, word, found, err)
			}
		}
	}
}

// nthFromLast accepts the words whose nth symbol from the end is a. Its DFA has 2ⁿ states.
func nthFromLast(n int) *nfa.Automaton {
	transitions := []nfa.Transition{{Symbol: "a"}, {Symbol: "b"}, {Symbol: "a", To: 1}}
	for i := 1; i < n; i++ {
		transitions = append(transitions, nfa.Transition{From: i, Symbol: "a", To: i + 1}, nfa.Transition{From: i, Symbol: "b", To: i + 1})
	}
	return nfa.New(n+1, nil, []int{n}, transitions)
}

func TestMinimalDFAStopsAtItsLimit(t *testing.T) {
	if _, err := nthFromLast(10).MinimalDFA(defaultBudget(t), 1023); err == nil {
		t.Error("1023 states were enough")
	}
	if dfa, err := nthFromLast(10).MinimalDFA(defaultBudget(t), 1024); err != nil || dfa.States != 1024 {
		t.Error("1024 states were not what it takes:", err)
	}
}

// computations returns each computation that takes a budget, on one automaton.
func computations(a *nfa.Automaton) map[string]func(*nfa.Budget) error {
	return map[string]func(*nfa.Budget) error{
		"DFA": func(budget *nfa.Budget) error {
			_, err := a.MinimalDFA(budget, math.MaxInt)
			return err
		},
		"difference": func(budget *nfa.Budget) error {
			_, _, err := nfa.ShortestDifference(budget, a, a)
			return err
		},
		"words": func(budget *nfa.Budget) error {
			for _, err := range a.AcceptedWords(budget) {
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func TestComputationsEndWithTheirBudgetOrContext(t *testing.T) {
	stop := errors.New("stopped by the test")
	for name, compute := range computations(nthFromLast(40)) {
		if err := compute(nfa.NewBudget(t.Context(), 100_000)); !errors.Is(err, nfa.ErrBudget) {
			t.Errorf("%s with a small budget: %v", name, err)
		}
		ctx, cancel := context.WithCancelCause(t.Context())
		budget := nfa.NewBudget(ctx, math.MaxInt)
		_ = budget.Spend(1) // After this first look at the context, only one in mid-run can notice its end.
		cancel(stop)
		if err := compute(budget); !errors.Is(err, stop) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
	}
}

func TestAHugeAlphabetCostsOnlyItsTransitions(t *testing.T) {
	const symbols = 20_000
	var transitions []nfa.Transition
	for i := range symbols {
		symbol := fmt.Sprint("s", i)
		transitions = append(transitions, nfa.Transition{Symbol: symbol, To: i + 2}, nfa.Transition{From: i + 2, Symbol: symbol, To: 1})
	}
	a := nfa.New(symbols+2, nil, []int{1}, transitions)
	for name, compute := range computations(a) {
		if err := compute(nfa.NewBudget(t.Context(), 250*symbols)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := minimalDFA(t, a).Completed(defaultBudget(t)); !errors.Is(err, nfa.ErrBudget) {
		t.Errorf("completing it: %v", err)
	}
}

func TestMatcherKeepsABoundedCache(t *testing.T) {
	// Nearly every step leads to a new subset, of about a hundred states.
	const n, steps, allowedBytes = 200, 70_000, 48 << 20
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	matcher, r, before := nthFromLast(n).Matcher(), nfatest.Rand(1), heap()
	symbols, at := make([]string, steps), matcher.Start()
	for i := range symbols {
		symbols[i] = []string{"a", "b"}[r.IntN(2)]
		at = matcher.Step(at, symbols[i])
		if at.Final != (i+1 >= n && symbols[i+1-n] == "a") {
			t.Fatalf("wrong after %d symbols", i+1)
		}
	}
	if grown := heap() - before; grown > allowedBytes {
		t.Errorf("the matcher holds %d bytes", grown)
	}
	runtime.KeepAlive(matcher)
}
