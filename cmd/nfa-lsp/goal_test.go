package main

import (
	"strings"
	"testing"
)

func TestGoals(t *testing.T) {
	const words = "+ ab\n+ aab\n+ aaab\n+ aaaab\n"
	for _, c := range []struct {
		line, directives string
		status           int
		want             string // on either stream
	}{
		{"learn - --format regex", "", 0, "^a*b$"},
		{"learn -", "", 0, "2 states, the likeliest found (encoding default)"},
		{"learn - --format json", "", 0, `"goal":"likeliest"`},
		{"learn - --goal smallest", "", 0, "1 state, minimal"},
		{"learn -", "@goal smallest\n", 0, "1 state, minimal"},
		{"learn - --goal likeliest", "@goal smallest\n- b\n- ba\n", 0, "the likeliest found"},
		{"learn - --all 1", "", 0, "1 state, minimal"},
		{"why -", "", 0, "1 state, minimal"},
		{"why -", "", 0, "With the default settings, learn and the editor look for the likeliest"},
		{"learn - --goal best", "", 2, "the goal is smallest or likeliest"},
		{"learn -", "@goal best\n", 2, "<stdin>:1:7: error: the goal is smallest or likeliest"},
		{"learn - --goal likeliest --encoding dfa", "", 2, "Use the encoding default"},
		{"learn - --goal likeliest --unaided", "", 2, "drop --unaided"},
	} {
		stdout, stderr, status := runLine(t, c.line, c.directives+words)
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%s with %q: status %d, want %d and %s\n%s%s", c.line, c.directives, status, c.status, c.want, stdout, stderr)
		}
	}
}
