package export

import (
	"context"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// Deterministic is [DFA], which replaces it, without a context.
func Deterministic(a *nfa.Automaton) (*nfa.Automaton, error) {
	return DFA(context.Background(), a, false)
}

// Language is [Describe], which replaces it, without a context.
func Language(a *nfa.Automaton, s nfa.Sample, mode sample.Mode) string {
	text, _ := Describe(context.Background(), a, s, mode)
	return text
}
