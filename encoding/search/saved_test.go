package search_test

import (
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func TestASavedAutomatonIsCheckedAgain(t *testing.T) {
	t.Parallel()
	loop := nfa.New(1, []string{"a"}, []int{0}, []nfa.Transition{{Symbol: "a"}})
	for _, c := range []struct {
		fault, lines string
		saved        *nfa.Automaton
	}{
		{"rejects a positive word", "+ a\n- aa\n", &nfa.Automaton{States: 1}},
		{"accepts a negative word", "+ a\n- aa\n", loop},
		{"breaks a constraint", "@never aa\n+ a\n", loop},
		{"lacks a state", "+ a\n- aa\n", &nfa.Automaton{States: 1, Final: []int{1}, Transitions: []nfa.Transition{{Symbol: "a", To: 1}}}},
	} {
		for _, name := range []string{"default", "dfa"} {
			question := taskOfLines(t, c.lines)
			question.Encoding = encoding.BuiltIn(name)
			first, knowledge := search.Resume(t.Context(), question, search.Knowledge{}, oneCore())
			saved := knowledge.Save(question.Key(), true)
			saved.NFAs.Best, saved.Own.Best = c.saved, c.saved
			again, _ := search.Resume(t.Context(), question, question.Restore(t.Context(), question.Key(), saved), oneCore())
			if again.Summary() != first.Summary() || !again.Fits() || nfatest.Accepts(again.Automaton, nfatest.Word("aa")) {
				t.Errorf("under %s, one that %s gave %s with %v", name, c.fault, again.Summary(), again.Automaton)
			}
		}
	}
}
