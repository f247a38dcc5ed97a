package search_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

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

func TestAForgottenTaskIsNotKept(t *testing.T) {
	r := nfatest.Rand(1)
	var counter search.UsageCounter
	task := search.Task{Path: "a.samples", Sample: nfatest.RandomSample(r, "ab", 20, 4)}
	words := weak.Make(&task.Sample.Examples[0])
	counter.Count(task, nfatest.RandomAutomaton(r, "ab", 3))
	for _, path := range []string{"b.samples", "a.samples"} {
		counter.Forget(path)
		runtime.GC()
		if isKept := words.Value() != nil; isKept != (path == "b.samples") {
			t.Errorf("after %s is forgotten, the words are kept: %t", path, isKept)
		}
	}
	runtime.KeepAlive(&counter)
}
