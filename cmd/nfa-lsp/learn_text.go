package main

import (
	"fmt"
	"strings"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
)

func (l learned) text() string {
	var text strings.Builder
	result := l.result
	fmt.Fprintf(&text, "%s (encoding %s)\n", result.Summary(), result.Encoding)
	if result.Cost != nil {
		quality := "not proved optimal"
		if result.Optimal {
			quality = "optimal"
		}
		fmt.Fprintf(&text, "cost %v, %s\n", result.Cost, quality)
	}
	for _, remark := range l.remarks() {
		text.WriteString(remark + "\n")
	}
	if l.Determinized {
		fmt.Fprintf(&text, "as a DFA: %s\n", search.States(l.shown.States))
	}
	if l.shown != nil {
		text.WriteString("\n" + export.Table(l.shown))
	}
	if l.newWords != "" {
		text.WriteString("\n" + l.newWords + "\n")
	}
	if len(result.Misclassified) > 0 && result.Fits() {
		text.WriteString("\nIt gets these words wrong, so their labels are suspect:\n")
	} else if len(result.Misclassified) > 0 {
		text.WriteString("\nIt gets these words wrong:\n")
	}
	for _, example := range l.wrong[:min(len(l.wrong), maxProblems)] {
		fmt.Fprintf(&text, "  %s\n", sampleLine(result.Symbols, example.Word, example.Positive))
	}
	if more := len(l.wrong) - maxProblems; more > 0 {
		fmt.Fprintf(&text, "  ... and %d more\n", more)
	}
	switch {
	case len(l.Queries) == 0:
	case result.Goal == sample.Likeliest:
		text.WriteString("\nIts guesses:\n")
	default:
		text.WriteString("\nIts guesses (nfa-lsp ask says whether all automata of this size agree):\n")
	}
	for _, query := range l.Queries {
		fmt.Fprintf(&text, "  ? %s  %s\n", result.Symbols.Spell(query.Word), explain.Judgement(query.Accepted))
	}
	return text.String()
}

// remarks say how far the automaton can be trusted on new words.
func (l learned) remarks() (remarks []string) {
	if l.result.Note != "" {
		remarks = append(remarks, l.result.Note)
	}
	if l.Validation != nil {
		remarks = append(remarks, l.Validation.String())
	}
	return remarks
}
