package repair_test

import (
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/merge"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/repair"
)

func TestFindsAPlantedAutomaton(t *testing.T) {
	for seed := range 60 {
		r := nfatest.Rand(seed)
		planted, errors := nfatest.RandomAutomaton(r, "abc", 2+seed%3), seed%2
		examples := nfatest.RandomSample(r, "abc", 60, 6).Examples
		for i := range examples {
			examples[i].Positive = planted.Accepts(examples[i].Word) != (i == 20 && errors > 0)
		}
		s := nfa.NewSample(examples)
		search := repair.New(s, s.Numbered(), planted.States, errors, 0)
		search.StartFrom(merge.DFA(t.Context(), s))
		if a, _ := search.Run(200e6); a == nil || a.States != planted.States || len(a.Misclassified(s)) > errors {
			t.Errorf("seed %d: got %v for %v", seed, a, planted)
		}
	}
}

func TestTracksTheWordsThatRuleASizeOut(t *testing.T) {
	s := nfatest.RandomSample(nfatest.Rand(1), "ab", 200, 8)
	search := repair.New(s, s.Numbered(), 2, 0, 0)
	a, _ := search.Run(1e6)
	if tracked := search.Tracked(); a != nil || len(tracked) > 30 || nfatest.Minimum(s.With(tracked), 2) <= 2 {
		t.Errorf("got %v, tracking %v", a, tracked)
	}
}
