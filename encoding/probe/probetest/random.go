package probetest

import (
	"math/rand/v2"
	"testing"

	"nfa-lsp/encoding"
)

// automatonRules restrict the automaton, under any encoding.
var automatonRules = []string{
	":- delta(I,C,J), not q(J).",
	":- delta(I,C,I).",
	":- delta(I,_,J), J < I.",
	":- delta(I,_,J), J > I+1.",
	":- final(1).",
	":- k = 2.",
	":- #count { I : final(I) } > 1.",
	":- q(I), symbol(C), not delta(I,C,_).",
	":- delta(I,C,J), delta(I,C,M), J != M.",
	`:- symbol("c"), k < 3.`,
	"entered(J) :- delta(I,_,J), I < J. :- q(J), J > 0, not entered(J).",
	"#minimize { 1,I,C,J : delta(I,C,J) }.",
	"#maximize { I+1 : final(I) }.",
}

// wordRules read the words, under plain. Most of them make its `%@ lazy` false.
var wordRules = []string{
	":- final(I), #count { W : positive(W), reach(W,I) } < 2.",
	":- #count { W : negative(W) } < 2, k < 3.",
	"used(I) :- reach(W,I), negative(W). :- q(I), not used(I).",
	":- reach(W,I), reach(W,J), I != J.",
	":- prefix(W), not reach(W,_).",
	"#minimize { 1,W,I : reach(W,I) }.",
}

// Random returns a sound variant with one or two further rules, and an encoding with
// the same answers that has no symmetry breaking and always gets all words.
func Random(t testing.TB, r *rand.Rand) (variant, reference *encoding.Encoding) {
	t.Helper()
	base := []string{"plain", "plain", "default", "sat"}[r.IntN(4)]
	var rules []string
	for range 1 + r.IntN(2) {
		if base == "plain" && r.IntN(2) == 0 {
			rules = append(rules, wordRules[r.IntN(len(wordRules))])
		} else {
			rules = append(rules, automatonRules[r.IntN(len(automatonRules))])
		}
	}
	reference = Variant(t, "plain", append([]string{"%@ lazy => "}, rules...)...)
	if base == "plain" && r.IntN(4) == 0 {
		// This says the same in other words, so that it is not known to be sound.
		rules = append(rules, ":- negative(W), accepted(W). => :- negative(W), reach(W,I), final(I).")
	}
	return Variant(t, base, rules...), reference
}
