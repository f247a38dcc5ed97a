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
		a, wrongShare, work := search.Run(1e6)
		spent += work
		if a == nil || wrongShare > 0 {
			continue
		}
		if wrong := a.Misclassified(nfatest.LongWords(nfatest.Rand(2), 500, oneFactor)); len(wrong) > 5 {
			t.Fatalf("%v gets %d unseen words wrong", a, len(wrong))
		}
		return
	}
	t.Fatal("no DFA fits")
}

func TestTheShareOfWrongWordsIsTrue(t *testing.T) {
	for seed := range 40 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "abc"[:1+seed%3], seed, 7)
		if !anneal.Feasible(s) {
			continue
		}
		a, wrongShare, _ := anneal.New(s, s.Numbered(), seed%2, seed).Run(1e9)
		if wrong := len(a.Misclassified(s)); float64(wrong)/float64(len(s.Examples)) != wrongShare {
			t.Errorf("%v gets %d of %v wrong, not a share of %f", a, wrong, s.Examples, wrongShare)
		}
	}
}
