package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const dates = "+ 2024-01-15\n+ 2023-11-30\n+ 1999-07-04\n+ 2001-09-11\n+ 2010-12-25\n+ 2020-02-29\n+ 1985-10-26\n+ 2016-06-23\n" +
	"+ 2008-08-08\n+ 1969-07-20\n+ 2012-03-14\n+ 2019-05-01\n+ 2022-04-17\n+ 1991-12-26\n+ 2005-01-09\n"

type commandCase struct {
	line, input string
	status      int
	want        string // on either stream
}

func checkCommands(t *testing.T, cases []commandCase) {
	t.Helper()
	for _, c := range cases {
		stdout, stderr, status := runLine(t, c.line, c.input)
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%s with %.60q: status %d, want %d and %s\n%s%s", c.line, c.input, status, c.status, c.want, stdout, stderr)
		}
	}
}

func TestLearnWithClasses(t *testing.T) {
	const digits = "@class [0-9]\n"
	checkCommands(t, []commandCase{
		{"learn - --format regex", digits + dates, 0, "^[0-9]{4}-[0-9]{2}-[0-9]{2}$\n"},
		{`learn - --class \d --class [0-9] --format regex --determinize`, dates, 0, "^[0-9]{4}-[0-9]{2}-[0-9]{2}$\n"},
		{"learn - --format regex", dates, 0, "add `@class [0-9]`"},
		{"learn -", digits + dates + "? 7777-77-77\n", 0, "? 7777-77-77  accepted"},
		{"learn - --format mermaid", digits + dates, 0, "#91;0#45;9#93;"},
		{"learn - --format json", digits + dates, 0, `"classes":{"[0-9]":["0","1",`},
		{"learn - --all 2 --format regex", digits + "+ 1\n- \n", 0, "^[0-9]$"},
		{"learn -", digits + "+ 1\n+ 12\n- \n", 0, "of a form that is not in the sample: 000, 0000"},
		{"learn - --errors 1", digits + "+ 1\n+ 12\n+ 123\n+ 12345\n+\n- 9876\n- 1234\n", 0, "suspect:\n  - 1234\n  - 9876\n"},
		{"learn - --class [a-z] --format regex", digits + "@always [a-c]\n@never [0-9].*\n+ a1\n-\n", 0, "^[a-z]"},
		{"ask -", digits + "+ 1\n- 22\n-\n? 7\n", 0, "? 7  accepted by every"},
		{"enough -", digits + "+ 1\n-\n", 1, "label this word:\n? 00\n"},
		{"why -", digits + "+ 1\n- 22\n", 0, "<stdin>:3:1: - 22"},
		{"learn - --class [0-9] --class [5-z]", dates, 2, "the classes [0-9] and [5-z] overlap"},
		{"learn - --class [0-9a-f]", digits + dates, 2, "<stdin>:1:8: error: the classes [0-9a-f] and [0-9] overlap"},
		{"learn - --class [0-9]", "+ a1\n- a2\n", 2, "all characters of [0-9] count as the same"},
		{"learn - --never 0.*", digits + "+ 12\n", 2, "all characters of [0-9] count as the same"},
	})
}

func TestClassesAreReadBack(t *testing.T) {
	stored := func(format string) string {
		text, stderr, status := runLine(t, "learn - --class [0-9] --format "+format, dates)
		path := filepath.Join(t.TempDir(), "dates."+format)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil || status != 0 {
			t.Fatal(err, stderr)
		}
		return path
	}
	path := stored("json")
	converted, _, _ := runLine(t, "convert "+path+" --complete --format json", "")
	checkCommands(t, []commandCase{
		{"classify " + path + " -", "7777-88-99\n", 0, "+ 7777-88-99\n"},
		{"classify " + path + " -", "77-1\n", 0, "dies at symbol 3, -; allowed there: [0-9]"},
		{"classify " + path + " - --symbols words", "[0-9] 1\n", 2, "has the same name as a class"},
		{"equiv " + path + ` --regex \d{4}-\d\d-\d\d`, "", 0, "the same words"},
		{"equiv " + path + ` --regex \d{4}-\d\d-[0-8]\d`, "", 1, "accepts: 0000-00-90"},
		{"equiv " + path + " " + stored("dot") + " " + stored("jflap") + " -", converted, 0, "3 of 3"},
		{"convert " + path + " --format mata", "", 0, "q0 7 q1\n"},
		{"convert " + path + " --format syms", "", 0, "9\t11\n"},
		{"convert " + path + " --format att", "", 0, "0\t1\t11\n"},
		{"generate " + path, "", 0, "# Its minimal DFA has 11 states"},
		{"convert -", `{"states":1,"transitions":[],"alphabet":["d","1"],"classes":{"d":["1","2"]}}`, 2, "both a symbol of its own and a member"},
		{"convert -", `{"states":1,"transitions":[],"classes":{"d":["1"],"e":["1"]}}`, 2, `a member of both "d" and "e"`},
	})
}
