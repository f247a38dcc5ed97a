package sample_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func TestConstraintDirectives(t *testing.T) {
	for _, c := range []struct{ text, constraints, problems string }{
		{"@never .*aa.* # no two\n@NEVER \"b\"\n@always [#c]+\n@prefix-closed\n+ ab\n", "[@never .*aa.* @never b @always [#c]+ @prefix-closed]", ""},
		{"@never [^open]* \"a # b\" .*\n@symbols words\n+ open \"a # b\"\n", `[@never [^open]* "a # b" .*]`, ""},
		{"@never ε\n+ a\n", "[@never ]", ""},
		{"@never a | b\n+ ab\n", "[]", "1 error directive"},
		{"@never (a\n@always\n@prefix-closed no\n+ a\n", "[@prefix-closed]", "1 error directive, 2 error directive, 3 error directive"},
		{"@symbols words\n@never opne .*\n+ open\n", "[@never opne .*]", "2 warning pattern"},

		{"@never a+\n+ b\n+ aa\n", "", "1 error conflict, 3 error conflict"},
		{"- b\n@always a|b\n+ a\n", "", "1 error conflict, 2 error conflict"},
		{"@never a.\n@always .b\n+ b\n- a\n", "", "1 error conflict, 2 error conflict"},
		{"@errors 1\n@never a+\n+ b\n+ aa\n", "", "2 warning conflict, 4 warning conflict"},
		{"@errors 9\n@never a.\n@always .b\n+ b\n- a\n", "", "2 error conflict, 3 error conflict"},
		{"@prefix-closed\n+ abb\n- b\n- ab\n", "", "2 error conflict, 4 error conflict"},
		{"@prefix-closed\n@never a\n+ ab\n", "", "2 error conflict, 3 error conflict"},
		{"@prefix-closed\n@always ab\n- a\n+ b\n", "", "2 error conflict, 3 error conflict"},
		{"@prefix-closed\n@always ab\n@never a\n+ b\n- ba\n", "", "2 error conflict, 3 error conflict"},
	} {
		empty := sample.Parse(source.NewFile("a.samples", strings.SplitAfter(c.text, "\n")[0]), sample.Options{})
		file := source.NewFile("a.samples", c.text)
		for _, document := range []*sample.Document{sample.Parse(file, sample.Options{}), empty.Reparse(file)} {
			var problems []string
			for _, problem := range document.Problems {
				if problem.Severity <= source.Warning {
					problems = append(problems, fmt.Sprint(problem.Line(), " ", problem.Severity, " ", problem.Code))
				}
			}
			slices.Sort(problems)
			if got := fmt.Sprint(document.Constraints); c.constraints != "" && got != c.constraints || strings.Join(problems, ", ") != c.problems {
				t.Errorf("%q: got %s and %v", c.text, got, document.Problems)
			}
			if formatted := sample.Parse(source.NewFile("a.samples", document.Formatted()), sample.Options{}); !formatted.AsksTheSame(document) {
				t.Errorf("%q is formatted to %q", c.text, document.Formatted())
			}
		}
	}
}
