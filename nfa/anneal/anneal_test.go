package anneal_test

import (
	"strings"
	"testing"

	"nfa-lsp/nfa/anneal"
	"nfa-lsp/nfa/nfatest"
)

func TestLongWordsAloneGiveTheTarget(t *testing.T) {
	oneFactor := func(text string) bool { return strings.Contains(text, "ba") != strings.Contains(text, "dc") }
	s := nfatest.LongWords(nfatest.Rand(1), 800, oneFactor)
	search := anneal.New(s, s.Numbered(), 0, 0)
	for spent := 0; spent < 1e9; {
		a, work := search.Run(1e6)
		spent += work
		if a == nil {
			continue
		}
		if wrong := a.Misclassified(nfatest.LongWords(nfatest.Rand(2), 500, oneFactor)); len(wrong) > 5 {
			t.Fatalf("%v gets %d unseen words wrong", a, len(wrong))
		}
		if search.Progress() != 1 {
			t.Errorf("the progress is %f", search.Progress())
		}
		return
	}
	t.Fatal("no DFA fits")
}

func TestEveryResultFits(t *testing.T) {
	found := 0
	for seed := range 60 {
		s, errors := nfatest.RandomSample(nfatest.Rand(seed), "abc"[:1+seed%3], seed/2, 7), seed%2
		if !anneal.Feasible(s) {
			continue
		}
		a, _ := anneal.New(s, s.Numbered(), errors, seed).Run(1e6)
		if a == nil {
			continue
		}
		found++
		if wrong := a.Misclassified(s); len(wrong) > errors {
			t.Errorf("%v gets %v of %v wrong", a, wrong, s.Examples)
		}
	}
	if found < 10 {
		t.Errorf("only %d automata were tested", found)
	}
}
