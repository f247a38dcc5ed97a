package cache_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func oneCore() search.Options { return search.Options{Solver: clingo.New(clingo.Config{Jobs: 1})} }

func with(s nfa.Sample, example nfa.Example) nfa.Sample {
	return nfa.NewSample(append(slices.Clone(s.Examples), example))
}

func without(s nfa.Sample, word nfa.Word) nfa.Sample {
	return nfa.NewSample(slices.DeleteFunc(slices.Clone(s.Examples), func(e nfa.Example) bool { return e.Word == word }))
}

// outcome is what must not depend on earlier runs.
func outcome(result search.Result) string {
	return fmt.Sprint(result.Status, result.Report().States, result.Cost, len(result.Misclassified), result.Err)
}

func TestEditsEndAsAColdUnaidedRunOnAllWords(t *testing.T) {
	t.Parallel()
	for seed := range 36 {
		r, c := nfatest.Rand(seed), cache.New("")
		variant, reference := encoding.BuiltIn(""), probetest.Variant(t, "plain", "%@ lazy => ")
		s := nfatest.RandomSample(r, "ab", 5, 3)
		for edit := range 14 {
			if seed%6 > 0 && edit%7 == 0 {
				variant, reference = probetest.Random(t, r)
			}
			word := nfatest.RandomWord(r, "abababc", 3)
			if r.IntN(2) == 0 && len(s.Examples) > 1 {
				word = s.Examples[r.IntN(len(s.Examples))].Word
			}
			s = without(s, word)
			if r.IntN(4) > 0 || len(s.Examples) == 0 {
				s = with(s, nfa.Example{Word: word, Positive: r.IntN(2) == 0})
			}
			sizes := sample.Sizes{Min: 1, Max: 4}
			warm := c.Learn(t.Context(), search.Task{Sample: s, Encoding: variant, Sizes: sizes}, oneCore())
			cold := search.Learn(t.Context(), search.Task{Sample: s, Encoding: reference, Sizes: sizes, Unaided: true}, oneCore())
			if outcome(warm) != outcome(cold) || warm.Fits() && (nfatest.Misclassified(warm.Automaton, s) != nil || !slices.Equal(warm.Automaton.Alphabet, s.Alphabet)) {
				t.Fatalf("seed %d on %v: %s (%v) after edits, %s cold, under\n%s", seed, s.Examples, outcome(warm), warm.Automaton, outcome(cold), variant.Program.Files[0].Text)
			}
		}
	}
}

// Each pair differs in one thing that must keep the first one's result or knowledge from the second.
func TestNothingOutlastsWhatItRestsOn(t *testing.T) {
	t.Parallel()
	const three = "+ aa\n- ε\n- a\n- aaa\n- aaaa\n"
	for _, c := range []struct {
		name, rule, before, after string
	}{
		{name: "sizes", before: three, after: "@states 4..5\n" + three},
		{name: "fewer sizes", before: three, after: "@states 2\n" + three},
		{name: "errors", before: three, after: "@errors 1\n" + three},
		{name: "no more errors", before: "@errors 1\n" + three, after: three},
		{name: "words that were wrong before", before: "@errors 1\n+ aa\n- a\n", after: "@errors 1\n+ aa\n- a\n- b\n"},
		{name: "a constraint", before: "+ a\n- b\n", after: "@never aa\n+ a\n- b\n"},
		{name: "no more constraint", before: "@never aa\n+ a\n- b\n", after: "+ a\n- b\n"},
		{name: "a word that implies others", before: "@prefix-closed\n+ a\n+ ba\n- aa\n", after: "@prefix-closed\n+ a\n+ ba\n"},
		{name: "a symbol that a pattern covers", before: "@always .\n+ a\n", after: "@always .\n+ a\n- bb\n"},
		{name: "a symbol that lifts a rule", rule: `:- k = 1, not symbol("b").`, before: "+ a\n", after: "+ a\n- b\n"},
		{name: "a symbol that brings a rule", rule: `:- k = 1, symbol("b").`, before: "+ a\n", after: "+ a\n- b\n"},
		{name: "a word that lifts a rule", rule: ":- #count { W : positive(W) } < 2.", before: "+ a\n- b\n", after: "+ a\n+ aa\n- b\n"},
		{name: "a word that made it costly", rule: "#minimize { 1,I,C,J : delta(I,C,J) }.", before: "+ ε\n+ a\n- ab\n", after: "+ ε\n- ab\n"},
	} {
		e := encoding.BuiltIn("")
		if c.rule != "" {
			e = probetest.Variant(t, "plain", c.rule)
		}
		task := func(text string) search.Task {
			parsed, _ := search.NewTask(sample.Parse(source.NewFile("a.samples", text), sample.Options{}), e, nil)
			return parsed
		}
		kept := cache.New("")
		kept.Learn(t.Context(), task(c.before), oneCore())
		warm, cold := kept.Learn(t.Context(), task(c.after), oneCore()), search.Learn(t.Context(), task(c.after), oneCore())
		if outcome(warm) != outcome(cold) {
			t.Errorf("%s: %s after the edit, %s cold", c.name, outcome(warm), outcome(cold))
		}
	}
}

