package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"nfa-lsp/encoding/search"
)

// evenAs needs two states, and leaves one language.
const evenAs = "+\n+ aa\n- a\n- aaa\n"

// A session is a command line with its input, its exit status, and parts of what it prints to either stream.
type session struct {
	line, input string
	status      int
	parts       []string
}

func checkSessions(t *testing.T, sessions []session) {
	t.Helper()
	for _, s := range sessions {
		stdout, stderr, status := runLine(t, s.line, s.input)
		for _, part := range s.parts {
			if status != s.status || !strings.Contains(stdout+stderr, part) {
				t.Errorf("%s on %q: status %d, want %d and %q in\n%s%s", s.line, s.input, status, s.status, part, stdout, stderr)
			}
		}
	}
}

func says(parts ...string) []string { return parts }

func TestLearnFromOddSamples(t *testing.T) {
	const asJSON = "learn - --format json"
	checkSessions(t, []session{
		{asJSON, "2 1\n1 0\n0 1 a", 0, says(`"states":1`, `"final":[0],"transitions":[]`)},
		{asJSON, "2 1\n0 0\n1 1 a", 0, says(`"status":"minimal","states":2`)},
		{asJSON, "2 2\n1 1 a\n0 1 b", 0, says(`"states":1`)},
		{asJSON, "2 2\n1 2 1 1\n0 1 11", 0, says(`"alphabet":["1","11"]`)},
		{asJSON, "1 2\n1 2 a:b c/d", 0, says(`"alphabet":["a:b","c/d"]`)},
		{asJSON, "5 2\n1 1 a\n0 1 b", 0, says(`"states":1`, "announces 5 words and the file has 2")},
		{asJSON, "1 2\n1 3 a b", 2, says("<stdin>:2:3: error: 3 symbols announced, 2 found")},
		{asJSON, "+ ab\n- b\n- a b", 2, says("<stdin>:1:1: error", "<stdin>:3:1: error")},
		{asJSON, "@states 3..8\n+ a\n- b", 0, says(`"status":"consistent","states":3`)},
		{asJSON + " --encoding paper", "+ a", 0, says(`"states":1`)},
		{asJSON + " --encoding paper", "+ a\n- b", 0, says(`"states":2`)},
		{asJSON, "@symbols words\n+ lambda not\n- k", 0, says(`"status":"minimal"`, `"alphabet":["k","lambda","not"]`)},
		{asJSON, "@symbols words\n+ \"\\\"\" \\ <x> % ` | * =1+1\n- k", 0, says(`"status":"minimal"`, `"symbol":"\""`, `"symbol":"\\"`, `"symbol":"<x>"`)},
		{"learn -", "+ a\n+ b", 0, says("1 state", "no negative words")},
		{"learn -", "+ a\n" + strings.Repeat("junk\n", 1000), 2, says("<stdin>:21:1: error", "... and 980 more problems")},
		{"facts --positive - --encoding plain", "a", 0, says(`symbol("a").`)},
		{"learn -", "- a", 0, says("1 state", "no positive words")},
		{"learn - --clingo no-such-clingo", "", 2, says("Add a line like `+ ab`")},
		{"learn - --format regex", "+\n- a", 0, says("^$\n")},
		{"learn - --format regex", "- a", 0, says(`^[^\s\S]$`)},
		{"learn - --format regex --symbols words", "+ go stop\n+ go stop go stop\n- go\n- stop", 0, says("go", " stop")},
	})
}

func TestOrderOfLinesDoesNotMatter(t *testing.T) {
	first, _, _ := runLine(t, "learn - --jobs 1 --format json", "+ ab\n+ abb\n- a\n- ba\n+ bb\n- bab\n")
	second, _, _ := runLine(t, "learn - --jobs 1 --format json", "- bab\n+ bb\n- ba\n+ abb\n- a\n+ ab\n")
	if first != second || first == "" {
		t.Errorf("%s%s", first, second)
	}
}

func TestQuestions(t *testing.T) {
	inFolder(t, map[string]string{"good": "ε\naa\n", "bad": "a\n", "new": "aaaa\n"})
	checkSessions(t, []session{
		{"why -", "+ aa\n+ aaaa\n- a", 0, says("No automaton with 1 state fits these 2 words", "<stdin>:1:1: + aa\n<stdin>:3:1: - a\n")},
		{"why - --format json", "+ aa\n- a", 0, says(`"states":1,"words":[{"word":["a","a"],"positive":true,"line":1}`, `"minimal":true`)},
		{"why --positive good --negative bad", "", 0, says("good:2:1: + aa\nbad:1:1: - a")},
		{"why -", "+ a\n- b", 0, says("No automaton has fewer states")},
		{"learn - --states 1", evenAs, 1, says("no automaton", "<stdin>:2:1: + aa")},
		{"learn - --errors 1", "+ a\n+ aa\n- aaa\n+ aaaa\n- b", 0, says("1 state, minimal, 1 word wrong", "suspect:\n  - aaa")},
		{"enough -", evenAs, 0, says("The sample is enough")},
		{"enough -", evenAs + "- b", 1, says("not enough", "label this word:\n? ")},
		{"enough - --states 1", evenAs, 1, says("no fitting automaton")},
		{"enough - --clingo no-such-clingo --format json", evenAs, 1, says(`"answer":"unknown"`)},
		{"ask -", evenAs + "? aaaa\n? ab", 0, says("? aaaa  accepted by every", "? ab  rejected here, but accepted by another")},
		{"ask --positive good --negative bad --query new --format json", "", 0, says(`"accepted":true,"agreement":"all"`)},
		{"ask -", evenAs, 2, says("no words to ask about")},
		{"learn -", evenAs + "? aaaaa", 0, says("? aaaaa  rejected")},
		{"learn - --all 9 --format regex", "+ a\n-", 0, says("^a$\n", "^a+$\n", "^a(aa)*$\n", "These 3 are all")},
		{"learn - --all 2 --format svg", evenAs, 2, says("holds one automaton")},
		{"learn - --all 0", evenAs, 2, says("from 1")},
		{"learn - --format pdf", evenAs, 2, says("write one of text, json, dot")},
		{"learn - --positive good", evenAs, 2, says("either one file")},
		{"learn --positive - --negative -", "a", 2, says("only one list")},
	})
}

