package lsp

import (
	"maps"
	"slices"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
)

// AddFeature gives the servers of one test a further feature.
func AddFeature(t *testing.T, newFeature func(*feature.Host) feature.Feature) {
	usual := features
	features = append(slices.Clone(usual), newFeature)
	t.Cleanup(func() { features = usual })
}

// RecordMethods returns a function that lists the requests and commands of the test's server, once it has started.
func RecordMethods(t *testing.T) func() []string {
	usual := features
	t.Cleanup(func() { features = usual })
	methods := append(slices.Collect(maps.Keys(documentRequests)), protocol.MethodWorkspaceSymbol)
	features = nil
	for _, newFeature := range usual {
		features = append(features, func(host *feature.Host) feature.Feature {
			f := newFeature(host)
			methods = slices.AppendSeq(slices.AppendSeq(methods, maps.Keys(f.Requests)), maps.Keys(f.Commands))
			return f
		})
	}
	return func() []string { return slices.Compact(slices.Sorted(slices.Values(methods))) }
}
