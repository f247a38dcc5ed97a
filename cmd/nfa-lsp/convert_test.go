package main

import (
	"strings"
	"testing"
)

func TestConvertAutomata(t *testing.T) {
	inFolder(t, map[string]string{"door.dot": doorDFA, "words.samples": evenAs, "broken.dot": "digraph { a -> }"})
	checkSessions(t, []session{
		{"convert door.dot", "", 0, says("→* q0  q2     q1\n")},
		{"convert door.dot --determinize --format json", "", 0, says(
			`{"states":2,"alphabet":["close","open"],"initial":0,"final":[0],"transitions":[{"from":0,"symbol":"open","to":1},{"from":1,"symbol":"close","to":0}],"symbols":"words"}`)},
		{"convert - --format svg", doorDFA, 0, says("<svg", ">open<")},
		{"convert --regex ab --determinize --format json", "", 0, says(`"states":3`)},
		{"convert --regex ab --complete", "", 0, says(" * q2  q3  q3\n   q3  q3  q3\n")},
		{"convert --regex (a|b)* --complete --format json", "", 0, says(`"states":1`)},
		{"convert --regex a. --format regex", "", 0, says("^aa$", "range over a (add")},
		{"convert --regex a[^a] --alphabet bc --format regex", "", 0, says("^a[bc]$")},
		{"convert --regex open+ --symbols words --format regex", "", 0, says("^open( open)*$")},
		{"convert --regex (a|b)*a(a|b){30} --determinize", "", 2, says("too large to build")},
		{"convert --regex (a", "", 2, says("--regex: missing closing )")},
		{"convert --regex a door.dot", "", 2, says("give one file")},
		{"convert words.samples --format dot", "", 2, says("holds words", "nfa-lsp learn")},
		{"convert door.dot --format abbadingo", "", 2, says("this is an automaton", "nfa-lsp generate")},
		{"convert --positive -", "a\n\nb\n", 0, says("+ a\n+ b\n", "blank line")},
		{"convert -", "{\"states\": 1,\n\"transitions\": [],}", 2, says("line 2: invalid character '}'")},
		{"convert broken.dot", "", 2, says("broken.dot: this is not valid DOT: line 1, column 16")},
	})
}

func TestExpressionsWithBlanksAreOverWords(t *testing.T) {
	for _, test := range []struct {
		args        []string
		input, want string
	}{
		{[]string{"convert", "--format", "regex"}, "", "^open( data)* close$\n"},
		{[]string{"classify", "-"}, "open data close\nopen\n", "+ open data close\n- open  # ends too early; allowed next: close data\n"},
		{[]string{"classify", "-"}, "open\n", "- open  # ends too early; allowed next: close data\n"},
	} {
		var output strings.Builder
		root := newRootCommand()
		root.SetArgs(append(test.args, "--regex", "open data* close"))
		root.SetIn(strings.NewReader(test.input))
		root.SetOut(&output)
		root.SetErr(&output)
		if status := execute(t.Context(), root); status != 0 || output.String() != test.want {
			t.Errorf("%v: status %d: %s", test.args, status, &output)
		}
	}
}