func TestAllAndDeterminize(t *testing.T) {
	// The second symbol from the end is a: 3 states, and 4 as a DFA.
	const text = "+ aa\n+ ab\n+ aaa\n+ aab\n+ baa\n+ bab\n+ abab\n+ bbaa\n-\n- a\n- b\n- ba\n- bb\n- aba\n- abb\n- bba\n- bbb\n- aabb\n- aaba\n"
	checkSessions(t, []session{
		{"learn - --determinize", text, 0, says("3 states, minimal", "as a DFA: 4 states")},
		{"learn - --determinize --format json", text, 0, says(`"status":"consistent","states":4,"lowerBound":3`, `"determinized":true`)},
		{"learn - --determinize --format mata", text, 0, says("q3 b q0")},
	})
	stdout, _, _ := runLine(t, "learn - --all 5 --format json", "+ ab\n- a")
	var reports []search.Report
	if err := json.Unmarshal([]byte(stdout), &reports); err != nil || len(reports) != 5 || reports[4].Status != search.Minimal {
		t.Error(err, stdout)
	}
}

func TestConvert(t *testing.T) {
	inFolder(t, map[string]string{"good": "open close\n", "bad": "close\n"})
	checkSessions(t, []session{
		{"convert -", "word;label\nab;Yes\n;no\n#;?", 0, says("+ ab\n- ε\n? \"#\"\n")},
		{"convert -", "2 2\n1 2 0 1\n0 1 1", 0, says("+ 01\n- 1\n")},
		{"convert -", "2 2\n1 2 1 1\n0 1 11", 0, says("@symbols words\n+ 1 1\n- 11\n")},
		{"convert - --symbols words", "# mine\n+ab\n-b", 0, says("# mine\n@symbols words\n+ ab\n- b\n")},
		{"convert -", "a,1\na,0", 0, says("+ a\n- a\n", "warning: this word is positive")},
		{"convert - --format abbadingo", "@states 2\n+ ab\n-\n? b", 0, says("3 2\n1 2 a b\n0 0\n-1 1 b\n", "Pass --states")},
		{"convert - --format abbadingo", "+ \"a b\"", 2, says("cannot hold the symbol")},
		{"convert --positive good --negative bad", "", 2, says("good:1:1: error", "--symbols words")},
		{"convert --positive good --negative bad --symbols words", "", 0, says("@symbols words\n+ open close\n- close\n")},
	})
}

func TestEveryCommandReadsLogs(t *testing.T) {
	const log = "order,step,label\n1,go,1\n2,stop,0\n1,stop,1\n"
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(writer, log); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{"a.csv.gz": packed.String(), "cut.csv.gz": packed.String()[:30], "plain.xes.gz": log})
	const columns = " --case order --event step"
	checkSessions(t, []session{
		{"learn -", log, 2, says("`--case` and `--event`")},
		{"learn - --format json" + columns, log, 0, says(`"alphabet":["go","stop"]`, `"symbols":"words"`)},
		{"check -" + columns, log, 0, says("")},
		{"convert a.csv.gz" + columns, "", 0, says("@symbols words\n+ go stop\n- stop\n")},
		{"convert cut.csv.gz", "", 2, says("cut.csv.gz cannot be unpacked")},
		{"convert plain.xes.gz", "", 2, says("plain.xes.gz cannot be unpacked")},
	})
}

func BenchmarkSampleCommands(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		var text, noisy strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "%c %b\n", "+--"[i%3], i)
			fmt.Fprintf(&noisy, "%c %b\n", "+--"[(i+map[int]int{60: 1}[i])%3], i)
		}
		automaton, _, _ := runLine(b, "learn - --format json", text.String())
		inFolder(b, map[string]string{"a.samples": text.String() + "? 0011\n? 0010\n", "noisy.samples": noisy.String(), "a.json": automaton})
		for _, c := range [][2]string{
			{"learn", "learn a.samples"}, {"why", "why a.samples"}, {"too-few-states", "learn a.samples --states 2"},
			{"errors", "learn noisy.samples --errors 1"}, {"enough", "enough a.samples"}, {"ask", "ask a.samples"},
			{"all", "learn a.samples --all 5"}, {"regex", "learn a.samples --format regex --determinize"},
			{"convert", "convert a.samples --format abbadingo"}, {"classify", "classify a.json a.samples"},
		} {
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					if _, stderr, status := runLine(b, c[1], ""); status > 1 {
						b.Fatal(stderr)
					}
				}
			})
		}
	}
}
