// Package workbench has the tools for variants of an encoding.
package workbench

import (
	"nfa-lsp/lsp/feature"
)

// New returns the feature.
func New(*feature.Host) feature.Feature {
	return feature.Feature{}
}
