package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

func cursor(text string) int { return len(marks.Replace(text[:strings.Index(text, "‸")])) }

func TestRename(t *testing.T) {
	for _, c := range []struct{ text, name, refusal string }{
		{`«‸p»(1). p. -«p»(X) :- «p»(X;2), q(p(1)), r("p"). #show «p»/1. #defined «p»/1. % p`, "s", ""},
		{"%*! «p»(X) is odd. *%\n«p‸»(1).", "s", ""},
		{"#const «n» = 3. n. p(«‸n»,n(1),1..«n»). &n { «n» }. #program s(n). p(n).", "m", ""},
		{"p(t). #program s(«t»). p(«t‸»+1). #program c(t). p(t).", "u", ""},
		{"p(«‸X») :- q(«X»), 1 { r(«X»,Y) }. p(X) :- q(X).", "Z", ""},
		{":- 1 { p(«X‸») : q(«X»); r(X,Y) }.", "Y", ""},
		{"«‸met»(1,2). :- «met»(_,_).", "accept", ""},
		{"«‸accept»(1,2).", "met", ""},
		{"‸p(1). q(1,2). :- -q(1).", "q", "q/1 is already used at a.lp:1:19"},
		{"p(‸a,b).", "b", "already used"},
		{"p(‸X) :- q(X), 1 { r(Y) }.", "Y", "already used"},
		{"p(Y) :- q(Y), 1 { r(‸X) }.", "Y", "already used"},
		{"‸p(1). p(1;1,2).", "q", "pool"},
		{"‸p(1).\n:- p(1,.", "q", "syntax error"},
		{"‸final(0).", "f", "fixed"},
		{":- ‸positive(_).", "f", "fixed"},
		{":- ‸accept(_,_).", "f", "fixed"},
		{"p(‸k).", "f", "fixed"},
		{"p(‸a).", "k", "fixed"},
		{"‸p(0).", "final", "fixed"},
		{"‸p.", "P", "lower-case"},
		{"‸p.", "not", "lower-case"},
		{"‸p.", "a. b", "lower-case"},
		{"‸p.", "", "lower-case"},
		{"p(‸X).", "_", "upper-case"},
	} {
		text := marks.Replace(c.text)
		a := analyse(text, closed)
		symbol, ok := a.SymbolAt(a.Files[0], cursor(c.text))
		if !ok {
			t.Errorf("%s: no symbol", c.text)
			continue
		}
		places, err := a.Rename(symbol, c.name)
		if got := marked(text, places); got != strings.Replace(c.text, "‸", "", 1) || (err != nil) != (c.refusal != "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s\ngot %s, %v", c.text, got, err)
		}
	}
}

func TestDocs(t *testing.T) {
	for text, want := range map[string]string{
		"% Far.\n\n% One\n% two.\np(A,B) :- q(A,B).":                 "p(A,B): One\ntwo.",
		"a. % Of a.\np(1,2). % Of p.\n:- p(From,_), p(_,To).":        "p(From,To): Of p.",
		"%*!\n  #p(Node,Cost).\n  A price.\n*%\na.\n% Not.\np(1,2).": "p(Node,Cost): A price.",
		"%*! Plain. *%\n{ p(X,X) : q(X) }.":                          "p(X,X2): Plain.",
		"%   p(U,V)   two halves\n\n:- p(_,_).":                      "p(U,V): two halves",
		"% p/2: a pair\n\np(1,2).":                                   "p(X1,X2): a pair",
		"% p(A,B) :- old(A,B).\n\n%@ lazy\n% Define\np(1,2).":        "p(X1,X2): ",
	} {
		a := analyse(text, analysis.Contract{})
		p := a.Predicate(program.Signature{Name: "p", Arity: 2})
		if got := a.Pattern(p) + ": " + a.Doc(p); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCursor(t *testing.T) {
	for text, want := range map[string]analysis.Wanted{
		"‸": analysis.AnyHead, "a. «b‸c»": analysis.AnyHead, "«#sh‸»": analysis.AnyHead, ":~ a. [1]\n‸": analysis.AnyHead, "%* a *%‸": analysis.AnyHead,
		"a :- ‸": analysis.AnyLiteral, "a :- b, not «c‸»\nd.": analysis.AnyLiteral, ":- 1 { p(X) : ‸ }.": analysis.AnyLiteral,
		"a :- p(1,‸": analysis.AnyTerm, "a :- X < «Y‸».": analysis.AnyTerm, ":~ a. [‸]": analysis.AnyTerm, "#const n = ‸": analysis.AnyTerm,
		"#show «p‸»/1.": analysis.AnyArity, `#include "a b/«p‸a.lp»".`: analysis.AnyFileName, `#include "‸`: analysis.AnyFileName,
		"% a‸": analysis.Nothing, `p("a‸").`: analysis.Nothing, "#script (lua)\nx.‸\n#end.": analysis.Nothing,
	} {
		file := analyse(marks.Replace(text), closed).Files[0]
		c := analysis.CursorAt(file, cursor(text))
		if got := marks.Replace(file.At(c.Word).Text()); c.Wanted != want || got != "" && marked(file.Text, []source.Location{file.At(c.Word)}) != strings.Replace(text, "‸", "", 1) {
			t.Errorf("%s: got %v for %q", text, c.Wanted, got)
		}
	}
}

// FuzzAnalysis asks every question at every place.
func FuzzAnalysis(f *testing.F) {
	f.Add("%*! p(X) *%\np(X;1,2) :- q(X+1), not r(_), 1 { s(Y) : t(Y) }. #show p/1. #const n=1. #program s(t). &a { X } = t.")
	f.Add("p(X,Y :- q(f(X), \"a\n#include \"x")
	f.Fuzz(func(t *testing.T, text string) {
		a := analyse(text, closed)
		for _, problem := range a.Check() {
			_ = problem.String() + problem.Text()
		}
		analysis.Outline(a.Files[0].Root().Children())
		for _, p := range a.Predicates {
			_ = a.Doc(p) + a.Pattern(p)
		}
		for offset := range min(len(text), 200) + 1 {
			c := analysis.CursorAt(a.Files[0], offset)
			_, _ = a.Files[0].At(c.Word).Text(), c.Variables()
			a.Called(c)
			if symbol, ok := a.SymbolAt(a.Files[0], offset); ok {
				if len(slices.Collect(a.References(symbol))) == 0 {
					t.Fatalf("%s at %d is not its own reference", symbol, offset)
				}
				_, _ = a.Rename(symbol, "new")
				_, _ = a.Rename(symbol, "New")
			}
		}
	})
}
