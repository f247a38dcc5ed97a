package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// ReadReport reads a stored [Report] that has an automaton.
func ReadReport(text string) (Report, *nfa.Automaton, error) {
	var r Report
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return r, nil, errors.New("this is a list, as `learn --all` writes it; take one automaton out of it")
	}
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return r, nil, fmt.Errorf("this is not what `learn --format json` writes: %w", err)
	}
	if r.States < 1 {
		return r, nil, errors.New("this holds no automaton: it has no states")
	}
	if r.Initial != 0 {
		return r, nil, errors.New("the initial state must be 0")
	}
	a := nfa.New(r.States, r.Alphabet, r.Final, r.Transitions)
	states := slices.Clone(r.Final)
	for _, t := range r.Transitions {
		states = append(states, t.From, t.To)
	}
	if i := slices.IndexFunc(states, func(state int) bool { return state < 0 || state >= r.States }); i >= 0 {
		return r, nil, fmt.Errorf("there is no state %d: the states are 0 to %d", states[i], r.States-1)
	}
	if slices.Contains(a.Alphabet, "") {
		return r, nil, errors.New("a symbol is empty; transitions on the empty word are not supported")
	}
	return r, a, nil
}

// Rebuilt returns the result with another automaton for the same language.
// What was proved of sizes stays only as far as it holds for that one.
func (r Result) Rebuilt(a *nfa.Automaton) Result {
	if a.States < r.LowerBound {
		r.LowerBound, r.Proof = 1, nil
	}
	if r.Status == Minimal && a.States != r.LowerBound {
		r.Status = Consistent
	}
	r.Automaton, r.Cost = a, nil
	return r
}
