package generate_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/google/go-cmp/cmp"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
)

func text(w nfa.Word) string { return strings.Join(w.Symbols(), "") }

// check makes a benchmark, and has Go's regexp confirm its labels and its DFA.
func check(t *testing.T, o generate.Options) generate.Benchmark {
	t.Helper()
	b, err := generate.New(t.Context(), o)
	if err != nil {
		t.Fatalf("%+v: %v", o, err)
	}
	regex := regexp.MustCompile(`^(?:` + b.Regex + `)$`)
	for _, example := range b.Sample.Examples {
		if regex.MatchString(text(example.Word)) != example.Positive {
			t.Fatalf("%+v: %s mislabels %v", o, b.Regex, example)
		}
	}
	r, matcher := nfatest.Rand(1), b.DFA.Matcher()
	for range 200 {
		var word nfa.Word
		for range r.IntN(6) {
			word = word.Append(b.DFA.Alphabet[r.IntN(len(b.DFA.Alphabet))])
		}
		if regex.MatchString(text(word)) != matcher.Accepts(word) {
			t.Fatalf("the DFA of %s is wrong on %v", b.Regex, word)
		}
	}
	if o.Words > 0 && len(b.Sample.Examples) != o.Words {
		t.Errorf("%+v: %d words", o, len(b.Sample.Examples))
	}
	return b
}

func TestRandomSamplesAreCompleteAndWithinThePapersLimits(t *testing.T) {
	for seed := range 24 {
		alphabet := "abcdefgh"[:2+seed%4*2]
		b := check(t, generate.Options{Seed: uint64(seed), Alphabet: alphabet, Size: 27 + seed%20, NearMiss: seed%3 == 0})
		positive, negative := b.Sample.Words(true), b.Sample.Words(false)
		if len(positive) < 8 || len(negative) < 8 || len(b.Sample.Examples) > 1000 || len(b.Sample.Alphabet) != len(alphabet) {
			t.Errorf("seed %d: %d and %d words over %v", seed, len(positive), len(negative), b.Sample.Alphabet)
		}
		used := map[nfa.Transition]bool{}
		ends := map[int]bool{}
		matcher := b.DFA.Matcher()
		for _, example := range b.Sample.Examples {
			path, symbols := matcher.Run(example.Word).Path, example.Word.Symbols()
			for i := 1; i < len(path); i++ {
				used[nfa.Transition{From: path[i-1], Symbol: symbols[i-1], To: path[i]}] = true
			}
			ends[path[len(path)-1]] = ends[path[len(path)-1]] || example.Positive
		}
		if !b.Complete || len(used) != len(b.DFA.Transitions) || slices.ContainsFunc(b.DFA.Final, func(q int) bool { return !ends[q] }) {
			t.Errorf("seed %d: the sample of %s is not structurally complete", seed, b.Regex)
		}
	}
}

func TestSeedFixesTheSample(t *testing.T) {
	sample := func(seed uint64) string { return fmt.Sprint(check(t, generate.Options{Seed: seed}).Sample) }
	if diff := cmp.Diff(sample(7), sample(7)); diff != "" {
		t.Error(diff)
	}
	if sample(7) == sample(8) {
		t.Error("two seeds gave the same sample")
	}
}

func TestGivenExpressions(t *testing.T) {
	for _, o := range []generate.Options{
		{Regex: `(a|b)*abb`},
		{Regex: `(a|b)*abb`, Words: 5001},
		{Regex: `a*b`, Words: 300},
		{Regex: `ab|cd`},
		{Regex: `^\d{2,4}(\.\d+)?$`},
		{Regex: `(?i)ok+!`},
		{Regex: `.*x[^x]{2}`, Alphabet: "yz"},
		{Regex: `([a -]\b)+a`},
		{Regex: `\s+ż(ó|ł)*"#`},
		{Regex: `a*b*`, NearMiss: true},
		{Regex: `a*b*c*`},
		{Regex: `((()*)*)*ab`},
	} {
		b := check(t, o)
		if len(b.Sample.Words(true)) == 0 || len(b.Sample.Words(false)) == 0 {
			t.Errorf("%s: a kind of word is missing", o.Regex)
		}
	}
}

func TestNegativesAreTruncatedAsLittleAsPossible(t *testing.T) {
	for _, word := range check(t, generate.Options{Regex: `(a|b)*abb`, Words: 200}).Sample.Words(false) {
		if !strings.HasSuffix(text(word), "ab") {
			t.Errorf("%v is not one symbol short of a positive word", word)
		}
	}
}

func TestNearMissesAreOneEditFromAPositiveWord(t *testing.T) {
	s := check(t, generate.Options{Seed: 3, Alphabet: "abc", Words: 200, NearMiss: true}).Sample
	for _, negative := range s.Words(false) {
		if !slices.ContainsFunc(s.Words(true), func(w nfa.Word) bool { return levenshtein.ComputeDistance(text(w), text(negative)) == 1 }) {
			t.Errorf("%v is near no positive word", negative)
		}
	}
}

func TestALanguageOfAllWordsHasOnlyPositiveOnes(t *testing.T) {
	if b := check(t, generate.Options{Regex: `(a|b)*`}); !b.Complete || len(b.Sample.Words(true)) < 8 {
		t.Errorf("%+v", b)
	}
}

func TestSamplesOfAutomata(t *testing.T) {
	for seed := range 40 {
		a := nfatest.RandomAutomaton(nfatest.Rand(seed), "ab", 2+seed%4)
		if len(a.Reachable().Final) == 0 {
			continue
		}
		b, err := generate.New(t.Context(), generate.Options{Automaton: a, NearMiss: seed%2 == 0})
		if err != nil || !b.Complete || len(a.Misclassified(b.Sample)) > 0 {
			t.Errorf("%+v gives %+v: %v", a, b, err)
		}
	}
}

func TestAnEndedContextEndsTheDrawing(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := generate.New(ctx, generate.Options{Regex: `(a|b)*abb`, Words: generate.MaxWords}); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestRefusals(t *testing.T) {
	for want, o := range map[string]generate.Options{
		"missing closing )":      {Regex: `(a`},
		"too long":               {Regex: strings.Repeat(`a{1000}`, 5)},
		"only 4 different":       {Regex: `ab|cd`, Words: 10},
		"Give an alphabet":       {Regex: `.+`},
		"has no word":            {Regex: `a^b`},
		"cannot be a symbol":     {Regex: `a\nb`},
		"more than 10000 states": {Regex: `[ab]*a[ab]{20}`},
		"number of words":        {Words: -1},
		"size of an":             {Size: 1000},
		"gave a valid sample.":   {Size: 2},
	} {
		if _, err := generate.New(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for _, words := range []int{0, 100_000} {
		b.Run(fmt.Sprint("words=", words), func(b *testing.B) {
			for b.Loop() {
				if _, err := generate.New(b.Context(), generate.Options{Seed: 1, Alphabet: "abcd", Words: words}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
