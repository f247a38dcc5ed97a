package facts_test

import (
	"slices"
	"testing"

	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa/nfatest"
)

func TestRelatedWordsWordsComeCheapestFirst(t *testing.T) {
	// The halves of the given words have 9 nodes: ε, a, ab, c, cd and ε, b, ab, bb.
	given := nfatest.Sample("+abab +cdbb").Examples
	s := nfatest.Sample("+abab +cdbb -abbb -cdab +ab -abcb -dddd")
	for percent, want := range map[int]string{0: "-abbb -cdab +ab", 20: "-abbb -cdab +ab -abcb", 100: "-abbb -cdab +ab -abcb -dddd"} {
		if got := facts.RelatedWords(s, s.Numbered(), given, percent); !slices.Equal(s.With(got).Examples, nfatest.Sample(want).Examples) {
			t.Errorf("with %d %% more: got %v, want %s", percent, got, want)
		}
	}
}
