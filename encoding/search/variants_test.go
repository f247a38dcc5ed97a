package search_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
)

func TestNoClaimRestsOnAnInheritedPromise(t *testing.T) {
	t.Parallel()
	var twenty strings.Builder
	twenty.WriteString("-b")
	for length := range 20 {
		twenty.WriteString(" +" + strings.Repeat("a", length+1))
	}
	for _, c := range []struct {
		variant []string
		words   string
		states  int
	}{
		{[]string{"plain", ":- final(I), #count { W : positive(W), reach(W,I) } < 13."}, twenty.String(), 1},
		{[]string{"plain", ":- final(0), #count { W : positive(W) } > 12."}, twenty.String(), 2},
		{[]string{"default", ":- delta(I,_,J), J < I."}, "+aa -a +abb +aaa -", 3},
		{[]string{"default", "entered(J) :- delta(I,_,J), I < J.", ":- q(J), J > 0, not entered(J)."}, "+aa -a +abb +aaa -", 3},
		{[]string{"dfa", ":- not final(1)."}, "+aa -a - -aaa -aaaa", 3},
	} {
		for _, alone := range []bool{false, true} {
			question := search.Task{Sample: nfatest.Sample(c.words), Encoding: probetest.Variant(t, c.variant[0], c.variant[1:]...), Unaided: alone}
			if result := learnMinimal(t, question, oneCore()); result.Automaton.States != c.states {
				t.Errorf("%q, unaided %t: %s", c.variant, alone, result.Summary())
			}
		}
	}
}

func TestSummaries(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		task    search.Task
		want    string
		suffice int
	}{
		{task(nfatest.Sample("+a -b"), "paper"), "2 states, the fewest for paper; 1 suffices", 1},
		{task(nfatest.Sample("+a -aa"), "paper"), "2 states, minimal", 0},
		{task(nfatest.Sample("+a -b - -ba -aa -ab -bb"), "dfa"), "3 states, the fewest for dfa; 2 suffice", 2},
		{unaided(nfatest.Sample("+a -b"), encoding.BuiltIn("paper")), "2 states, the fewest for paper", 0},
		{unaided(nfatest.Sample("+a -"), probetest.Variant(t, "plain")), "2 states, minimal", 0},
		{search.Task{Sample: nfatest.Sample("+a +ab"), Encoding: encoding.BuiltIn(""), Sizes: sample.Sizes{Min: 21, Max: 21}}, "21 states (only 1 is used), at least 1 needed", 1},
	} {
		if result := search.Learn(t.Context(), c.task, oneCore()); result.Summary() != c.want || result.Report().Suffice != c.suffice {
			t.Errorf("got %q and %d, want %q and %d", result.Summary(), result.Report().Suffice, c.want, c.suffice)
		}
	}
}

func TestHelpChangesNoOutcome(t *testing.T) {
	t.Parallel()
	for seed := range 150 {
		r := nfatest.Rand(seed)
		variant, reference := probetest.Random(t, r)
		s := nfatest.RandomSample(r, "ab", 3+r.IntN(30), 3+r.IntN(2))
		sizes := sample.Sizes{Min: 1 + seed%7/6, Max: 4}
		want := search.Learn(t.Context(), search.Task{Sample: s, Encoding: reference, Sizes: sizes, Unaided: true}, oneCore()).Report()
		for _, alone := range []bool{false, true} {
			result := search.Learn(t.Context(), search.Task{Sample: s, Encoding: variant, Sizes: sizes, Unaided: alone}, oneCore())
			got := result.Report()
			if result.Err != nil || got.States != want.States || fmt.Sprint(got.Cost) != fmt.Sprint(want.Cost) || got.States > 0 && nfatest.Misclassified(result.Automaton, s) != nil {
				t.Fatalf("seed %d, unaided %t: got %+v, want %+v\n%s", seed, alone, got, want, variant.Program.Files[0].Text)
			}
			if result.Fits() {
				isAnswer(t, reference, s, result.Automaton)
			}
		}
	}
}

// isAnswer checks that an encoding has exactly this automaton as an answer on all words.
func isAnswer(t *testing.T, e *encoding.Encoding, s nfa.Sample, a *nfa.Automaton) {
	t.Helper()
	var rules strings.Builder
	fmt.Fprintf(&rules, ":- #count { I,C,J : delta(I,C,J) } != %d. :- #count { I : final(I) } != %d.", len(a.Transitions), len(a.Final))
	for _, transition := range a.Transitions {
		fmt.Fprintf(&rules, ":- not delta(%d,%q,%d).", transition.From, transition.Symbol, transition.To)
	}
	for _, state := range a.Final {
		fmt.Fprintf(&rules, ":- not final(%d).", state)
	}
	answer, err := e.Solve(t.Context(), oneCore().Solver, encoding.Query{Instance: encoding.Instance{Sample: s, States: a.States}, Further: rules.String()})
	if err != nil || answer.Automaton == nil {
		t.Fatalf("%v on %v is no answer (%v) of\n%s", a, s.Examples, err, e.Program.Files[0].Text)
	}
}

