package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding"
)

func TestLearnWithAnEncoding(t *testing.T) {
	plain := encoding.BuiltIn("plain").Program.Files[0].Text
	const words, same = "+ ab\n+ abab\n- ε\n- a\n- ba\n- aba\n- b\n- abb\n", `"status":"minimal","states":3,`
	for _, c := range []struct {
		name, encoding, part, flags string
		status                      int
		want                        string // on either stream
	}{
		{name: "as it is", encoding: plain, want: same},
		{name: "its own accept/2 and next/2", encoding: plain + "accept(1,2). next(1,2). :- accept(X,_), X != 1. :- next(X,_), X != 1.", want: same},
		{name: "its own k", encoding: plain + "#const k=5.", want: same},
		{name: "its own #show", encoding: plain + "#show delta(J,C,I) : delta(I,C,J). #show final(0).", want: same},
		{name: "the generated facts included", encoding: `#include "facts.lp".` + plain, want: same},
		{name: "a part that ends elsewhere, twice", encoding: `#include "part.lp". #include "part.lp".` + plain + ":- b. :- not a.", part: "a. #program extra. b.", want: same},
		{name: "a cycle", encoding: `#include "part.lp".`, part: `#include "mine.lp".` + plain, want: same},
		{name: "a symbol by name", encoding: plain + `:- not delta(0,"b",_).`, want: `"from":0,"symbol":"b"`},
		{name: "a constant in the header", encoding: "%@ options -c least=4 --heuristic=Domain\n" + plain + ":- k < least.", want: `"states":4`},
		{name: "a constant as a flag", encoding: "%@ options -c least=4\n" + plain + ":- k < least.", flags: "--const least=5 --states 1..6", want: `"states":5`},
		{name: "optimising", encoding: plain + "#minimize { 1,I,C,J : delta(I,C,J) }.", want: `"cost":[3],"optimal":true`},
		{name: "a wrong automaton", encoding: `delta(0,C,0) :- symbol(C). final(0) :- #false.`, status: 1, want: `"misclassified":[["a","b"],["a","b","a","b"]]`},
		{name: "no answer at any size", encoding: plain + ":- q(0).", status: 1, want: `"status":"none"`},
		{name: "grounding without end", encoding: plain + "len(0). len(N+1) :- len(N).", flags: "--memory-limit 60MB", status: 1, want: `"status":"unknown"`},
		{name: "a message in a part", encoding: `#include "part.lp".` + plain, part: "\n  a(1/0).", want: "part.lp:2:5: warning: operation undefined"},
		{name: "an unsafe rule", encoding: "p(X) :- not q(X).\n" + plain, status: 2, want: "mine.lp:1:3: error: 'X' is unsafe"},
		{name: "a syntax error", encoding: "final(0) :-\ns(0) :- go.", status: 2, want: "mine.lp:2:6: error"},
		{name: "CRLF", encoding: strings.ReplaceAll(plain, "\n", "\r\n"), want: same},
		{name: "CR alone", encoding: strings.ReplaceAll(plain, "\n", "\r"), status: 2, want: "Save the file with LF or CRLF"},
		{name: "no automaton is derived", encoding: "a.", status: 2, want: "no rule derives delta/3"},
		{name: "a state that does not exist", encoding: plain + "final(7).", status: 2, want: "7 is not a state"},
		{name: "a symbol without quotes", encoding: plain + "delta(0,a,0).", status: 2, want: "a is not a symbol"},
		{name: "a script in a part", encoding: `#include "part.lp".` + plain, part: "#script (python)\nopen('ran','w')\n#end.", status: 2, want: "part.lp:1:1: error: this script was not run"},
		{name: "an option that writes a file", encoding: "%@ options --lemma-out=ran\n" + plain, status: 2, want: "--lemma-out is not allowed"},
		{name: "an option that reads a file", encoding: "%@ options --configuration=part.lp\n" + plain, status: 2, want: "must be one of"},
		{name: "a file among the options", encoding: "%@ options part.lp\n" + plain, status: 2, want: "part.lp is not allowed"},
		{name: "a bad value", encoding: "%@ options --heuristic=Nonsense\n" + plain, status: 2, want: "Nonsense"},
		{name: "errors without the fact", encoding: plain, flags: "--errors 1", status: 2, want: "does not use the fact errors/1"},
		{name: "setting k", encoding: plain, flags: "--const k=1", status: 2, want: "--states"},
		{name: "no clingo", encoding: plain + ":- final(0).", flags: "--clingo no-such-clingo", status: 1, want: "install it with"},
		{name: "no clingo, and unaided", encoding: plain, flags: "--clingo no-such-clingo --unaided", status: 1, want: "install it with"},
		{name: "more states than the minimum", encoding: plain + ":- k < 4.", want: `"states":4,"lowerBound":4,"suffice":3,`},
		{name: "two symmetry breakings", encoding: encoding.BuiltIn("").Program.Files[0].Text + ":- delta(I,_,J), J > I+1.", want: "can clash with the symmetry breaking"},
		{name: "a pattern as a flag", encoding: plain, flags: "--never (ab){3}", want: `"status":"minimal","states":4,`},
		{name: "a flag against a word", encoding: plain, flags: "--always a+", status: 2, want: `words.samples:5:1: error: "--always a+" contradicts the negative word "a" on line 5 [conflict]`},
		{name: "a pattern that cannot be read", encoding: plain, flags: "--never (a", status: 2, want: "--never: missing closing )"},
	} {
		t.Run(c.name, func(t *testing.T) {
			inFolder(t, map[string]string{"s/words.samples": "@encoding ../my encodings/mine.lp\n" + words, "my encodings/mine.lp": c.encoding, "my encodings/part.lp": c.part})
			stdout, stderr, status := runLine(t, "learn s/words.samples --jobs 1 --format json "+c.flags, "")
			if status != c.status || !strings.Contains(stdout+stderr, c.want) {
				t.Errorf("status %d, want %d and %s\n%s%s", status, c.status, c.want, stdout, stderr)
			}
			if _, err := os.Stat("ran"); err == nil {
				t.Error("the encoding wrote a file")
			}
		})
	}
}

