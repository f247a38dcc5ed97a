// Package samples has the language features of sample files.
package samples

import (
	"slices"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

type samples struct{ *feature.Host }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	f := samples{host}
	return feature.Feature{For: workspace.Samples, Diagnostics: diagnostics, Hover: f.hover}
}

func diagnostics(snapshot *workspace.Snapshot, file *source.File) []source.Problem {
	document := snapshot.Sample(file)
	if document.Encoding == "" {
		return document.Problems
	}
	_, problems := search.NewTask(document, nil, snapshot.Read)
	return slices.Concat(document.Problems, problems)
}
