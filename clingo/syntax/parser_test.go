package syntax_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

func parse(text string) *syntax.File { return syntax.Parse(source.NewFile("a.lp", text)) }

var valid = []string{
	"",
	"s(0). #show s/1.",
	"%* a %* b *% junk( *% s(0).",
	"#const n=3. s(0..n-1). t(Q+1) :- s(Q), Q == 1. a :- . 1 { f(Q) : s(Q) } 1.",
	"#theory t { e { - : 1, binary, left }; &len/0 : e, {<=}, e, any }. &len { u - v } <= 2.",
	"#!/usr/bin/env clingo\na.",
	"#script (python)\nx = '%*' # \"\n#end. a.",
	"#script\n( lua )#end .",
	`#include "a.lp". #include <incmode>.`,
	"#showp/1. #show - p / 0x1 . #show p/1 %c\n.",
	"a :- 1 < X < 3.",
	"asp 1 0 0\n0\n",
	syntax.ByteOrderMark + "a.",
	"p(" + strings.Repeat("1+", 100_000) + "1).",
	"p(" + strings.Repeat("f(", syntax.MaxDepth-2) + "a" + strings.Repeat(")", syntax.MaxDepth-1) + ".",
}

func TestValid(t *testing.T) {
	for _, text := range valid {
		if problems := parse(text).Problems; len(problems) > 0 {
			t.Errorf("%.80q: %v", text, problems)
		}
	}
}

// Each text has one typo, between « and ». The rule "ok." after it must be understood.
var typos = []struct{ text, message string }{
	{"final(0) :-\ns(0) «:-» go.", `expected "," or ".", found ":-"`},
	{"a :- «b»\nc :- d.", "missing full stop"},
	{"p(1«)» % why\n\n#show p/1.", "missing full stop"},
	{"a :- «b»\n     c, 1 { d }.", "missing comma"},
	{":~ «a» [1@2]", "missing full stop"},
	{"a :- b «c».", `expected "," or ".", found "c"`},
	{"a :- b, «.»", "expected a literal"},
	{"p(a «:-» q.", `expected "," or ")"`},
	{"p(1«.»5).", "whole numbers"},
	{"p(0«7»).", "cannot start with 0"},
	{"p(a«.» b).", `expected "," or ")"`},
	{`p(«"a).»`, "no closing quote"},
	{`p(«"a\tb"»).`, "unknown escape"},
	{`p(«"a\").»`, "no closing quote"},
	{`p(«"\t\\"»).`, "unknown escape"},
	{"«#scripts» (lua).", "Did you mean #script?"},
	{"#script (lua) x = 1 #end «;»\t.", `expected "."`},
	{"p(«“»a”).", "only ASCII"},
	{"a :- «\\»+ b.", `Negation is written "not"`},
	{"a :- X =«<» 3.", `Write "<="`},
	{"«/»/ a comment", `starts with "%"`},
	{"«#» a comment", `starts with "%"`},
	{"a. «.»", "expected a rule"},
	{"«Edge»(1,2).", "lower-case"},
	{"«#shw» p/1.", `Did you mean #show?`},
	{":~ a, «,» b. [1@2,X]", "expected a literal"},
	{"#const n = 1«..»3.", "an interval"},
	{"#const n = «X».", "a variable"},
	{"#heuristic a. [1«]»", "modifier"},
	{"{ a; b «.»", `expected ";" or "}"`},
	{"#include «facts».", "double quotes"},
	{"#theory t { e { - : 1, «ternary» } }.", `"unary" or "binary"`},
	{"&a { x + «}».", "theory term"},
	{"#script («1»)\na.b(\n#end.", "python or lua"},
	{"«#script %c\n(lua)» x. y #end.", "comment"},
	{strings.Repeat("(", syntax.MaxDepth) + "«(».", "limit"},
}

func TestOneTypoGivesOneError(t *testing.T) {
	for _, typo := range typos {
		file := parse(strings.NewReplacer("«", "", "»", "").Replace(typo.text) + "\nok.")
		if len(file.Problems) != 1 {
			t.Errorf("%.80q: %v", typo.text, file.Problems)
			continue
		}
		problem := file.Problems[0]
		marked := file.Text[:problem.Start] + "«" + problem.Text() + "»" + file.Text[problem.End:]
		if marked != typo.text+"\nok." || !strings.Contains(problem.Message, typo.message) {
			t.Errorf("want %.80q, %s\ngot  %.80q, %s", typo.text, typo.message, marked, problem.Message)
		}
		if last := file.Root().Child(file.Root().Len() - 1); last.Kind() != syntax.Rule || last.Text() != "ok." {
			t.Errorf("%.80q: the next rule is lost in %q", typo.text, last.Text())
		}
		if len(problem.Fixes) > 0 && len(parse(source.Apply(file.Text, problem.Fixes[0].Edits)).Problems) > 0 {
			t.Errorf("%q: %q does not mend it", typo.text, problem.Fixes[0].Title)
		}
	}
}

func TestUnfinishedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"%* 50% kept *%":       "a.lp:1:1: error: unterminated comment",
		"a :- %* b":            "a.lp:1:6: error: unterminated comment",
		"a :- b":               "a.lp:1:6: error: missing full stop",
		"a :- b,\n":            "a.lp:1:7: error: expected a literal, found the end of the file",
		"#script (lua)\nx = 1": `a.lp:1:1: error: this script has no "#end."`,
	} {
		if problems := parse(text).Problems; len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
			t.Errorf("%q: got %v, want %s", text, problems, want)
		}
	}
}

func TestGarbageIsCutOff(t *testing.T) {
	for _, line := range []string{"?.\n", "a\n", ":~ a [1]\n"} {
		problems := parse(strings.Repeat(line, 100_000)).Problems
		if last := problems[len(problems)-1]; len(problems) > 1001 || !strings.Contains(last.Message, "not read") {
			t.Errorf("%q: %d problems, the last is %v", line, len(problems), last)
		}
	}
}

func TestHugeFileIsRefused(t *testing.T) {
	problems := parse("p(" + strings.Repeat(";", syntax.MaxNodes+1) + ").").Problems
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "limit") {
		t.Error(problems)
	}
}

func TestTree(t *testing.T) {
	file := parse("-p(X+2*Y-1;a) :- not q, 1 { r : s }. % c")
	var got []string
	for _, n := range file.PathTo(strings.Index(file.Text, "Y")) {
		got = append(got, n.Text())
	}
	want := []string{"-p(X+2*Y-1;a) :- not q, 1 { r : s }.", "-p(X+2*Y-1;a)", "p(X+2*Y-1;a)", "X+2*Y-1", "X+2*Y-1", "2*Y", "Y"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	rule := file.Root().Child(0)
	atom, body := rule.Child(0).Child(0), rule.Find(syntax.Body)
	if !atom.Negative() || atom.Name() != "p" || atom.Len() != 2 || body.Child(0).Negations() != 1 || body.Child(1).Child(0).Kind() != syntax.Aggregate {
		t.Error("wrong parts")
	}
	if len(file.Comments) != 1 || file.At(file.Comments[0]).Text() != "% c" {
		t.Errorf("comments: %v", file.Comments)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range valid[:len(valid)-2] {
		f.Add(text)
	}
	for _, typo := range typos[:len(typos)-1] {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(typo.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := parse(text)
		file.Root().Walk(func(n syntax.Node) bool {
			done := n.Span().Start
			for child := range n.Children() {
				if span := child.Span(); span.Start < done || span.End < span.Start || span.End > n.Span().End {
					t.Fatalf("%v lies out of order in %v", span, n.Span())
				}
				done = child.Span().End
			}
			return true
		})
		for _, problem := range file.Problems {
			_ = problem.String() + problem.Text()
		}
		if len(file.Problems) > 0 || file.Root().Child(0).Kind() == syntax.Aspif {
			return
		}
		spans := slices.Clone(file.Comments)
		for _, token := range file.Tokens(file.Root().Span()) {
			spans = append(spans, token.Span)
		}
		var removals []source.Edit
		for _, span := range spans {
			removals = append(removals, source.Edit{Span: span})
		}
		if rest := source.Apply(text, removals); strings.Trim(strings.TrimPrefix(rest, syntax.ByteOrderMark), " \t\r\n") != "" {
			t.Fatalf("%q is in no token or comment", rest)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, lines := range []int{100, 100_000} {
		text := syntaxtest.Large(lines)
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parse(text)
			}
		})
	}
}

func TestMissingCommaHasAFix(t *testing.T) {
	for _, want := range []string{"a :- b(X)‸ c(X).", "a :- b‸ not c.", "a :- b‸ 1 { c }.", "p(X‸ Y).", "{ a : b‸ c }.", "a :- b : c‸ d.", "a :- b(1)‸c."} {
		text := strings.Replace(want, "‸", "", 1)
		problems := syntax.Parse(source.NewFile("", text)).Problems
		if len(problems) != 1 || len(problems[0].Fixes) == 0 || source.Apply(text, problems[0].Fixes[0].Edits) != strings.Replace(want, "‸", ",", 1) {
			t.Errorf("%s: %v", want, problems)
		}
	}
}
