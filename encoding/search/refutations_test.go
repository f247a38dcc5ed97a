package search_test

import (
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/nfatest"
)

func TestACrashRefutesNothing(t *testing.T) {
	t.Parallel()
	options := search.Options{Solver: clingo.New(clingo.Config{Command: []string{"sh", "-c", "exit 99"}, Jobs: 1})}
	s := nfatest.RandomSample(nfatest.Rand(1), "ab", 12, 4)
	for name, question := range map[string]search.Task{
		"the encoding's own answers": unaided(s, encoding.BuiltIn("plain")),
		// With errors, only clingo refutes sizes.
		"all NFAs": {Sample: s, Encoding: encoding.BuiltIn(""), Errors: 1},
	} {
		if result := search.Learn(t.Context(), question, options); result.Err == nil || result.LowerBound != 1 || len(result.Refutations) > 0 {
			t.Errorf("%s: %s with %v, and the error %v", name, result.Summary(), result.Refutations, result.Err)
		}
	}
}
