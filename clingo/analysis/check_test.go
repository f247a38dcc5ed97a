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

var closed = analysis.Contract{
	Inputs: []analysis.Fixed{
		{Signature: program.Signature{Name: "positive", Arity: 1}, Parameters: []string{"P"}},
		{Signature: program.Signature{Name: "accept", Arity: 2}, Optional: true},
	},
	Outputs:   []analysis.Fixed{{Signature: program.Signature{Name: "final", Arity: 1}}},
	Constants: []analysis.Fixed{{Signature: program.Signature{Name: "k"}, Positive: true}},
	Closed:    true,
}

func analyse(text string, contract analysis.Contract) *analysis.Analysis {
	return analysis.New(program.Load(source.NewFile("a.lp", text), nil, program.Options{}), contract)
}

var marks = strings.NewReplacer("«", "", "»", "", "‸", "")

func marked(text string, places []source.Location) string {
	var edits []source.Edit
	for _, place := range places {
		edits = append(edits, source.Edit{Span: place.Span, Text: "«" + place.Text() + "»"})
	}
	return source.Apply(text, edits)
}

// checkProblems expects problems with a code exactly at the marks, the first with a message.
func checkProblems(t *testing.T, contract analysis.Contract, code string, cases map[string]string) {
	t.Helper()
	for want, message := range cases {
		text := marks.Replace(want)
		problems := slices.DeleteFunc(analyse(text, contract).Check(), func(p source.Problem) bool { return p.Code != code })
		var places []source.Location
		for _, problem := range problems {
			places = append(places, problem.Location)
		}
		if marked(text, places) != want || len(problems) > 0 && !strings.Contains(problems[0].String(), message) {
			t.Errorf("want %s with %q\ngot  %s with %v", want, message, marked(text, places), problems)
		}
	}
}

func TestUnsafe(t *testing.T) {
	checkProblems(t, closed, "unsafe", map[string]string{
		"sink(Q) :- s(Q), not edge(Q,_,_).":                  "",
		"full(«Q») :- edge(Q,A) : sym(A).":                   "conditional literal",
		`w("żółć"). p(«X») :- not w(X).`:                     `under "not"`,
		"p(«X»,«Y»).":                                        "X is unsafe: no positive atom",
		"p(«_») :- q.":                                       "any value",
		"p(«X») :- X < 3.":                                   "comparison",
		"p(«X») :- q(Y), X != Y.":                            "comparison",
		"p(«X») :- q(X*X).":                                  "arithmetic",
		"p(«X») :- q(X/2).":                                  "arithmetic",
		"p(«X») :- q(1..X).":                                 "",
		"p(«X») :- q(X;Y), r(Y).":                            "pool",
		":- q(X;Y), r(X;Y), s(1,Z;Z,1), not s(Z,Z).":         "",
		"#const n=1. [override] #const n=0. p(X) :- q(X*n).": "",
		"p(X) :- q(2*X+1).":                                  "",
		"p(X,Z) :- Z = X+1, (X,a) = Y, q(Y).":                "",
		"p(N) :- N = #count { X : q(X) }.":                   "",
		"p(«N») :- N < #count { X : q(X) }.":                 "",
		":- 1 #count { «X» : q(Y) }.":                        "local to this element",
		"{ p(«X») : q(Y) } = 1.":                             "local to this element",
		"{ p(X) : q(X); r(«X») }.":                           "",
		"#minimize { «C»,X : p(X) }.":                        "",
		":~ p(X). [«C»@1,X]":                                 "",
		"#heuristic p(X). [X,level]":                         "",
		"p(«I»+1,T) :- T = 1..k, not q(I).":                  `under "not"`,
		"p(«X») :- q(k-1).":                                  "",
		"&sum { «X» : p(Y) } = 1.":                           "",
		"s(Q) :- 0 <= Q, Q < 3. % only 5.4 says unsafe":      "",
		"p(X) :- q(a+1). % clingo drops this rule":           "",
		"p(X) :- q(X,. % one error is enough":                "",
	})
}

func TestUnsafeFollowsTheVersion(t *testing.T) {
	for text, unsafeIn := range map[string]string{
		"s(«Q») :- 0 <= Q, Q < 3.":        "5.4.1",
		":- 1 { p(X) }, q(«X»;1).":        "5.4.1 5.8.2 5.7.0 unknown",
		"p :- q(0*«X»).":                  "5.4.1 5.8.2 5.7.0 unknown",
		"p :- not -q(«_»).":               "5.4.1 5.8.2 5.7.0 unknown",
		"#program s(t). p :- q(«X»+t).":   "5.4.1 5.8.2 5.7.0 unknown",
		"#const n=0. p(«X») :- q(X*n+1).": "5.4.1 5.8.2 5.7.0 unknown",
		"p(«X») :- X = |X*X| = 1.":        "5.4.1",
	} {
		for version := range strings.FieldsSeq("5.4.1 5.8.2 5.7.0 unknown") {
			want := text
			if !strings.Contains(unsafeIn, version) {
				want = marks.Replace(text)
			}
			checkProblems(t, analysis.Contract{Clingo: func() string { return version }}, "unsafe", map[string]string{want: ""})
		}
	}
}

