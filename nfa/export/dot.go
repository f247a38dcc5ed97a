package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nfa-lsp/nfa"
)

// DOTName is the name of the graphs that we write.
const DOTName = "nfa"

// An edge's label could be misread as a list, as the empty word or as an input
// with an output. Then the attribute DOTSymbol says that it is one symbol.
const (
	DOTSymbol  = "symbol"
	DOTLiteral = "literal" // the label is the symbol
	DOTQuoted  = "quoted"  // the label is the symbol as a Go string
)

// dotEnd marks the initial state, and closes the graph that writeNodes opens.
const dotEnd = "  __start0 -> s0;\n}\n"

// symbolsPerLine is how many symbols stand on one line of an edge's label.
const symbolsPerLine = 10

// DOT returns the automaton for Graphviz, in the dialect that LearnLib and
// AALpy read: state N is the node sN, and each transition has an edge of its own.
// Those readers know no classes, so each member has a transition.
func DOT(a *nfa.Automaton) string { return dotWithUsage(a, nil) }

func dotWithUsage(a *nfa.Automaton, usage Usage) string {
	var text strings.Builder
	writeNodes(&text, a)
	for _, t := range a.Expanded().Transitions {
		fmt.Fprintf(&text, "  s%d -> s%d [%s%s];\n", t.From, t.To, symbolAttributes(t.Symbol), usageAttributes(usage, a.Classes, t))
	}
	return text.String() + dotEnd
}

func symbolAttributes(symbol string) string {
	switch {
	case strings.ContainsFunc(symbol, isUndrawable):
		return "label=" + dotString(strconv.QuoteToASCII(symbol)) + ", " + DOTSymbol + "=" + DOTQuoted
	case strings.ContainsAny(symbol, ",/") || IsEmptyWordLabel(symbol) || strings.TrimSpace(symbol) != symbol:
		return "label=" + dotString(symbol) + ", " + DOTSymbol + "=" + DOTLiteral
	}
	return "label=" + dotString(symbol)
}

// IsEmptyWordLabel reports whether a label is one by which people mark a transition that reads nothing.
func IsEmptyWordLabel(label string) bool { return label == "ε" || label == "ϵ" || label == "λ" }

// isUndrawable reports whether Graphviz, the SVG that it writes or a reader of DOT cannot take a character.
func isUndrawable(r rune) bool {
	return unicode.IsControl(r) || !isXMLCharacter(r) || r == unicode.ReplacementChar
}

// Drawing returns DOT that is meant to be drawn: all transitions between two states share one edge.
func Drawing(a *nfa.Automaton) string { return drawingWithUsage(a, nil) }

func drawingWithUsage(a *nfa.Automaton, usage Usage) string {
	var text strings.Builder
	writeNodes(&text, a)
	for _, e := range edges(a) {
		fmt.Fprintf(&text, "  s%d -> s%d [%s];\n", e.from, e.to, drawnAttributes(e, usage))
	}
	return text.String() + dotEnd
}

func drawnAttributes(e edge, usage Usage) string {
	labels, uses := slices.Clone(e.symbols), 0
	for i, t := range e.transitions {
		uses += usage[t]
		if usage != nil {
			labels[i] += fmt.Sprintf(" ×%d", usage[t])
		}
	}
	var lines []string
	for line := range slices.Chunk(labels, symbolsPerLine) {
		lines = append(lines, dotString(strings.Join(line, ", ")))
	}
	// The lines are strings of their own, since some versions of Graphviz cannot read a long one.
	label := "label=" + strings.Join(lines, ` + ",\n" + `)
	if usage == nil {
		return label
	}
	return label + ", " + penWidth(uses)
}

func writeNodes(text *strings.Builder, a *nfa.Automaton) {
	text.WriteString("digraph " + DOTName + " {\n  rankdir=LR;\n  __start0 [label=\"\", shape=none, width=0, height=0];\n")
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
	if strings.Contains(label, ";") {
		label = strings.ReplaceAll(label, "&", "&amp;")
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(label, `\`, `\\`), `"`, `\"`) + `"`
}
