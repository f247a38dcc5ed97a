package search

import (
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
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

func TestASmallerAutomatonThatComesDuringATieIsKept(t *testing.T) {
	task := Task{Sample: nfatest.Sample("+a +aa +aaa"), Encoding: encoding.BuiltIn(encoding.Default)}
	loop := []nfa.Transition{{From: 0, Symbol: "a", To: 0}}
	small, tight := nfa.New(1, nil, []int{0}, loop), nfa.New(2, nil, []int{0}, loop)
	loose := nfa.New(2, nil, []int{0, 1}, append(loop, nfa.Transition{From: 0, Symbol: "a", To: 1}))
	b := newSearch(task, Options{}).nfas.bounds
	scorer := b.scorer
	b.scorer = func() *mdl.Scorer {
		b.storeIfBetter(solution{automaton: small}) // This would block if scoring held the lock.
		return scorer()
	}
	b.storeIfBetter(solution{automaton: loose})
	b.storeIfBetter(solution{automaton: tight})
	if got := b.best().automaton; got != small {
		t.Errorf("got %v", got)
	}
}
