package blame_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

var options = search.Options{Solver: clingo.New(clingo.Config{})}

const (
	rule14 = ":- prefix(P), not has_state(P)."
	rule21 = ":- q(N), x(W,N), final(N), negative(W)."
	rule24 = ":- join(U,C,W), q(N), x(W,N), { delta(J,C,N) : q(J), x(U,J) } = 0."
)

func run(t testing.TB, task search.Task) *blame.Blame {
	return blame.Run(t.Context(), task, search.Learn(t.Context(), task, options), options, nil)
}

// outline lists the alternatives, with a ! before each that is unsound.
func outline(b *blame.Blame) (lines []string) {
	for _, alternative := range b.Alternatives {
		parts := []string{map[blame.Soundness]string{blame.Unknown: "?", blame.Unsound: "!"}[alternative.Soundness]}
		for _, constraint := range alternative.Constraints {
			parts = append(parts, constraint.Text())
		}
		lines = append(lines, strings.Join(parts, ""))
	}
	return lines
}

func TestAlternatives(t *testing.T) {
	for name, test := range map[string]struct {
		variant []string
		words   string
		states  int
		want    []string
	}{
		"one constraint":        {[]string{"plain", ":- delta(I,C,I)."}, "+a +aa", 1, []string{":- delta(I,C,I)."}},
		"comments in it":        {[]string{"plain", ":- % why\n final(0)."}, "+", 1, []string{":- % why\n final(0)."}},
		"two that must both go": {[]string{"plain", ":- final(0).", ":- delta(0,_,0).", ":- k > 5."}, "+a", 1, []string{":- final(0).:- delta(0,_,0)."}},
		"either of two": {
			[]string{"plain", "{ on }.", ":- on.", ":- not on."}, "+a", 1, []string{":- on.", ":- not on."},
		},
		"a larger sound set before an unsound one": {
			[]string{"plain", "{ lax }.", ":- negative(W), accepted(W). => :- negative(W), accepted(W), not lax.", ":- lax.", ":- final(0), not lax.", ":- delta(0,_,0), not lax."},
			"+a", 1, []string{":- final(0), not lax.:- delta(0,_,0), not lax.", "!:- lax."},
		},
		"none":           {[]string{"plain", "symbol(C), q(J). => symbol(C), q(J), I != J."}, "+a", 1, nil},
		"odd loop":       {[]string{"plain", "p :- not p, k = 1."}, "+a", 1, nil},
		"with costs":     {[]string{"plain", ":- final(0).", ":~ final(I). [1,I]"}, "+", 1, []string{":- final(0)."}},
		"in the default": {[]string{"default", ":- final(0)."}, "+", 1, []string{":- final(0)."}},
		"the same fault twice": {
			[]string{"paper", ":- prefix(P), not x(P,_)."}, "+a +aa -b -ab -ba", 1, []string{rule14 + ":- prefix(P), not x(P,_).", "!" + rule21 + rule24},
		},
	} {
		t.Run(name, func(t *testing.T) {
			task := search.Task{Encoding: probetest.Variant(t, test.variant[0], test.variant[1:]...), Sample: nfatest.Sample(test.words)}
			b := run(t, task)
			if b == nil || b.Err != nil || b.Instance.States != test.states || !slices.Equal(outline(b), test.want) {
				t.Fatalf("got %q (%+v), want %q", outline(b), b.Err, test.want)
			}
			for _, alternative := range b.Alternatives {
				if a := alternative.Automaton; a.States != test.states || a.Misclassified(task.Sample) != nil {
					t.Errorf("%v does not fit", a)
				}
			}
			if problems := b.Problems(source.Problem{}, sample.Chars); test.want == nil && !strings.Contains(problems[0].Message, "no constraint is to blame") {
				t.Error(problems)
			}
		})
	}
}

