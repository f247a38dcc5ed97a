package merge_test

import (
	"context"
	"math"
	"testing"

	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/merge"
	"nfa-lsp/nfa/nfatest"
)

func TestEveryMergeFits(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for seed := range 600 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "abc"[:1+seed%3], seed%50, 7)
		a, _ := merge.New(s, s.Numbered(), seed%2 == 0).Merge(t.Context(), []merge.Scoring{merge.Evidence, merge.Likelihood}[seed/2%2], 1+seed%7, math.MaxInt)
		if seed%10 == 0 {
			a = merge.DFA(cancelled, s)
		}
		if len(a.Misclassified(s)) > 0 {
			t.Fatalf("%v does not fit %v", a, s.Examples)
		}
	}
}

func TestABeamFindsTheSource(t *testing.T) {
	for seed := range uint64(8) {
		// The larger samples are merged from their shortest words.
		benchmark, err := generate.New(t.Context(), generate.Options{Seed: seed, Alphabet: "abcd", Size: 25, Words: 800 << (seed % 2 * 4), NearMiss: true})
		if err != nil {
			t.Fatal(err)
		}
		s := benchmark.Sample
		a, _ := merge.New(s, s.Numbered(), false).Merge(t.Context(), merge.Likelihood, 81, 100)
		a = a.Prune(t.Context(), s.Words(true))
		if a.States > benchmark.DFA.States || len(a.Misclassified(s)) > 0 {
			t.Errorf("%s: %d states, where the source has %d", benchmark.Regex, a.States, benchmark.DFA.States)
		}
	}
}
