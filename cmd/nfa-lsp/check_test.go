package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inFolder changes to a new folder, with a blank in its name, that holds some files.
func inFolder(t testing.TB, files map[string]string) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my work")
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
}

// runLine runs a command line in this process.
func runLine(t testing.TB, line, input string) (stdout, stderr string, status int) {
	var output, messages strings.Builder
	root := newRootCommand()
	root.SetArgs(strings.Fields(line))
	root.SetIn(strings.NewReader(input))
	root.SetOut(&output)
	root.SetErr(&messages)
	status = execute(t.Context(), root)
	return filepath.ToSlash(output.String()), messages.String(), status
}

const guess = "{ delta(I,C,J) } :- q(I), symbol(C), q(J). { final(I) } :- q(I).\n"

func TestCheck(t *testing.T) {
	inFolder(t, map[string]string{
		"enc/main.lp":           `#include "facts.lp". #include "parts/a.lp".` + "\n" + guess + "own(0).",
		"enc/parts/a.lp":        "#include \"b.lp\".\n:- own(X), positive(X), X < k.",
		"enc/parts/b.lp":        ":- positiv(lambda).",
		"enc/parts/lone.lp":     ":- positive(lambda).",
		"plain/main.lp":         `#include "facts.lp". :- given.`,
		"plain/facts.lp":        "given.",
		"shared/a.lp":           `#include "both.lp". x. y.`,
		"shared/b.lp":           `#include "both.lp". x. #show.`,
		"shared/both.lp":        ":- x, y, z.",
		"real/facts.lp":         "q(0).",
		"real/main.lp":          `#include "facts.lp".` + guess,
		"draft.lp":              "{ delta(I,C,J) } :- q(I), symbol(C), q(J).",
		"unicode.lp":            `w("żółć"). p(X) :- not w(X).`,
		"missing.lp":            `#include "gone.lp".`,
		"header.lp":             "%@ lazzy\n" + guess,
		"script.lp":             `#include "code.lp".` + guess,
		"code.lp":               "#script (lua)\n#end.",
		"broken.lp":             guess + "a :- b",
		"windows.lp":            "\ufeffa.\r\nb :- a.\r\n",
		"good.samples":          "+ a\n- b\n",
		"conflict.samples":      "+ ab\n- b\n- ab\n",
		"lost.samples":          "@encoding gone.lp\n+ a\n- b\n",
		"broken.samples":        "@encoding broken.lp\n+ a\n- b\n",
		"abbadingo.txt":         "1 2\n1 3 a b\n",
		"family/paths.lp":       "near(Y) :- home(X), road(X,Y), X < limit+1.",
		"family/maps/small.asp": "#const limit=2. home(1). road(1,2).",
		"family/maps/large.lp":  "#const limit=9. home(1). road(1,3).",
		"apart/rules/a.lp":      ":- given(1).",
		"apart/data/b.lp":       "given(2).",
		"slip/a.lp":             ":- road(1).",
		"slip/b.lp":             "road(1,2).",
		"declared/a.lp":         "%@ program ../apart/data/*.lp -c n=2\n%@ program gone.lp\n:- given(n+1).",
		"automaton/run.lp":      "delta(0,a,1). final(1). :- symbol(C), not delta(_,C,_).",
		"automaton/word.lp":     "symbol(a).",
		"named/enc.lp":          "delta(0,a,0). final(0) :- r(_). r(0). r(lamda).\n#include <incmode>.",
		"named/w.samples":       "@encoding enc.lp\n+ a\n",
		"old-mac.lp":            "% note\ra.\rb.\r",
		"stop.asp":              "e(1,2).\ne(2,3)\ne(3,4).",
		"other.asp":             "p(X).",
	})
	const typo = "enc/parts/b.lp:1:4: error: nothing derives positiv/1. Did you mean positive/1? [undefined]"
	for _, c := range []struct {
		line, input string
		status      int
		starts      []string
	}{
		{"good.samples plain/main.lp draft.lp", "", 0, nil},
		{"windows.lp", "", 0, []string{"windows.lp:1:1: warning: this file starts with a byte order mark"}},
		{"family/paths.lp family/maps/small.asp", "", 0, nil},
		{"./family/paths.lp", "", 0, nil},
		{"apart/rules/a.lp", "", 0, []string{"apart/rules/a.lp:1:4: info: nothing derives given/1"}},
		{"apart/rules/a.lp apart/data/b.lp", "", 0, nil},
		{"slip/a.lp", "", 0, []string{"slip/a.lp:1:4: warning: nothing derives road/1. Did you mean road/2?"}},
		{"declared/a.lp", "", 0, []string{"declared/a.lp:2:1: warning: no file that can be read matches"}},
		{"automaton/run.lp", "", 0, nil},
		{"named/enc.lp", "", 1, []string{"named/enc.lp:1:41: warning: lamda occurs only once. Did you mean lambda?", "named/enc.lp:2:11: error: an encoding cannot use <incmode>"}},
		{"old-mac.lp", "", 0, []string{"old-mac.lp:1:1: warning: this comment hides the lines after it"}},
		{"stop.asp", "", 1, []string{"stop.asp:2:6: error: missing full stop"}},
		{"enc/main.lp", "", 1, []string{typo}},
		{"enc/parts/b.lp", "", 1, []string{typo}},
		{"enc/parts/a.lp enc/main.lp ./enc/parts/b.lp", "", 1, []string{typo}},
		{"enc/parts/lone.lp", "", 0, []string{"enc/parts/lone.lp:1:4: info: nothing derives positive/1"}},
		{"shared/both.lp", "", 0, []string{"shared/both.lp:1:10: info: nothing derives z/0"}},
		{"real/main.lp", "", 0, []string{`real/main.lp:1:10: warning: "facts.lp" stands for`}},
		{"unicode.lp", "", 1, []string{"unicode.lp:1:14: error: X is unsafe"}},
		{"missing.lp", "", 1, []string{"missing.lp:1:10: error: cannot include"}},
		{"header.lp", "", 0, []string{"header.lp:1:1: warning"}},
		{"script.lp", "", 1, []string{"code.lp:1:1: error: this script was not run"}},
		{"script.lp --allow-scripts", "", 0, nil},
		{"conflict.samples", "", 1, []string{"conflict.samples:1:", "conflict.samples:3:"}},
		{"lost.samples", "", 1, []string{"lost.samples:1:"}},
		{"broken.samples", "", 1, []string{"broken.lp:2:6: error: missing full stop"}},
		{"abbadingo.txt other.asp", "", 1, []string{"abbadingo.txt:2:", "other.asp:1:3: error: X is unsafe"}},
		{"-", "a :- b c.", 1, []string{"<stdin>:1:8: error: expected"}},
		{"-", "+ a\n-----\n- b", 1, []string{"<stdin>:2:"}},
		{"gone.lp missing.lp", "", 2, []string{"missing.lp:1:10"}},
	} {
		output, messages, status := runLine(t, "check "+c.line, c.input)
		lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
		ok := status == c.status && len(lines) == len(c.starts) && (messages != "") == (status == 2)
		for i := 0; ok && i < len(lines); i++ {
			ok = strings.HasPrefix(lines[i], c.starts[i])
		}
		if !ok {
			t.Errorf("check %s: status %d\n%s%s", c.line, status, output, messages)
		}
	}
}

func TestCheckCountsWhatItLeavesOut(t *testing.T) {
	output, _, _ := runLine(t, "check -", strings.Repeat("p(X).\n", 1500))
	if strings.Count(output, "\n") != maxChecked || !strings.Contains(output, "501 more problems") {
		t.Errorf("%d lines, ending in %s", strings.Count(output, "\n"), output[len(output)-100:])
	}
}
