package samples

import (
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/results"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// shownSteps is how many steps a hover shows at each end of a long path.
const shownSteps = 20

// hover shows the automaton on any line that is not blank. On a word it also shows the word's path.
func (f samples) hover(r *feature.Request) (markdown string, at source.Span) {
	at = lineAt(r.File, r.Span.Start)
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || strings.TrimSpace(r.File.At(at).Text()) == "" {
		return "", at
	}
	document := r.Sample(r.File)
	var parts []string
	for _, directive := range document.Directives {
		if at.Contains(directive.NameSpan.Start) {
			parts = append(parts, export.Code("@"+directive.Name)+": "+directive.Kind().Doc)
		}
	}
	if entries := document.Within(at); len(entries) > 0 && result.Automaton != nil {
		entry := entries[0]
		at, parts = entry.Span(), describePath(result.Automaton, document.Symbols, entry)
		if text, guess := f.newClassifier(r, result).describe(entry.Word); isQuery(entry) && guess {
			parts = append(parts, `That is this automaton's guess. To check the other automata of its size, use the action "Do all automata agree on the ? words?"`)
		} else if isQuery(entry) {
			parts = append(parts, export.Code(text))
		}
	}
	return strings.Join(append(parts, results.Markdown(f.Host, r, result)), "\n\n"), at
}

// describePath returns paragraphs that say whether a word is accepted, along which path, and why not.
func describePath(a *nfa.Automaton, mode sample.Mode, entry sample.Entry) []string {
	trace, symbols := a.Matcher().Run(entry.Word), entry.Word.Symbols()
	heading := fmt.Sprintf("%s is **%s**", export.Code(mode.Abridge(entry.Word)), explain.Judgement(trace.Accepted))
	if !isQuery(entry) && trace.Accepted != (entry.Label == sample.Positive) {
		heading += ", against its label"
	}
	steps, read := []string{"q0"}, len(trace.Path)-1
	for i, state := range trace.Path[1:] {
		if i < shownSteps || i >= read-shownSteps {
			steps = append(steps, fmt.Sprintf("─%s→ q%d", mode.Abridge(nfa.NewWord(symbols[i])), state))
		} else if i == shownSteps {
			steps = append(steps, "…")
		}
	}
	paragraphs := []string{heading, export.Code(strings.Join(steps, " "))}
	if trace.Accepted {
		return paragraphs
	}
	last := stateList(trace.Reached[read])
	if read == len(symbols) {
		return append(paragraphs, fmt.Sprintf("It is read to its end, but reaches no final state: only %s.", last))
	}
	symbol := export.Code(mode.Abridge(nfa.NewWord(symbols[read])))
	reason := fmt.Sprintf("Its last path dies at symbol %d of %d: there is no transition on %s from %s.", read+1, len(symbols), symbol, last)
	if !slices.Contains(a.Alphabet, a.Classes.Symbol(symbols[read])) {
		reason += " That symbol is in none of the labelled words."
	}
	return append(paragraphs, reason)
}

func stateList(states []int) string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = fmt.Sprint("q", state)
	}
	return strings.Join(names, ", ")
}