func TestUndefined(t *testing.T) {
	checkProblems(t, analysis.Contract{}, "undefined", map[string]string{
		"#defined neg/1. :- neg(W), «acc»(W).":                                   "info: nothing derives acc/1",
		":- «in»(X). :- not in(1).":                                              "#defined",
		"edge(1,2). :- «edeg»(X,X). :- «edeg»(1,1).":                             "warning: nothing derives edeg/2. Did you mean edge/2?",
		"edge(1,2). #show «edge»/1.":                                             "Did you mean edge/2?",
		"p1(1). node1(1). :- «node2»(1), «p2»(1).":                               "#defined",
		"p(1;1,2). #external e. :- p(_), p(_,_), e.":                             "",
		"on(1). :- on(X), «no»(X).":                                              "warning: nothing derives no/1. Did you mean on/1?",
		"on(1). :- «in»(X), not in(X+1).":                                        "info",
		":- «rule»(X,_), rule(_,X), «rule»(X).":                                  "info: nothing derives rule/2",
		":- «rlue»(X), «rule»(X), not rule(1).":                                  "warning: nothing derives rlue/1. Did you mean rule/1?",
		"position(1). :- «positionX»(1).":                                        "info",
		"#include <incmode>. #program check(t). :- query(t).":                    "",
		"#program initial. light. #program dynamic. alight' :- 'light, _alight.": "",
		"p. :- -«p».": "-p/0",
		"reach(X,Y :- e(X,Y).\ne(1,2). :- reach(1,_).": "",
		`#include "gone.lp". :- defined_in_that_file.`: "",
	})
	checkProblems(t, closed, "undefined", map[string]string{
		":- positive(P), accept(P,_).":      "",
		":- «positiv»(P).":                  "error: nothing derives positiv/1. Did you mean positive/1?",
		":- «other»(1). :- not «other»(2).": "warning: nothing derives other/1, so it is always false",
		":- «accept»(1).":                   "always false",
	})
}

func TestConstants(t *testing.T) {
	checkProblems(t, closed, "constant", map[string]string{
		"#const n=1. #const «n»=1.":                       "error: n is defined twice",
		"#const n=1. #const n=2. [override] #const n=3.":  "",
		"#const n=1. [override] #const «n»=2. [override]": "twice",
		"#const «a»=b+1. #const «b»=f(a). #const c=a.":    "through itself",
		"#const depth=1. p(«dpeth»).":                     "warning: dpeth occurs only once. Did you mean depth?",
		"#const depth=1. p(dpeth). q(dpeth).":             "",
		"name(anna). name(anne). name(anne).":             "",
	})
	checkProblems(t, closed, "overflow", map[string]string{
		"p(2147483647,-2147483648,«2147483648»,«0x80000000»,«99999999999999999999999»).": "wraps", "#show p/99999999999.": "",
	})
	checkProblems(t, closed, analysis.MissingConstant, map[string]string{
		"p(«steps»-1). p(steps+1). p(1..(«n»)).":                                      "drops the rule",
		"p(k-1,-a). #const n=1. p(1..n). #program step(t). p(t-1). &sum { x+y } = 1.": "",
		"% clingo -c n=3 a.lp\np(1..n).":                                              "",
		"#const steps=1. p(«stpes»+1).":                                               "Did you mean steps?",
	})
}

func TestHints(t *testing.T) {
	checkProblems(t, analysis.Contract{}, "unused", map[string]string{
		"a. b.": "", "a. «b». b. c. :- c. #show a/0.": "b/0 is derived but never used", "#show. p. -p.": "",
	})
	checkProblems(t, closed, "unused", map[string]string{"final(0). «b».": ""})
	checkProblems(t, closed, "singleton", map[string]string{
		"p(X) :- q(X,«Y»,_,_Z).": "Write _", "p(X).": "", ":- 1 { p(«X»); q(«X») }.": "", ":- 1 { p(X) }, q(X).": "",
	})
}

func TestFixes(t *testing.T) {
	for text, want := range map[string]string{
		"final(P) :- positiv(P).":  "final(P) :- positive(P).",
		"final(0) :- other.":       "#defined other/0.\nfinal(0) :- other.",
		"final(0) :- positive(P).": "final(0) :- positive(_).",
	} {
		got := source.Apply(text, analyse(text, closed).Check()[0].Fixes[0].Edits)
		if left := analyse(got, closed).Check(); got != want || len(left) > 0 {
			t.Errorf("got %q with %v, want %q", got, left, want)
		}
	}
}

func TestLongChainOfAssignments(t *testing.T) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "X%d = X%d, ", i, i+1)
	}
	if problems := analyse("final(X0) :- "+text.String()+"positive(X20000).", closed).Check(); len(problems) > 0 {
		t.Error(problems[0])
	}
}
