package regex_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/regex"
)

func TestSimplify(t *testing.T) {
	a, b, c, empty := regex.Symbol("a"), regex.Symbol("b"), regex.Symbol("c"), regex.Concat()
	cat, or, star := regex.Concat, regex.Union, regex.Star
	for want, e := range map[string]*regex.Expr{
		`^$`:           star(or()),
		`^[^\s\S]$`:    cat(a, or()),
		`^a+$`:         cat(star(a), star(a), a),
		`^(ab)+$`:      cat(a, b, star(cat(a, b))),
		`^a*$`:         or(empty, cat(a, star(a)), a),
		`^a[bc]?$`:     or(a, cat(a, b), cat(a, c)),
		`^[ab]*$`:      star(cat(star(a), star(b))),
		`^[bc]*$`:      cat(star(b), star(cat(c, star(b)))),
		`^(a|bc)$`:     or(cat(b, c), a),
		`^a{5}$`:       cat(a, a, a, a, a),
		`^[\-a-d]$`:    or(a, b, c, regex.Symbol("d"), regex.Symbol("-")),
		`^(1\+\x0A)*$`: star(regex.Symbol("1+\n")),
	} {
		if got := e.Anchored(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSameLanguage(t *testing.T) {
	for seed := range 3000 {
		r, alphabet, separator := nfatest.Rand(seed), []string{"ab", "a", `*]\`, "^-|"}[seed%4], []string{"", "", " "}[seed%3]
		a := nfatest.RandomAutomaton(r, alphabet, 1+seed%5)
		e, err := regex.From(nfa.NewBudget(t.Context(), nfa.DefaultSteps), a, separator, 100_000)
		if err != nil {
			t.Fatal(err)
		}
		compiled, matcher := regexp.MustCompile(e.Anchored()), a.Matcher()
		for range 100 {
			word := nfatest.RandomWord(r, alphabet, 9)
			if compiled.MatchString(strings.Join(word.Symbols(), separator)) != matcher.Accepts(word) {
				t.Fatalf("%+v and %s differ on %v", a, compiled, word)
			}
		}
	}
}

func TestTooLong(t *testing.T) {
	if _, err := regex.From(nfa.NewBudget(t.Context(), nfa.DefaultSteps), nfatest.RandomAutomaton(nfatest.Rand(1), "abcd", 100), "", 10_000); !errors.Is(err, regex.ErrTooLong) {
		t.Error(err)
	}
}

func TestFromEndsWithItsBudget(t *testing.T) {
	a := nfatest.RandomAutomaton(nfatest.Rand(1), "abcd", 100)
	if _, err := regex.From(nfa.NewBudget(t.Context(), 500_000), a, "", 1<<40); !errors.Is(err, nfa.ErrBudget) {
		t.Error(err)
	}
}

func BenchmarkFrom(b *testing.B) {
	chain := make([]nfa.Transition, 999)
	for i := range chain {
		chain[i] = nfa.Transition{From: i, Symbol: fmt.Sprint(i * i % 7), To: i + 1}
	}
	for name, a := range map[string]*nfa.Automaton{
		"5":     nfatest.RandomAutomaton(nfatest.Rand(1), "ab", 5),
		"100":   nfatest.RandomAutomaton(nfatest.Rand(1), "abcd", 100),
		"chain": nfa.New(1000, nil, []int{999}, chain),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = regex.From(nfa.NewBudget(b.Context(), nfa.DefaultSteps), a, "", 100_000)
			}
		})
	}
}
