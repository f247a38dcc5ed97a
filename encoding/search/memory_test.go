package search_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func remembering() search.Options {
	options := oneCore()
	options.Memory = search.NewMemory()
	return options
}

func with(s nfa.Sample, example nfa.Example) nfa.Sample {
	return nfa.NewSample(append(slices.Clone(s.Examples), example))
}

func without(s nfa.Sample, word nfa.Word) nfa.Sample {
	return nfa.NewSample(slices.DeleteFunc(slices.Clone(s.Examples), func(e nfa.Example) bool { return e.Word == word }))
}

func TestEditsEndAtTheSizeOfAColdRun(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		r, options := nfatest.Rand(seed), remembering()
		e := encoding.BuiltIn("")
		if seed%4 == 0 {
			e = variant(t, "plain", "")
		}
		s := nfatest.RandomSample(r, "ab", 8, 4)
		for range 30 {
			word := nfatest.RandomWord(r, "abababc", 4)
			if r.IntN(2) == 0 && len(s.Examples) > 1 {
				word = s.Examples[r.IntN(len(s.Examples))].Word
			}
			if s = without(s, word); r.IntN(4) > 0 {
				s = with(s, nfa.Example{Word: word, Positive: r.IntN(2) == 0})
			}
			warm, cold := learnMinimal(t, search.Task{Sample: s, Encoding: e}, options), learnMinimal(t, task(s, ""), oneCore())
			if warm.Automaton.States != cold.Automaton.States || !slices.Equal(warm.Automaton.Alphabet, s.Alphabet) {
				t.Fatalf("%s on %v: %s over %v after edits, %s cold", e.Name, s.Examples, warm.Summary(), warm.Automaton.Alphabet, cold.Summary())
			}
		}
	}
}

func TestEditsThatCostNoCall(t *testing.T) {
	t.Parallel()
	options := remembering()
	s := nfatest.RandomSample(nfatest.Rand(2), "abc", 40, 7)
	first := learnMinimal(t, task(s, ""), options)
	if first.Stats.Calls == 0 {
		t.Fatal("the sample needs no solver")
	}
	check := func(edit string, s nfa.Sample, samePicture bool) {
		t.Helper()
		result := learnMinimal(t, task(s, ""), options)
		if result.Stats.Calls > 0 || samePicture && !cmp.Equal(result.Automaton, first.Automaton) {
			t.Errorf("%s: %d calls\n%s", edit, result.Stats.Calls, cmp.Diff(first.Automaton, result.Automaton))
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
	learnMinimal(t, task(with(s, nfa.Example{Word: word, Positive: !agreeing.Positive}), ""), options)
	check("back to the first version", s, true)
}

func TestOtherEncodingsKeepNoAutomaton(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		encoding           *encoding.Encoding
		before, after      string
		states, firstTried int
	}{
		{encoding.BuiltIn("paper"), "+a", "+a -b", 2, 1},
		{encoding.BuiltIn("paper"), "+a -", "+a - +aa", 2, 1},
		{variant(t, "plain", ""), "+a -", "+a - +aa", 2, 2}, // Being lazy, it keeps the bound.
	} {
		options := remembering()
		learn := func(words string) search.Result {
			return learnMinimal(t, search.Task{Sample: nfatest.Sample(words), Encoding: c.encoding}, options)
		}
		learn(c.before)
		firstTried := 0
		options.Update = func(r search.Result) {
			if firstTried == 0 {
				firstTried = r.Size
			}
		}
		if result := learn(c.after); result.Automaton.States != c.states || firstTried != c.firstTried {
			t.Errorf("%s on %s: %s, trying from %d", c.encoding.Name, c.after, result.Summary(), firstTried)
		}
		if result := learn(c.before); result.Stats.Calls != 0 {
			t.Errorf("%s back on %s: %d calls", c.encoding.Name, c.before, result.Stats.Calls)
		}
	}
}
