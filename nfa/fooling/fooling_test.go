package fooling_test

import (
	"testing"

	"nfa-lsp/nfa/fooling"
	"nfa-lsp/nfa/nfatest"
)

func TestBoundsHoldOnTheirProofAlone(t *testing.T) {
	sizes := map[int]int{}
	for seed := range 600 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "ab", 1+seed%12, 4)
		graph := fooling.NewGraph(s, s.Numbered(), 8+seed%40)
		for _, cuts := range [][]fooling.Cut{graph.Anchored(), graph.Central(), graph.Largest()} {
			proof, holds := graph.Proof(cuts)
			if below := min(len(cuts)-1, 2); !holds || nfatest.Minimum(s.With(proof), below) <= below {
				t.Fatalf("%v: the cuts %v are not shown by %v", s.Examples, cuts, proof)
			}
			sizes[len(cuts)]++
		}
	}
	if sizes[3] < 50 {
		t.Errorf("few large sets were tested: %v", sizes)
	}
}

func TestProofRefusesCutsThatMayShareAState(t *testing.T) {
	s := nfatest.Sample("+a +aa -b")
	if proof, holds := fooling.NewGraph(s, s.Numbered(), 100).Proof([]fooling.Cut{{}, {Example: 0, At: 1}}); holds {
		t.Errorf("proved by %v", proof)
	}
}

func TestOneStateAgreesWithBruteForce(t *testing.T) {
	refuted := 0
	for seed := range 1000 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "abc", 1+seed%5, 3)
		proof := fooling.OneState(s, s.Numbered())
		if (proof != nil) != (nfatest.Minimum(s, 1) > 1) || proof != nil && nfatest.Minimum(s.With(proof), 1) == 1 {
			t.Fatalf("%v: the proof is %v", s, proof)
		}
		refuted += min(len(proof), 1)
	}
	if refuted < 100 || refuted > 900 {
		t.Errorf("%d of the samples need more than one state", refuted)
	}
}
