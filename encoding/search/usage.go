package search

import "nfa-lsp/nfa"

// Usage returns how many times the task's positive words take each transition of an automaton.
func (t Task) Usage(a *nfa.Automaton) map[nfa.Transition]int { return t.Scorer().Usage(a) }
