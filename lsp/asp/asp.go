// Package asp has the language features of clingo programs.
package asp

import (
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
)

// New returns the feature.
func New(*feature.Host) feature.Feature {
	return feature.Feature{For: workspace.ASP}
}
