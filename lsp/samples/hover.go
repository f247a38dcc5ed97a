package samples

import (
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/results"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// shownSteps is how much of a long run a hover spells out, at each end.
const shownSteps = 20

// hover shows the automaton on any line that is not blank, and on a word its run too.
func (f samples) hover(r *feature.Request) (markdown string, at source.Span) {
	line := r.File.Line(r.File.LineAt(r.Span.Start))
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || strings.TrimSpace(r.File.At(line).Text()) == "" {
		return "", at
	}
	markdown = results.Markdown(f.Host, r, result)
	document := r.Sample(r.File)
	if entries := document.Within(line); len(entries) > 0 && result.Automaton != nil {
		return describeRun(result.Automaton, document.Symbols, entries[0]) + "\n\n" + markdown, entries[0].Span()
	}
	return markdown, line
}

func describeRun(a *nfa.Automaton, mode sample.Mode, entry sample.Entry) string {
	run, symbols := a.Matcher().Run(entry.Word), entry.Word.Symbols()
	verdict := "rejected"
	if run.Accepted {
		verdict = "accepted"
	}
	text := fmt.Sprintf("%s is **%s**", export.Code(mode.Spell(entry.Word)), verdict)
	if entry.Label != sample.Query && run.Accepted != (entry.Label == sample.Positive) {
		text += ", against its label"
	}
	steps := []string{"q0"}
	for i, state := range run.Path[1:] {
		steps = append(steps, fmt.Sprintf("─%s→ q%d", mode.Spell(nfa.NewWord(symbols[i])), state))
	}
	if len(steps) > 2*shownSteps {
		steps = slices.Replace(steps, shownSteps, len(steps)-shownSteps, "…")
	}
	return text + "\n\n" + export.Code(strings.Join(steps, " "))
}
