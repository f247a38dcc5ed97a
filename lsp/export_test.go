package lsp

import (
	"slices"
	"testing"

	"nfa-lsp/lsp/feature"
)

// AddFeature gives the servers of one test a further feature.
func AddFeature(t *testing.T, newFeature func(*feature.Host) feature.Feature) {
	usual := features
	features = append(slices.Clone(usual), newFeature)
	t.Cleanup(func() { features = usual })
}
