package properties_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/properties"
)

// outline names the properties that hold, and the line of a clash.
func outline(p properties.Properties) string {
	var names []string
	for name, holds := range map[string]bool{
		"sound": p.Sound, "nfas": p.AllNFAs, "dfas": p.AllDFAs, "size": p.MonotoneInSize, "words": p.MonotoneInWords,
		"numbers": p.IgnoresStateNumbers, "checks": p.OnlyChecksWords, "symmetry": len(p.Symmetry.Constraints) > 0, "clash": p.Symmetry.Clash != nil,
	} {
		if holds {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

const (
	exact    = "checks nfas numbers size sound words"
	harmless = "checks numbers sound words"
	negative = ":- negative(W), accepted(W)."
)

func TestProperties(t *testing.T) {
	for _, c := range []struct {
		variant []string
		want    string
	}{
		{[]string{"plain"}, exact},
		{[]string{"sat"}, exact},
		{[]string{"default"}, "checks nfas numbers size sound symmetry words"},
		{[]string{"paper"}, "numbers size sound words"},
		{[]string{"dfa"}, "checks dfas numbers size sound symmetry words"},

		// Comments, blanks, names and the order of a body change nothing.
		{[]string{"plain", "% mine", "#show reach/2.", "%@ lazy => "}, exact},
		{[]string{"plain", negative + " => :- accepted( X ) ,% why\n negative(X)."}, exact},
		{[]string{"plain", "accepted(W) :- => ok(W) :-", "not accepted => not ok", ", accepted(W). => , ok(W)."}, exact},
		{[]string{"plain", "%@ options --heuristic=Domain"}, harmless},

		// Rules about the automaton alone.
		{[]string{"plain", ":- delta(I,C,I)."}, harmless},
		{[]string{"plain", `:- delta(0,"a",J), J != 0.`}, harmless},
		{[]string{"plain", ":- q(I), symbol(C), #count { J : delta(I,C,J) } > 1."}, harmless},
		{[]string{"plain", "#minimize { 1,I,C,J : delta(I,C,J) }."}, harmless},
		{[]string{"plain", "{ delta(I,C,J) } :- q(I), symbol(C), q(J). => { delta(I,C,J) : q(J) } 1 :- q(I), symbol(C)."}, harmless},
		{[]string{"paper", ":- prefix(P), not has_state(P). => ", "has_state(P) :- prefix(P), q(N), x(P,N). => "}, harmless},
		{[]string{"plain", ":- delta(I,_,J), J < I."}, "checks sound words"},
		{[]string{"plain", ":- final(1)."}, "checks sound words"},
		{[]string{"plain", "odd(1).", ":- final(I), odd(I)."}, "checks sound words"},
		{[]string{"plain", "#minimize { I : final(I) }."}, "checks sound words"},
		{[]string{"plain", "#minimize { 1@I : final(I) }."}, "checks sound words"},
		{[]string{"plain", ":- #sum { I : final(I) } > 1."}, "checks sound words"},

		// Rules about words.
		{[]string{"plain", ":- reach(W,I), reach(W,J), I != J."}, "numbers sound words"},
		{[]string{"plain", ":- positive(W), #count { I : reach(W,I), final(I) } > 1."}, "numbers sound words"},
		{[]string{"plain", ":- final(I), #count { W : positive(W), reach(W,I) } < 2."}, "numbers sound"},
		{[]string{"plain", "used(I) :- reach(_,I).", ":- q(I), not used(I)."}, "numbers sound"},
		{[]string{"plain", ":- prefix(W), accepted(W), not positive(W)."}, "numbers sound"},
		{[]string{"plain", ":- prefix(W), accepted(W), not join(W,_,_)."}, "numbers sound"},
		{[]string{"plain", "inner(U) :- join(U,_,V).", ":- accepted(W), not inner(W)."}, "numbers sound"},
		{[]string{"plain", "good(W) :- positive(W).", ":- accepted(W), not good(W)."}, "numbers sound"},
		{[]string{"plain", "good(W) :- positive(W), reach(W,0).", ":- positive(W), not good(W)."}, "numbers sound words"},
		{[]string{"plain", ":- accepted(V), accepted(W), V < W."}, "numbers sound"},
		{[]string{"default", ":- from(W,I), from(W,J), I != J."}, "numbers sound symmetry"},

		// What may let a wrong automaton through.
		{[]string{"plain", negative + " => "}, "numbers words"},
		{[]string{"plain", negative + " => :- negative(W), accepted(W), W != lambda."}, "numbers words"},
		{[]string{"plain", "accepted(W) :- positive(W)."}, "numbers"},
		{[]string{"plain", "{ reach(W,0) } :- prefix(W)."}, "numbers words"},
		{[]string{"plain", "q(k)."}, ""},
		{[]string{"plain", "{ delta(I,C,I+1) } :- q(I), symbol(C)."}, "words"},
		{[]string{"plain", "{ delta(0,a,0) }."}, "numbers words"},
		{[]string{"plain", "#external reach(lambda,I) : q(I). [true]"}, "numbers"},
		{[]string{"plain", "% Test => #program later."}, "numbers"},
		{[]string{"dfa", "{ delta(I,C,J) } :- q(I), symbol(C), q(J)."}, "numbers symmetry"},

		// Symmetry breaking.
		{[]string{"default", ":- delta(I,C,I), I > 0."}, "checks numbers sound symmetry words"},
		{[]string{"default", ":- delta(I,_,J), J < I."}, "checks clash sound symmetry words"},
		{[]string{"default", "entered(J) :- delta(I,_,J), I < J.", ":- q(J), J > 0, not entered(J)."}, "checks clash sound symmetry words"},
		{[]string{"dfa", ":- final(1)."}, "checks clash sound symmetry words"},
		{[]string{"default", ", I > 0, not pinned(_,_,I). => ."}, "sound"},
		{[]string{"plain", "used(I) :- final(I).", ":- used(I), not q(I).", ":- final(1)."}, "checks sound words"},
	} {
		t.Run(fmt.Sprint(c.variant), func(t *testing.T) {
			e := probetest.Variant(t, c.variant[0], c.variant[1:]...)
			if got := outline(e.Properties); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
