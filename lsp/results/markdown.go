package results

import (
	"path/filepath"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/nfa/export"
)

// Markdown returns the text of a hover on a result, with its status and its automaton.
func Markdown(host *feature.Host, r *feature.Request, result *learn.Result) string {
	text := "**" + result.Summary() + "**"
	if result.Automaton == nil {
		text = "**" + result.StatusLine(r.Snapshot) + "**"
	}
	if result.Task.Path != r.File.Path {
		text += " for " + export.Code(filepath.Base(result.Task.Path))
	} else if result.Document.Encoding != "" {
		text += " with the encoding " + export.Code(result.Encoding)
	}
	switch stale := result.Stale(r.Snapshot); {
	case result.BlockedResult(r.Snapshot) != nil && result.Automaton != nil:
		text += "\n\n*Out of date, as an error prevents a new run:* " + export.Code(result.Explanation(r.Snapshot))
	case stale && result.Running:
		text += "\n\n*Out of date: a new run is under way.*"
	case stale:
		text += "\n\n*Out of date: the sample or its encoding has changed. Save to learn again.*"
	case result.Running && result.Automaton != nil:
		text += "\n\n*The search goes on.*"
	case result.Message != "":
		text += "\n\n" + export.Code(result.Message)
	}
	if result.Note != "" {
		text += "\n\n" + result.Note
	}
	if result.Automaton != nil {
		text += "\n\n" + host.Editor.Picture(export.Markdown(result.Automaton))
		text += "\n\n" + result.Language()
	}
	return text
}
