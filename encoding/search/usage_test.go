package search_test

import (
	"slices"
	"testing"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func TestUsageAfterEditsIsThatOfAFreshCount(t *testing.T) {
	r := nfatest.Rand(1)
	var counter search.UsageCounter
	var a *nfa.Automaton
	used := 0
	for edit := range 200 {
		if edit%10 == 0 {
			a = nfatest.RandomAutomaton(r, "ab", 3)
		}
		task := search.Task{Sample: nfatest.RandomSample(r, "ab", 20, 4)}
		if edit%7 == 0 {
			task.Repeats = map[nfa.Example]int{task.Sample.Examples[3]: 5}
		}
		got, want := counter.Count(task, a), new(search.UsageCounter).Count(task, a)
		if !slices.Equal(got, want) {
			t.Fatalf("edit %d: got %v, want %v", edit, got, want)
		}
		if slices.ContainsFunc(want, func(count int) bool { return count > 0 }) {
			used++
		}
	}
	if used < 50 {
		t.Errorf("only %d samples used a transition", used)
	}
}
