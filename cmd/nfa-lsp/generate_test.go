package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// checkGenerated reads a generated file back, and has Go's regexp confirm its labels by the expression in its header.
func checkGenerated(t *testing.T, text string) *sample.Document {
	t.Helper()
	document := sample.Parse(source.NewFile("made.samples", text), sample.Options{})
	if len(document.Problems) > 0 {
		t.Fatalf("%v in\n%s", document.Problems, text)
	}
	regex := regexp.MustCompile("^(?:" + strings.Split(text, "`")[1] + ")$")
	for _, example := range document.Sample().Examples {
		if regex.MatchString(strings.Join(example.Word.Symbols(), "")) != example.Positive {
			t.Errorf("%s mislabels %v", regex, example)
		}
	}
	return document
}

func TestGenerateKeepsOddSymbols(t *testing.T) {
	stdout, stderr, status := runLine(t, `generate --regex [\x20#"ε\\+-]*\?ż --words 300 --near-miss`, "")
	if status != 0 {
		t.Fatal(stderr)
	}
	if s := checkGenerated(t, stdout).Sample(); len(s.Examples) != 300 || len(s.Alphabet) != 9 {
		t.Errorf("%d words over %q", len(s.Examples), s.Alphabet)
	}
}

func TestGenerateSuite(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, stderr, status := runLine(t, "generate --suite new/suite", ""); status != 0 {
		t.Fatal(stderr)
	}
	files, _ := filepath.Glob("new/suite/*")
	if len(files) != 40 || filepath.Base(files[0]) != "a2words27.samples" || filepath.Base(files[39]) != "a8words46.samples" {
		t.Fatalf("got %q", files)
	}
	for _, file := range files {
		text, _ := os.ReadFile(file)
		if s := checkGenerated(t, string(text)).Sample(); len(s.Alphabet) != int(filepath.Base(file)[1]-'0') {
			t.Errorf("%s has the alphabet %q", file, s.Alphabet)
		}
	}
	if _, stderr, status := runLine(t, "generate --suite new/suite --seed 2", ""); status != 2 || !strings.Contains(stderr, "exists already") {
		t.Errorf("a second suite in the folder: status %d: %s", status, stderr)
	}
}

func TestExactSamplesGiveTheirLanguageBack(t *testing.T) {
	for _, expression := range []string{"(a|b)*abb", "a*b*c*", "(0|1(01*0)*1)*", "ab|c"} {
		words, stderr, status := runLine(t, "generate --exact --regex "+expression, "")
		if status != 0 || !strings.Contains(stderr, "only smallest fit") || !strings.Contains(words, "# The sample is exact") {
			t.Fatalf("%s: status %d: %s", expression, status, stderr)
		}
		checkGenerated(t, words)
		// Another encoding finds another automaton, but none has another language.
		learned, _, _ := runLine(t, "learn - --encoding plain --format json", words)
		checkSessions(t, []session{{"equiv - --regex " + expression, learned, 0, says("accept the same words")}})
	}
}

func TestGenerateFromAnAutomaton(t *testing.T) {
	inFolder(t, map[string]string{"door.dot": doorDFA})
	words, _, _ := runLine(t, "generate door.dot --exact", "")
	learned, _, _ := runLine(t, "learn - --format json", words)
	checkSessions(t, []session{
		{"classify door.dot - --strict", words, 0, says("+ open close\n", "accuracy  1.0000")},
		{"equiv door.dot -", learned, 0, says("accept the same words")},
		{"generate --regex open+ --symbols words --alphabet shut", "", 0, says("@symbols words\n+ open\n", "- ε\n")},
		{"generate --regex (a|b)* --exact", "", 0, says("only smallest fit, with 1 state")},
		{"generate door.dot --regex a", "", 2, says("either an automaton or --regex")},
		{"generate door.dot --exact --time-limit 1ns", "", 1, says("# The sample is not shown to be exact: the time limit was reached", "+ open close\n")},
		{"generate --regex (a|b)*abb --exact --clingo ./missing", "", 2, says("clingo")},
	})
}
