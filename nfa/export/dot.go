package export

import (
	"fmt"
	"strings"

	"nfa-lsp/nfa"
)

// DOT returns the automaton for Graphviz, in the dialect that LearnLib and
// AALpy read: state N is the node sN, and each transition has an edge of its own.
func DOT(a *nfa.Automaton) string {
	var text strings.Builder
	writeNodes(&text, a)
	for _, t := range a.Transitions {
		fmt.Fprintf(&text, "  s%d -> s%d [label=%s];\n", t.From, t.To, dotString(t.Symbol))
	}
	return text.String() + "  __start0 -> s0;\n}\n"
}

// Drawing returns DOT for the eye: all transitions between two states share one edge.
func Drawing(a *nfa.Automaton) string {
	var text strings.Builder
	writeNodes(&text, a)
	for _, e := range edges(a) {
		fmt.Fprintf(&text, "  s%d -> s%d [label=%s];\n", e.from, e.to, dotString(strings.Join(e.symbols, ", ")))
	}
	return text.String() + "  __start0 -> s0;\n}\n"
}

func writeNodes(text *strings.Builder, a *nfa.Automaton) {
	text.WriteString("digraph nfa {\n  rankdir=LR;\n  __start0 [label=\"\", shape=none, width=0, height=0];\n")
	for state := range a.States {
		shape := "circle"
		if a.IsFinal(state) {
			shape = "doublecircle"
		}
		fmt.Fprintf(text, "  s%d [label=\"q%[1]d\", shape=%s];\n", state, shape)
	}
}

// dotString quotes a label. Graphviz expands backslashes and HTML entities in it.
func dotString(label string) string {
	if strings.ContainsFunc(label, func(r rune) bool { return r < ' ' }) {
		label = spell(label)
	}
	if strings.Contains(label, ";") {
		label = strings.ReplaceAll(label, "&", "&amp;")
	}
	return `"` + backslashed(label) + `"`
}

func backslashed(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}
