package regex_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/regex"
)

func parse(t *testing.T, text string, words bool) *regex.Pattern {
	t.Helper()
	pattern, err := regex.Parse(text, words)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return pattern
}

func TestPatternsAgreeWithGo(t *testing.T) {
	const alphabet = "abB \n"
	for _, text := range []string{``, `(a|b)*abb`, `[^a]*b.*`, `(?i)b+a?`, `^a{2,3}$|b`, `(.\b)+a`, `a\B.`, `\s\S*`, `((a*)*b?)*`, `a^b`} {
		matcher := parse(t, text, false).Automaton(strings.Split(alphabet, "")).Matcher()
		compiled, r := regexp.MustCompile(`(?s)^(?:`+text+`)$`), nfatest.Rand(1)
		for range 2000 {
			word := nfatest.RandomWord(r, alphabet, 5)
			if matcher.Accepts(word) != compiled.MatchString(strings.Join(word.Symbols(), "")) {
				t.Fatalf("%#q is wrong on %v", text, word)
			}
		}
	}
}

func TestPatternLanguages(t *testing.T) {
	// Commas separate the symbols of the words here.
	for _, test := range []struct {
		text               string
		words              bool
		named              string
		accepted, rejected []string
	}{
		{`open data* close`, true, "close,data,open", []string{"open,close", "open,data,data,close"}, []string{"open,data", "open,x,close"}},
		{`[^open]* data .*`, true, "data,open", []string{"data", "x,data,open"}, []string{"open,data", "x", "unknown,data"}},
		{`(read | write)+ close`, true, "close,read,write", []string{"write,read,close"}, []string{"close"}},
		{`^open.*[^ open close ]$`, true, "close,open", []string{"open,close,x"}, []string{"open,close", "open,open"}},
		{`"shut down"{2, 3} "a|b"? syn-ack`, true, "a|b,shut down,syn-ack", []string{"shut down,shut down,syn-ack"}, []string{"shut down,a|b,syn-ack"}},
		{`ε | "ε" (?:a b)`, true, "a,b,ε", []string{"", "ε,a,b"}, []string{"ε"}},
		{`[a-c]`, true, "a-c", []string{"a-c"}, []string{"a"}},
		{"q\u0303+[^q]", false, "q\u0303", []string{"q\u0303,q\u0303", "q\u0303,👍🏽"}, []string{"q\u0303,q", "x,x"}},
		{"e\u0301[a-c].", false, "a,b,c,é", []string{"é,b,👍🏽"}, []string{"é,x,x"}},
	} {
		pattern := parse(t, test.text, test.words)
		if got := strings.Join(pattern.Symbols(), ","); got != test.named {
			t.Errorf("%s names %s", test.text, got)
		}
		automaton := pattern.Automaton([]string{"x", "q", "👍🏽"})
		for _, word := range slices.Concat(test.accepted, test.rejected) {
			symbols := strings.FieldsFunc(word, func(c rune) bool { return c == ',' })
			if automaton.Accepts(nfa.NewWord(symbols...)) != slices.Contains(test.accepted, word) {
				t.Errorf("%s is wrong on %q", test.text, word)
			}
		}
	}
}

func TestPatternErrors(t *testing.T) {
	for text, want := range map[string]string{
		`(open close`:   "missing closing ) in `(open close`",
		`[open close`:   "missing closing ]",
		`[^]`:           "is empty",
		`[read, write]`: "only blanks separate",
		`[read|write]`:  "only blanks separate",
		`open * close`:  "follows a blank",
		`file.open`:     `Write "file.open"`,
		`"open`:         "closing quote",
		`""`:            "cannot be a symbol",
		`a\d`:           `unexpected \`,
		`a{x}`:          "unexpected {",
		`a{1001}`:       "up to 1000",
		`(a? b?){1000}`: "too large",
	} {
		if _, err := regex.Parse(text, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`[^open "a b"]* data{2} .*`, true)
	f.Add(`(?i)\ba[^b]+`, false)
	f.Fuzz(func(t *testing.T, text string, words bool) {
		if pattern, err := regex.Parse(text, words); err == nil && !slices.Equal(pattern.Automaton(nil).Alphabet, pattern.Symbols()) {
			t.Errorf("the automaton of %q has symbols that it does not name", text)
		}
	})
}
