package export

import (
	"fmt"
	"strings"
	"unicode"

	"nfa-lsp/nfa"
)

func mermaid(a *nfa.Automaton) string {
	var text strings.Builder
	text.WriteString("flowchart LR\n  start:::hidden --> q0\n")
	for state := range a.States {
		if a.IsFinal(state) {
			fmt.Fprintf(&text, "  q%d(((q%[1]d)))\n", state)
		} else {
			fmt.Fprintf(&text, "  q%d((q%[1]d))\n", state)
		}
	}
	for _, e := range edges(a) {
		fmt.Fprintf(&text, "  q%d -->|\"%s\"| q%d\n", e.from, mermaidText(strings.Join(e.symbols, ", ")), e.to)
	}
	return text.String() + "  classDef hidden display:none\n"
}

// mermaidText writes punctuation as entities, since a label may hold HTML and Markdown.
func mermaidText(label string) string {
	var text strings.Builder
	for _, r := range label {
		if r > unicode.MaxASCII || isAlphanumeric(r) || r == ' ' || r == ',' {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, "#%d;", r)
		}
	}
	return text.String()
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