func TestHelpHidesNoFault(t *testing.T) {
	t.Parallel()
	wrong := 0
	for _, edits := range [][]string{
		{"plain", ":- negative(W), accepted(W). => "},
		{"plain", ":- negative(W), accepted(W). => :- negative(W), accepted(W), not join(_,\"b\",W)."},
		{"plain", ":- positive(W), not accepted(W). => :- positive(W), not accepted(W), k < 3."},
		{"plain", "accepted(W) :- positive(W), join(lambda,_,W)."},
		{"default", ":- reject(U,V), from(U,I), into(V,I), => :- reject(U,V), from(U,I), into(V,I), I > 0,"},
		{"paper", ":- q(N), x(W,N), final(N), negative(W). => :- x(W,0), final(0), negative(W)."},
	} {
		e := probetest.Variant(t, edits[0], edits[1:]...)
		for seed := range 12 {
			s := nfatest.RandomSample(nfatest.Rand(seed), "ab", 4+2*seed, 4)
			alone, aided := search.Learn(t.Context(), unaided(s, e), oneCore()), search.Learn(t.Context(), search.Task{Sample: s, Encoding: e}, oneCore())
			if alone.Status != aided.Status || !slices.Equal(alone.Misclassified, aided.Misclassified) {
				t.Errorf("%q on %v: %s alone, %s with help", edits, s.Examples, alone.Summary(), aided.Summary())
			}
			if alone.Status == search.Wrong {
				wrong++
			}
		}
	}
	if wrong < 40 {
		t.Errorf("only %d runs were wrong", wrong)
	}
}

func TestHelpHidesNoError(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{"p(X).", "%@ options --restarts=sometimes", "delta(0,a,0).", "final(k).", "q(I), symbol(C), q(J). => q(I), symbol(C)."} {
		result := search.Learn(t.Context(), search.Task{Sample: nfatest.Sample("+a -b"), Encoding: probetest.Variant(t, "plain", edit)}, oneCore())
		if result.Err == nil || result.Fits() {
			t.Errorf("%s: %s", edit, result.Summary())
		}
	}
}

func TestAHarmlessRuleCostsOneCall(t *testing.T) {
	t.Parallel()
	s := nfatest.RandomSample(nfatest.Rand(2), "abc", 24, 6)
	want := learnMinimal(t, task(s, ""), oneCore())
	for _, c := range []struct {
		variant []string
		extra   int
	}{{[]string{"default"}, 0}, {[]string{"plain"}, 0}, {[]string{"default", ":- final(I), not q(I)."}, 1}, {[]string{"plain", ":- reach(W,I), not q(I)."}, 1}} {
		got := learnMinimal(t, search.Task{Sample: s, Encoding: probetest.Variant(t, c.variant[0], c.variant[1:]...)}, oneCore())
		if got.Summary() != want.Summary() || got.Stats.Calls != want.Stats.Calls+c.extra {
			t.Errorf("%q: %s in %d calls, and default %s in %d", c.variant, got.Summary(), got.Stats.Calls, want.Summary(), want.Stats.Calls)
		}
	}
}

func TestEveryEncodingHasAnAutomatonLongBeforeAProof(t *testing.T) {
	t.Parallel()
	for _, e := range []*encoding.Encoding{
		encoding.BuiltIn("dfa"), encoding.BuiltIn("paper"), probetest.Variant(t, "plain", ":- final(I), not q(I)."),
		probetest.Variant(t, "default", ":- delta(I,C,J), delta(I,C,M), J != M."),
		probetest.Variant(t, "plain", "#minimize { 1,I : final(I) }."),
	} {
		ctx, cancel := context.WithCancel(t.Context())
		options := oneCore()
		options.Update = func(result search.Result) {
			if result.Fits() {
				cancel()
			}
		}
		result := search.Learn(ctx, search.Task{Sample: hard(), Encoding: e}, options)
		if result.Status != search.Consistent || result.Optimal || nfatest.Misclassified(result.Automaton, hard()) != nil {
			t.Errorf("%s: %s, %v", e.Name, result.Summary(), result.Err)
		}
		cancel()
	}
}

func TestAnInterruptedSearchResumes(t *testing.T) {
	t.Parallel()
	question := search.Task{Sample: nfatest.Sample("+a -b"), Encoding: probetest.Variant(t, "plain", ":- k < 4.", "used :- positive(_)."), Sizes: sample.Sizes{Min: 1, Max: 9}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := oneCore()
	options.Update = func(result search.Result) {
		if result.LowerBound == 3 {
			cancel()
		}
	}
	_, knowledge := search.Resume(ctx, question, search.Knowledge{}, options)
	options.Update = func(result search.Result) {
		if result.Size != 0 && result.Size < 3 {
			t.Errorf("size %d was tried again", result.Size)
		}
	}
	if result, _ := search.Resume(t.Context(), question, knowledge, options); result.Summary() != "4 states, the fewest for mine.lp; 1 suffices" {
		t.Error(result.Summary())
	}
}
