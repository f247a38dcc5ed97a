package merge_test

import (
	"slices"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/merge"
	"nfa-lsp/nfa/nfatest"
)

// refine returns the last automaton of some steps, and checks that each fits.
func refine(t *testing.T, s nfa.Sample, counts []int, options merge.RefineOptions, steps int) (best *nfa.Automaton) {
	t.Helper()
	refiner := merge.NewRefiner(s, s.Numbered(), counts, options)
	for range steps {
		a, _ := refiner.Step(t.Context())
		if a == nil {
			continue
		}
		if len(a.Misclassified(s)) > options.Errors || options.PrefixClosed && len(a.Final) > 0 && len(a.Final) < a.States {
			t.Fatalf("%v does not fit %v with %+v", a, s.Examples, options)
		}
		best = a
	}
	return best
}

func traces(target *nfa.Automaton, seed, words int) (examples []nfa.Example) {
	r := nfatest.Rand(seed)
	for range words {
		examples = append(examples, nfa.Example{Word: nfatest.RandomWalk(r, target, 3+r.IntN(15)), Positive: true})
	}
	return examples
}

func sameLanguage(t *testing.T, a, b *nfa.Automaton) bool {
	t.Helper()
	_, differ, err := nfa.ShortestDifference(nfa.NewBudget(t.Context(), nfa.DefaultSteps), a, b)
	if err != nil {
		t.Fatal(err)
	}
	return !differ
}

func TestEveryRefinementFits(t *testing.T) {
	for seed := range 300 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "abc"[:1+seed%3], 1+seed%40, 7)
		counts := make([]int, len(s.Examples))
		for i := range counts {
			counts[i] = 1 + r.IntN(1+seed%4)
		}
		options := merge.RefineOptions{Errors: seed % 7 / 4, PrefixClosed: seed%5 == 0, Seed: seed}
		if refine(t, s, counts, options, 20) == nil && !options.PrefixClosed {
			t.Fatalf("no automaton for %v", s.Examples)
		}
	}
}

func TestPositiveTracesGiveTheirSource(t *testing.T) {
	for seed, words := range []int{400, 400, 400, 30_000} { // The last is too large to be merged whole.
		target := nfatest.RandomProtocol(nfatest.Rand(seed), "abcdefgh", 6)
		if a := refine(t, nfa.NewSample(traces(target, seed, words)), nil, merge.RefineOptions{}, 40); !sameLanguage(t, a, target) {
			t.Errorf("got %v, want %v", a, target)
		}
	}
}

func TestErrorsGoToMislabelledWords(t *testing.T) {
	target := nfatest.RandomProtocol(nfatest.Rand(1), "abcdefgh", 6)
	examples := traces(target, 1, 400)
	for _, example := range traces(target, 2, 3) {
		examples = slices.DeleteFunc(examples, func(e nfa.Example) bool { return e == example })
		examples = append(examples, nfa.Example{Word: example.Word})
	}
	if a := refine(t, nfa.NewSample(examples), nil, merge.RefineOptions{Errors: 3}, 200); !sameLanguage(t, a, target) {
		t.Errorf("got %v, want %v", a, target)
	}
}
