package explain

import (
	"fmt"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Suspects marks the labels that a fitting automaton overrules under @errors, each with a fix that flips it.
func Suspects(document *sample.Document, result search.Result) []source.Problem {
	if !result.Fits() || len(result.Misclassified) == 0 {
		return nil
	}
	// A word that stands twice is flipped twice, or it would get both labels.
	flips := map[nfa.Example][]source.Edit{}
	for _, example := range result.Misclassified {
		flips[example] = nil
	}
	for _, entry := range document.Entries {
		example := document.Example(entry)
		if edits, wrong := flips[example]; wrong && entry.Label != sample.Query {
			flips[example] = append(edits, document.Relabel(entry, sample.LabelOf(entry.Label == sample.Negative)))
		}
	}
	var problems []source.Problem
	for _, entry := range document.Find(result.Misclassified) {
		accepted := entry.Label == sample.Negative
		problems = append(problems, source.Problem{
			Location: document.Locate(entry.Span()), Severity: source.Warning, Code: "suspect",
			Message: fmt.Sprintf("this label may be wrong. The automaton with %s %s the word, as one of the errors that @errors allows", search.States(result.Automaton.States), verb(accepted)),
			Fixes:   []source.Fix{{Title: "Flip the label to " + sample.LabelOf(accepted).String(), Edits: flips[document.Example(entry)]}},
		})
	}
	return problems
}
