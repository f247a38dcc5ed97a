package search_test

import (
	"testing"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func TestASavedAutomatonIsRunOnTheWordsAgain(t *testing.T) {
	t.Parallel()
	for name, spoilt := range map[string]*nfa.Automaton{
		"accepts nothing":    {States: 1},
		"accepts everything": nfa.New(1, nil, []int{0}, []nfa.Transition{{Symbol: "a"}}),
		"lacks a state":      {States: 1, Final: []int{1}},
	} {
		for _, encoding := range []string{"default", "dfa"} {
			question := task(nfatest.Sample("+a -aa"), encoding)
			first, knowledge := search.Resume(t.Context(), question, search.Knowledge{}, oneCore())
			saved := knowledge.Save(question.Key(), true)
			saved.NFAs.Best, saved.Own.Best = spoilt, spoilt
			again, _ := search.Resume(t.Context(), question, question.Restore(t.Context(), question.Key(), saved), oneCore())
			if again.Summary() != first.Summary() || nfatest.Misclassified(again.Automaton, question.Sample) != nil {
				t.Errorf("under %s, one that %s gave %s with %v", encoding, name, again.Summary(), again.Automaton)
			}
		}
	}
}
