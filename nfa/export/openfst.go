package export

import (
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// att numbers the symbols from 1 in the order of the alphabet, since label 0 is the empty word.
func att(a *nfa.Automaton) string {
	var text strings.Builder
	if len(a.Transitions) == 0 || a.Transitions[0].From != 0 {
		// OpenFst takes the first line's state for the initial one. No transition leaves ours, so no other state matters.
		if a.IsFinal(0) {
			return "0\n"
		}
		return ""
	}
	for _, t := range a.Transitions {
		label, _ := slices.BinarySearch(a.Alphabet, t.Symbol)
		fmt.Fprintf(&text, "%d\t%d\t%d\n", t.From, t.To, label+1)
	}
	for _, state := range a.Final {
		fmt.Fprintf(&text, "%d\n", state)
	}
	return text.String()
}

// symbolTable returns OpenFst's table of the symbols behind the labels of the att format.
func symbolTable(a *nfa.Automaton) string {
	var text strings.Builder
	text.WriteString("<eps>\t0\n")
	for i, symbol := range a.Alphabet {
		name := strings.ReplaceAll(spell(symbol), " ", `\x20`)
		if name == "<eps>" {
			name = `"<eps>"`
		}
		fmt.Fprintf(&text, "%s\t%d\n", name, i+1)
	}
	return text.String()
}
