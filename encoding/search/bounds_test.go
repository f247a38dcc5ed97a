package search

import (
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func TestTheLikelierOfTwoEquallySmallAutomataIsKept(t *testing.T) {
	step := func(from int, symbol string, to int) nfa.Transition {
		return nfa.Transition{From: from, Symbol: symbol, To: to}
	}
	tight := nfa.New(2, nil, []int{0}, []nfa.Transition{step(0, "a", 1), step(1, "b", 0)})
	loose := nfa.New(2, nil, []int{1}, []nfa.Transition{step(0, "a", 1), step(1, "a", 1), step(1, "b", 1)})
	task := Task{Sample: nfatest.Sample("+ab +abab +ababab +abababab -b"), Encoding: encoding.BuiltIn(encoding.Default)}
	for _, order := range [][]*nfa.Automaton{{tight, loose}, {loose, tight}} {
		prover := newSearch(task, Options{}).nfas
		for _, a := range order {
			prover.storeIfBetter(solution{automaton: a})
		}
		if got := prover.best().automaton; got != tight {
			t.Errorf("got %v", got)
		}
	}
}
