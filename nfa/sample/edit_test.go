package sample_test

import (
	"testing"

	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func TestAddKeepsTheConventions(t *testing.T) {
	for _, test := range []struct {
		name, text, word string
		label            sample.Label
		want             string
	}{
		{"a.samples", "+ a\r\n- b", "ab", sample.Negative, "+ a\r\n- b\r\n- ab\r\n"},
		{"a.txt", "2 2\n1 1 a\n0 1 b\n", "ab", sample.Query, "3 2\n1 1 a\n0 1 b\n-1 2 a b\n"},
		{"a.txt", "2 2\n1 1 a\n0 1 b\n", "c", sample.Positive, "3 3\n1 1 a\n0 1 b\n1 1 c\n"},
		{"a.txt", "2 2\n1 2 aa\n0 1 b\n", "ab", sample.Positive, "3 2\n1 2 aa\n0 1 b\n1 2 ab\n"},
		{"a.txt", "1 0\n0 1 b\n1 2 a b\n", "a", sample.Negative, "1 0\n0 1 b\n1 2 a b\n0 1 a\n"},
		{"a.csv", "word,label\na,yes\nb,no\n", "ab", sample.Negative, "word,label\na,yes\nb,no\nab,no\n"},
		{"a.csv", "Label;Note;Word\nTRUE;x;a\n", "a;", sample.Negative, "Label;Note;Word\nTRUE;x;a\nFALSE;;\"a;\"\n"},
		{"a.tsv", "word\tlabel\na b\tReject\n", "ba", sample.Positive, "word\tlabel\na b\tReject\nb a\tAccept\n"},
		{"a.csv", "word,label\na,1\nb,-1\n", "", sample.Negative, "word,label\na,1\nb,-1\n,-1\n"},
		{"a.txt", "2 2\n1 1 a\n0 1 b\n", "a b", sample.Positive, ""},
		{"a.csv", "case,event\n1,a\n1,b\n", "a", sample.Positive, ""},
	} {
		edits, ok := parse(test.name, test.text).Add(nfatest.Word(test.word), test.label)
		if got := source.Apply(test.text, edits); ok != (test.want != "") || ok && got != test.want {
			t.Errorf("%q: got %q, %t; want %q", test.text, got, ok, test.want)
		}
	}
}

func TestRelabelKeepsTheConventions(t *testing.T) {
	for text, want := range map[string]string{
		"word,label\nab,?\na,yes\nb,no\n": "word,label\nab,no\na,yes\nb,no\n",
		"word,label\nab,\na,\"Yes\"\n":    "word,label\nab,\"No\"\na,\"Yes\"\n",
		"word,label\nab,?\n":              "word,label\nab,0\n",
	} {
		d := parse("a.csv", text)
		if got := source.Apply(text, []source.Edit{d.Relabel(d.Entries[0], sample.Negative)}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFixKeepsTheCountInTheHeader(t *testing.T) {
	const text = "4 2\n1 1 a\n0 1 a\n0 1 b\n0 1 a\n"
	fix := parse("a.txt", text).Problems[0].Fixes[0]
	if got := source.Apply(text, fix.Edits); got != "2 2\n1 1 a\n0 1 b\n" {
		t.Errorf("%s gave %q", fix.Title, got)
	}
}
