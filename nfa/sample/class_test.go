package sample_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func TestAddClass(t *testing.T) {
	for text, want := range map[string]string{
		`\d`: "[0-9]", `[9876543210]`: "[0-9]", `[[:upper:]]`: "[A-Z]", `[aA]`: "[Aa]", `"[ _]"`: "[ _]", `[-+]`: `[+\-]`,
		`[а-я]`: "[а-я]", `\s`: `[\x09\x0A\x0C\x0D ]`, `[😀😁]`: "[😀😁]",
		`0-9`: "is not one class", `[0-9]+`: "is not one class", `[0-9][a-z]`: "is not one class", `[0-9] [a-z]`: "has a blank",
		`[0-9`: "missing closing ]", `[^,]`: "more than 256", `.`: "more than 256", `\pL`: "more than 256", `[a]`: "fewer than two",
		`[a👍🏽]`: "several code points", ``: "is not one class",
	} {
		classes, err := sample.AddClass(nil, text)
		names := slices.Collect(maps.Keys(classes.Members()))
		if err == nil && !slices.Equal(names, []string{want}) || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q and %v, want %s", text, names, err, want)
		}
	}
}

func TestClassesJoinWords(t *testing.T) {
	d := parse("a.samples", "+ a1\n+ a2\n- b\n@class [0-9] # digits\n")
	joined := nfa.Example{Word: nfa.NewWord("a", "[0-9]"), Positive: true}
	if len(d.Problems) > 0 || len(d.Sample().Examples) != 2 || d.Repeats()[joined] != 2 || d.Entries[1].Word != nfa.NewWord("a", "2") {
		t.Error(d.Problems, d.Sample(), d.Repeats(), d.Entries)
	}
	edited := d.Reparse(source.NewFile("a.samples", strings.Replace(d.File.Text, "+ a1", "+ c", 1)))
	if edited.Sample().Fingerprint() != parse("a.samples", edited.File.Text).Sample().Fingerprint() {
		t.Error(edited.Sample())
	}
}

func TestClassProblems(t *testing.T) {
	const numbers = "+ 12\n+ 34\n+ 56\n"
	for _, c := range []struct{ text, message, fixed string }{
		{"@class [a-z]\n@class [0-9]\n+ a1\n- a2\n", `this word is positive and "a2" on line 4 is negative, but they are one word, since all characters of [0-9] count`, "@class [a-z]\n+ a1\n- a2\n"},
		{"@class [0-9]\n+ 1\n+ 2\n+ 2\n- a\n", "already on line 3", "@class [0-9]\n+ 1\n+ 2\n- a\n"},
		{"@class [0-9]\n@class \\w\n+ 1\n- a\n", "overlap", ""},
		{"@class [0-9]\n@symbols words\n+ 1\n- [0-9] a\n", "has the same name as a class", ""},
		{"@class [0-9]\n@symbols words\n+ 12\n- a\n", "no symbol is in a class", ""},
		{"# ids\n" + numbers + "- a\n", "6 different characters of [0-9]", "# ids\n@class [0-9]\n" + numbers + "- a\n"},
		{"+ 01234567\n+ 89abcdef\n- g\n", "[0-9a-f]", "@class [0-9a-f]\n+ 01234567\n+ 89abcdef\n- g\n"},
		// No class is suggested that contradicts a label or a pattern, that joins no words, or that is there.
		{numbers + "- 11\n", "", ""},
		{numbers + "@never 1[^2]\n", "", ""},
		{"+ 123456\n- a\n", "", ""},
		{numbers + "- a\n@class \\d\n", "", ""},
	} {
		d := parse("a.samples", c.text)
		if len(d.Problems) == 0 && c.message == "" {
			continue
		}
		if len(d.Problems) == 0 || c.message == "" || !strings.Contains(d.Problems[0].Message, c.message) {
			t.Errorf("%q: got %v, want %q", c.text, d.Problems, c.message)
		} else if c.fixed != "" && source.Apply(c.text, d.Problems[0].Fixes[0].Edits) != c.fixed {
			t.Errorf("%q: the fix is %v", c.text, d.Problems[0].Fixes)
		}
	}
}
