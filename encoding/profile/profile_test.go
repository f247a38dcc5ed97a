package profile_test

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
)

var (
	solver   = clingo.New(clingo.Config{})
	instance = encoding.Instance{Sample: nfatest.Sample("+ab +abb +b -a -ba -"), States: 3}
)

// groundRules counts the rules that clingo prints for the untouched text, past the facts.
func groundRules(t *testing.T, e *encoding.Encoding) int {
	count := func(text string) (n int) {
		cmd := exec.Command("clingo", append(e.Arguments(instance), "--text")...)
		cmd.Stdin = strings.NewReader(e.Facts(instance) + text)
		output, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(output)) {
			// These are clingo's own helpers: projections of _, and the parts of an aggregate that it prints later.
			if !strings.HasPrefix(line, "#show") && !strings.HasPrefix(line, "#p_") && !strings.Contains(line, "<=>") {
				n++
			}
		}
		return n
	}
	return count(e.Program.Files[0].Text) - count("")
}

func count(t testing.TB, e *encoding.Encoding) *profile.Profile {
	p, err := profile.Count(t.Context(), solver, e, instance)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTotalsAgainstClingo(t *testing.T) {
	for _, name := range []string{"plain", "paper", "default", "sat", "dfa"} {
		e := probetest.Variant(t, name)
		if got, want := count(t, e).Total, groundRules(t, e); got != want {
			t.Errorf("%s: %d instances, but clingo prints %d", name, got, want)
		}
	}
}

// Nothing depends on the added rule, so it accounts for all that clingo prints more.
func TestEachKindOfRuleAgainstClingo(t *testing.T) {
	before := groundRules(t, probetest.Variant(t, "plain"))
	for _, rule := range []string{
		"a.", "a(1..4).", "a(1;2,3).", "-a(I) :- q(I), not final(I).", "a :- .", "a(I) :- q(I), q(J).", "a(I) :- delta(I,C,J).", "a(I) :- delta(I,_,_).",
		"a(I+J) :- q(I), % a comment. \n q(J), I < J.", "a :- final(I) : q(I).", `a("probe_rule(0)") :- final(I).`, "a :- q(7).",
		"{ a }.", "{ a(I) : q(I) }.", "1 { a(I,J) : q(J) } 2 :- final(I).", "a(I); b(I) :- final(I).", "a(I) : q(I).", "not final(0) :- final(I).",
		":- final(I), final(J), I < J.", ":- not final(I) : q(I).", ":- q(I), #count { J : delta(I,C,J) } > 2.", "#false :- final(I).",
		":~ final(I). [1@2,I]", ":~ . [1]", "#minimize { 1,I,C,J : delta(I,C,J); 2,I : final(I); 3 }.",
		"#heuristic final(I) : q(I). [1,false]", "#heuristic final(0). [1@2,true]",
	} {
		e := probetest.Variant(t, "plain", rule)
		rules := count(t, e).Rules
		if last, want := rules[len(rules)-1], groundRules(t, e)-before; last.Text() != rule || last.Instances != want {
			t.Errorf("%s: %d instances, but clingo prints %d", rule, last.Instances, want)
		}
	}
}

func TestDominantRules(t *testing.T) {
	const waste = "a(W,I,J,L) :- reach(W,I), delta(I,C,J), delta(J,D,L)."
	var marked []string
	for _, rule := range count(t, probetest.Variant(t, "plain", waste)).Rules {
		if rule.Dominant {
			marked = append(marked, rule.Text())
		}
	}
	if !slices.Equal(marked, []string{waste}) {
		t.Errorf("got %q", marked)
	}
}

func TestFailureGivesNoCounts(t *testing.T) {
	for rule, want := range map[string]error{
		"n(0). n(N+1) :- n(N).": clingo.ErrTimeLimit, "p(X).": clingo.ErrProgram, "#script (python)\n#end.": encoding.ErrFaulty,
	} {
		ctx, cancel := clingo.WithTimeLimit(t.Context(), map[bool]time.Duration{true: 100 * time.Millisecond}[errors.Is(want, clingo.ErrTimeLimit)])
		if p, err := profile.Count(ctx, solver, probetest.Variant(t, "plain", rule), instance); p != nil || !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", rule, err, want)
		}
		cancel()
	}
}

func TestAtoms(t *testing.T) {
	e := probetest.Variant(t, "plain", "pair((W,),f(W)) :- positive(W).", "-odd(V) :- accept(U,V).", ":- final(0).", "#show.")
	words := encoding.Instance{Sample: nfatest.Sample("+ab -a"), States: 2}
	transitions := []nfa.Transition{{From: 0, Symbol: "a", To: 0}, {From: 0, Symbol: "b", To: 1}}
	set, err := profile.Answer(t.Context(), solver, e, words, nfa.New(2, nil, []int{1}, transitions))
	if err != nil || set.Other {
		t.Fatal(err, set)
	}
	for predicate, want := range map[program.Signature]string{
		{Name: "reach", Arity: 2}: "reach(‹ε›,0) reach(‹a›,0) reach(‹ab›,1)",
		{Name: "pair", Arity: 2}:  "pair((‹ab›,),f(‹ab›))",
		{Name: "-odd", Arity: 1}:  "-odd(‹b›)",
	} {
		if got := strings.Join(set.Atoms(predicate, sample.Chars), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if set, err := profile.Answer(t.Context(), solver, e, words, nfa.New(2, nil, []int{0}, nil)); err != nil || !set.Other {
		t.Errorf("an automaton that the encoding lacks: %v, %v", set, err)
	}
}

func BenchmarkProfile(b *testing.B) {
	e, r := probetest.Variant(b, "plain"), nfatest.Rand(1)
	a := nfatest.RandomAutomaton(r, "ab", 6)
	examples := nfatest.RandomSample(r, "ab", 1000, 20).Examples
	for i := range examples {
		examples[i].Positive = a.Accepts(examples[i].Word)
	}
	for name, words := range map[string][]nfa.Example{"small": examples[:10], "large": examples} {
		instance := encoding.Instance{Sample: nfa.NewSample(words), States: a.States}
		b.Run("count/"+name, func(b *testing.B) {
			for b.Loop() {
				if _, err := profile.Count(b.Context(), solver, e, instance); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run("atoms/"+name, func(b *testing.B) {
			for b.Loop() {
				set, err := profile.Answer(b.Context(), solver, e, instance, a)
				if err != nil {
					b.Fatal(err)
				}
				set.Atoms(program.Signature{Name: "reach", Arity: 2}, sample.Chars)
			}
		})
	}
}
