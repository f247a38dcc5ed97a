package regex_test

import (
	"regexp"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/regex"
)

func TestCounts(t *testing.T) {
	d, cat := regex.Class(strings.Split("0123456789", "")), regex.Concat
	maybe := func(parts ...*regex.Expr) *regex.Expr { return regex.Union(cat(), cat(parts...)) }
	for want, e := range map[string]*regex.Expr{
		`^[0-9]{2}$`:    cat(d, d),
		`^[0-9]{1,3}$`:  cat(d, maybe(d, maybe(d))),
		`^[0-9]{2,}$`:   cat(d, d, regex.Star(d)),
		`^[0-9]?x$`:     cat(maybe(d), regex.Symbol("x")),
		`^([0-9]{2})?$`: maybe(d, d),
		`^[0-9x]$`:      regex.Union(d, regex.Symbol("x")),
	} {
		if got := e.Anchored(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The matcher, the expanded automaton and the expression each read classes in their own way.
func TestClassesKeepTheLanguage(t *testing.T) {
	classes := nfa.Classes{"0": "d", "1": "d", "]": "d", "x": "l", "😀": "l"}
	for seed := range 1000 {
		r := nfatest.Rand(seed)
		a := nfatest.RandomAutomaton(r, []string{"d", "d-", "dl-"}[seed%3], 1+seed%6).WithClasses(classes)
		e, err := regex.From(nfa.NewBudget(t.Context(), nfa.DefaultSteps), a, "", 100_000)
		if err != nil {
			t.Fatal(err)
		}
		compiled, matcher, expanded := regexp.MustCompile(e.Anchored()), a.Matcher(), a.Expanded().Matcher()
		for range 50 {
			symbols := make([]string, r.IntN(7))
			for i := range symbols {
				symbols[i] = []string{"0", "1", "]", "0", "x", "😀", "-"}[r.IntN(7)]
			}
			word := nfa.NewWord(symbols...)
			want := expanded.Accepts(word)
			if compiled.MatchString(strings.Join(symbols, "")) != want || matcher.Accepts(word) != want || matcher.Run(word).Accepted != want {
				t.Fatalf("%+v and %s differ on %v", a, compiled, word)
			}
		}
	}
}
