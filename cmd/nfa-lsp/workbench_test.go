package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"nfa-lsp/encoding/probe/probetest"
)

func TestWorkbenchCommands(t *testing.T) {
	inFolder(t, map[string]string{
		"paper.lp": probetest.Text(t, "paper"), "unsafe.lp": probetest.Text(t, "plain", "p(X)."), "other.lp": "a.",
		"switch.lp": probetest.Text(t, "plain", "%@ lazy => #const loops=1.", ":- delta(I,_,I), loops=0."),
		"a.samples": "+ ab\n- a\n", "both.samples": "+ a\n- a\n", "noisy.samples": "@errors 1\n+ a\n", "a.txt": "1 1\n1 1 a\n",
	})
	for _, test := range []struct {
		line, want string
		status     int
	}{
		{"verify paper.lp --quick", "paper.lp:11:1: warning: on the sample {+ ε, - b}", 1},
		{"verify switch.lp a.samples --quick --format json", `"clean":true`, 0},
		{"verify switch.lp --quick --const loops=0", "[incomplete]", 1},
		{"verify unsafe.lp", "[unsafe]", 2},
		{"verify other.lp", "no rule derives delta/3", 2},
		{"verify missing.lp", "missing.lp", 2},
		{"verify ra-ps1", "no logic program", 2},
		{"verify plain both.samples", "[conflict]", 2},
		{"verify plain noisy.samples", "errors/1", 2},
		{"verify plain --clingo no-such-clingo", "install it", 2},
		{"verify plain --time-limit 1ns", "not verified", 1},

		{"profile a.samples --encoding plain", "* <plain>:8: { delta", 0},
		{"profile a.samples --encoding plain --states 10 --format json", `"instances":200`, 0},
		{"profile a.samples --encoding plain --atoms positive/1", "positive(‹ab›)\n", 0},
		{"profile a.samples --encoding plain --atoms reach/3", "no predicate reach/3", 2},
		{"profile a.samples --encoding unsafe.lp --states 2", "[unsafe]", 2},
		{"profile a.samples --encoding ra-ps1", "no logic program", 2},

		{"variant paper.lp", "already exists", 2},
		{"variant no.lp --from ra-ps1", "Start from one of", 2},
		{"variant no.lp --sample a.txt", "only a .samples file", 2},
		{"variant no.lp --sample missing.samples", "missing.samples", 2},
		{"variant facts.lp", "cannot name an encoding", 2},
	} {
		if stdout, stderr, status := runLine(t, test.line, ""); status != test.status || !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s%s", test.line, status, test.status, test.want, stdout, stderr)
		}
	}
	if _, err := os.Stat("no.lp"); err == nil || readText(t, "paper.lp") != probetest.Text(t, "paper") {
		t.Error("a refused variant wrote a file")
	}
}

func TestVariantForASample(t *testing.T) {
	inFolder(t, map[string]string{"words/a.samples": "\ufeff@encoding paper # slow\r\n+ a\r\n- b\r\n"})
	if _, stderr, status := runLine(t, "variant encodings/mine.lp --sample words/a.samples", ""); status != 0 {
		t.Fatal(stderr)
	}
	if got := readText(t, "words/a.samples"); got != "\ufeff@encoding ../encodings/mine.lp # slow\r\n+ a\r\n- b\r\n" {
		t.Errorf("got %q", got)
	}
	if stdout, stderr, _ := runLine(t, "learn words/a.samples", ""); !strings.HasPrefix(stdout, "2 states") {
		t.Error(stdout, stderr)
	}
}

func TestLearnBlamesTheRuleThatExcludesAnAutomaton(t *testing.T) {
	useOwnCache(t)
	plain := probetest.Text(t, "plain")
	place := fmt.Sprintf("mine.lp:%d:1: warning: an automaton with 2 states fits <stdin>, but the encoding has none. Without this constraint", strings.Count(plain, "\n")+1)
	for _, c := range []struct {
		name, header, rule, flags string
		status                    int
		isBlamed                  bool
	}{
		{name: "no automaton", rule: ":- final(0).", status: 1, isBlamed: true},
		{name: "no automaton of the given size", rule: ":- final(0).", flags: "--states 2", status: 1, isBlamed: true},
		{name: "a larger automaton", rule: ":- k < 3.", isBlamed: true},
		{name: "larger on purpose", header: "%@ restricted\n", rule: ":- k < 3."},
		{name: "too few states", rule: ":- final(1).", flags: "--states 1", status: 1},
		{name: "a harmless rule", rule: ":- final(1)."},
		{name: "JSON", rule: ":- final(0).", flags: "--format json", status: 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			inFolder(t, map[string]string{"mine.lp": c.header + plain + c.rule})
			_, stderr, status := runLine(t, "learn - --encoding mine.lp "+c.flags, evenAs)
			if status != c.status || strings.Contains(stderr, place) != c.isBlamed || strings.Contains(stderr, "[blame]") != c.isBlamed {
				t.Errorf("status %d, want %d and blame: %t\n%s", status, c.status, c.isBlamed, stderr)
			}
		})
	}
}