func TestCap(t *testing.T) {
	edits := []string{"1 { pick(1..6) } 1."}
	for i := range 6 {
		edits = append(edits, fmt.Sprintf(":- pick(%d).", i+1))
	}
	b := run(t, search.Task{Encoding: probetest.Variant(t, "plain", edits...), Sample: nfatest.Sample("+a")})
	problems := b.Problems(source.Problem{}, sample.Chars)
	if len(problems) != blame.MaxAlternatives || !strings.Contains(problems[len(problems)-1].Message, "more alternatives") {
		t.Error(problems)
	}
}

func TestNothingToBlame(t *testing.T) {
	for name, task := range map[string]search.Task{
		"right":             {Encoding: probetest.Variant(t, "plain"), Sample: nfatest.Sample("+aaa -a -aa")},
		"too few states":    {Encoding: probetest.Variant(t, "paper"), Sample: nfatest.Sample("+aaa -a -aa"), Sizes: sample.Sizes{Min: 2, Max: 2}},
		"restricted":        {Encoding: probetest.Variant(t, "paper", "%@ restricted"), Sample: nfatest.Sample("+a -b")},
		"size not tried":    {Encoding: probetest.Variant(t, "paper"), Sample: nfatest.Sample("+a -b"), Sizes: sample.Sizes{Min: 2, Max: 3}},
		"it does not run":   {Encoding: probetest.Variant(t, "plain", "p(X)."), Sample: nfatest.Sample("+a")},
		"it has no program": {Encoding: encoding.BuiltIn("ra-ps1"), Sample: nfatest.Sample("+aa -a")},
	} {
		if b := run(t, task); b != nil {
			t.Errorf("%s: %q", name, outline(b))
		}
	}
}

func TestStoppedSearchClearsNoConstraint(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	instance := encoding.Instance{Sample: nfatest.Sample("+a -b"), States: 1}
	b := blame.Find(ctx, options.Solver, blame.Blame{Encoding: probetest.Variant(t, "paper"), Instance: instance, Fitting: nfa.New(1, nil, []int{0}, nil)}, nil)
	if message := b.Problems(source.Problem{}, sample.Chars)[0].Message; !errors.Is(b.Err, context.Canceled) || strings.Contains(message, "no constraint") {
		t.Error(message)
	}
}

// paperTask has words like the paper's, at a size at which only rule 14 stands in the way.
func paperTask(t testing.TB) search.Task {
	benchmark, err := generate.New(t.Context(), generate.Options{Seed: 1, Alphabet: "ab", Regex: "a(bb|ab)*a", Words: 100, NearMiss: true})
	if err != nil {
		t.Fatal(err)
	}
	task := search.Task{Encoding: encoding.BuiltIn(encoding.Default), Sample: benchmark.Sample}
	size := search.Learn(t.Context(), task, options).Automaton.States
	task.Encoding, task.Sizes = probetest.Variant(t, "paper"), sample.Sizes{Min: size, Max: size}
	return task
}

func TestRule14BeforeRule24(t *testing.T) {
	if got := outline(run(t, paperTask(t))); !slices.Equal(got, []string{rule14, "!" + rule24}) {
		t.Errorf("got %q", got)
	}
}

func TestEarlyBlame(t *testing.T) {
	task := search.Task{Encoding: probetest.Variant(t, "paper"), Sample: nfatest.Sample("+a -b")}
	var heard []string
	blame.Run(t.Context(), task, search.Learn(t.Context(), task, options), options, func(b blame.Blame) { heard = append(heard, outline(&b)[0]) })
	if !slices.Equal(heard, []string{rule14}) {
		t.Errorf("got %q", heard)
	}
}

func BenchmarkBlame(b *testing.B) {
	for name, task := range map[string]search.Task{
		"small": {Encoding: probetest.Variant(b, "paper"), Sample: nfatest.Sample("+a -b")}, "large": paperTask(b),
	} {
		result := search.Learn(b.Context(), task, options)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				blame.Run(b.Context(), task, result, options, nil)
			}
		})
	}
}