func TestEditsThatCostNoCall(t *testing.T) {
	t.Parallel()
	c, options := cache.New(""), oneCore()
	learn := func(s nfa.Sample) search.Result {
		return c.Learn(t.Context(), search.Task{Sample: s, Encoding: encoding.BuiltIn("")}, options)
	}
	s := nfatest.RandomSample(nfatest.Rand(2), "abc", 40, 7)
	first := learn(s)
	if first.Stats.Conflicts == 0 {
		t.Fatal("the sample needs no solver")
	}
	check := func(edit string, s nfa.Sample, samePicture bool) {
		t.Helper()
		result := learn(s)
		if result.Status != search.Minimal || result.Stats != (clingo.Stats{}) || samePicture && !cmp.Equal(result.Automaton, first.Automaton) {
			t.Errorf("%s: %s with %+v\n%s", edit, result.Summary(), result.Stats, cmp.Diff(first.Automaton, result.Automaton))
		}
	}
	word := nfatest.Word("abcabcabc")
	agreeing := nfa.Example{Word: word, Positive: first.Automaton.Accepts(word)}
	check("a word that it gets right", with(s, agreeing), true)
	unused := slices.IndexFunc(s.Examples, func(e nfa.Example) bool { return !slices.Contains(first.Proof, e) })
	check("less a word that the proof did not use", without(s, s.Examples[unused].Word), false)

	options.Update = func(r search.Result) {
		if r.Size != 0 && r.Size < first.LowerBound {
			t.Errorf("size %d was tried again", r.Size)
		}
	}
	learn(with(s, nfa.Example{Word: word, Positive: !agreeing.Positive}))
	check("back to the first version", s, true)
}

func TestAWordThatTheAutomatonGetsRightCostsAVariantAtMostOneCall(t *testing.T) {
	t.Parallel()
	s := nfatest.RandomSample(nfatest.Rand(5), "ab", 12, 4)
	for _, edits := range [][]string{
		{"paper"}, {"dfa"}, {"sat"},
		{"default", ":- final(I), not q(I)."},
		{"default", ":- delta(I,_,J), J > I+1."},
		{"plain", ":- delta(I,C,I)."},
		{"plain", ":- reach(W,I), not q(I)."},
		{"plain", ":- #count { W : positive(W) } < 2."},
		{"plain", "#minimize { 1,I,C,J : delta(I,C,J) }."},
		{"plain", ":- negative(W), accepted(W). => :- negative(W), reach(W,I), final(I)."},
	} {
		c, task := cache.New(""), search.Task{Sample: s, Encoding: probetest.Variant(t, edits[0], edits[1:]...)}
		first := c.Learn(t.Context(), task, oneCore())
		word := nfatest.Word("abbabab")
		task.Sample = with(s, nfa.Example{Word: word, Positive: first.Automaton.Accepts(word)})
		second := c.Learn(t.Context(), task, oneCore())
		if second.Summary() != first.Summary() || second.Stats.Calls > 1 || !cmp.Equal(first.Automaton, second.Automaton) {
			t.Errorf("%q: %s, then %s in %d calls", edits, first.Summary(), second.Summary(), second.Stats.Calls)
		}
	}
}

func TestAnEditOfTheEncodingKeepsWhatIsTrueOfTheSample(t *testing.T) {
	t.Parallel()
	c, task := cache.New(""), search.Task{Sample: nfatest.RandomSample(nfatest.Rand(2), "abc", 40, 7), Encoding: encoding.BuiltIn("")}
	first := c.Learn(t.Context(), task, oneCore())
	task.Encoding = probetest.Variant(t, "plain", ":- final(I), not q(I).")
	if second := c.Learn(t.Context(), task, oneCore()); first.Stats.Conflicts == 0 || second.Stats.Calls != 1 || second.Size != 0 || second.Summary() != first.Summary() {
		t.Errorf("%s in %d calls, then %s in %d", first.Summary(), first.Stats.Calls, second.Summary(), second.Stats.Calls)
	}
}