func TestAScriptThatPrints(t *testing.T) {
	languages := map[string]string{"with Python": "#script (python)\nprint('Answer', 42)\n#end.", "with Lua": "#script (lua)\nprint('Answer', 42)\n#end."}
	about, _ := exec.Command("clingo", "--version").Output()
	tried := false
	for language, script := range languages {
		if strings.Contains(string(about), language) {
			tried = true
			inFolder(t, map[string]string{"mine.lp": script + encoding.BuiltIn("plain").Program.Files[0].Text})
			if stdout, stderr, status := runLine(t, "learn - --encoding mine.lp --allow-scripts", "+ a\n- ε\n"); status != 0 || !strings.HasPrefix(stdout, "2 states, minimal") {
				t.Errorf("%s: status %d\n%s%s", language, status, stdout, stderr)
			}
		}
	}
	if !tried {
		t.Error("this clingo runs no scripts")
	}
}

func TestOddSymbolsStayText(t *testing.T) {
	const words = "@symbols words\n" + `+ lambda not "\"" "\\" % "a b" "#script" ").final(0).%*" ż` + "\n- k\n- ε\n"
	for _, name := range []string{"default", "plain", "paper"} {
		stdout, stderr, status := runLine(t, "learn - --format json --encoding "+name, words)
		for _, symbol := range []string{`"lambda"`, `"\""`, `"\\"`, `"%"`, `"a b"`, `").final(0).%*"`, `"ż"`} {
			if status != 0 || !strings.Contains(stdout, `"symbol":`+symbol) {
				t.Errorf("%s: status %d, no transition on %s\n%s%s", name, status, symbol, stdout, stderr)
			}
		}
	}
}

func TestFactsWorkByHand(t *testing.T) {
	for _, name := range []string{"default", "paper"} {
		inFolder(t, map[string]string{"my.lp": `#include "facts.lp".` + encoding.BuiltIn(name).Program.Files[0].Text})
		facts, _, _ := runLine(t, "facts - --encoding my.lp", "+ aa\n- ε\n- a\n- aaa\n- aaaa\n")
		command := slices.Concat([]string{"%   clingo my.lp facts.lp"}, encoding.BuiltIn(name).Options, []string{"-c k=3\n"})
		if err := os.WriteFile("facts.lp", []byte(facts), 0o666); err != nil || !strings.Contains(facts, strings.Join(command, " ")) {
			t.Fatal(err, facts)
		}
		for k, want := range map[string]string{"k=2": "\nUNSATISFIABLE", "k=3": "\nSATISFIABLE"} {
			output, err := exec.Command("clingo", "my.lp", "facts.lp", "-c", k).Output()
			if _, ran := errors.AsType[*exec.ExitError](err); !ran || !strings.Contains(string(output), want) {
				t.Errorf("%s with %s: %v\n%s", name, k, err, output)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	want := map[string]string{
		"divisible-by-three": "3 states, minimal ", "third-from-last": "4 states, minimal ", "file-protocol": "3 states, minimal ",
		"noisy-labels": "2 states, minimal, 1 word wrong", "sheep": "4 states, minimal ", "tcp": "8 states, minimal ", "dates": "11 states, the likeliest found",
	}
	paths, _ := filepath.Glob("../../examples/*.samples")
	for _, path := range paths {
		stdout, stderr, status := runLine(t, "learn "+path, "")
		if status != 0 || stderr != "" || !strings.HasPrefix(stdout, want[strings.TrimSuffix(filepath.Base(path), ".samples")]) {
			t.Errorf("%s: status %d\n%s%s", path, status, stdout, stderr)
		}
	}
	if len(paths) != len(want) {
		t.Errorf("the examples are %v", paths)
	}
}

func TestDoctor(t *testing.T) {
	for line, want := range map[string]int{"doctor": 0, "doctor --clingo no-such-clingo": 1, "doctor --clingo true": 1} {
		if stdout, _, status := runLine(t, line, ""); status != want || strings.Contains(stdout, "FAILED") != (want == 1) {
			t.Errorf("%s: status %d\n%s", line, status, stdout)
		}
	}
}
