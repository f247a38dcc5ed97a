package main

import (
	"os"
	"testing"
)

func TestFmtPrints(t *testing.T) {
	inFolder(t, map[string]string{"a.lp": "a:-b.", "tidy.lp": "a.\n", "bad.lp": "a:-b c.", "a.samples": "+a\n-\n"})
	for _, c := range []struct {
		line, input, want string
		status            int
	}{
		{"a.lp a.samples", "", "a :- b.\n+ a\n- ε\n", 0},
		{"-", "-p(1):-q.\nq.", "-p(1) :- q.\nq.\n", 0},
		{"-", "-p(1):-q\n  q  q.", "-p(1):-q\n  q  q.", 2},
		{"-", "+ab\n-b", "+ ab\n- b\n", 0},
		{"bad.lp", "", "a:-b c.", 2},
		{"-l a.lp tidy.lp", "", "a.lp\n", 1},
		{"-l tidy.lp", "", "", 0},
		{"-w -", "a.", "", 2},
	} {
		if output, messages, status := runLine(t, "fmt "+c.line, c.input); output != c.want || status != c.status || (messages != "") != (status == 2) {
			t.Errorf("fmt %s: status %d, %q, %q", c.line, status, output, messages)
		}
	}
}

func TestFmtRewritesAndLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		status        int
	}{
		"plain":           {"a:-b.", "a :- b.\n", 0},
		"Latin-1":         {"a:-b. %\xe9", "a :- b. %\xe9\n", 0},
		"byte order mark": {"\ufeffa:-b.\r\n", "\ufeffa :- b.\r\n", 0},
		"UTF-16":          {"\xff\xfea\x00 \x00.\x00", "\xff\xfea\x00.\x00\n\x00", 0},
		"broken UTF-16":   {"\xff\xfe%\x00\x00\xd8a\x00", "\xff\xfe%\x00\x00\xd8a\x00", 2},
		"syntax error":    {"a:-b c.", "a:-b c.", 2},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"a.lp": c.before})
			if err := os.Symlink("a.lp", "link.lp"); err != nil {
				t.Fatal(err)
			}
			_, messages, status := runLine(t, "fmt -w link.lp", "")
			text, _ := os.ReadFile("a.lp")
			if target, _ := os.Readlink("link.lp"); string(text) != c.after || status != c.status || target != "a.lp" {
				t.Errorf("status %d, %q, link to %q, %s", status, text, target, messages)
			}
		})
	}
}
