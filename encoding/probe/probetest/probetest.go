// Package probetest gives tests variants of the built-in encodings.
package probetest

import (
	"strings"
	"testing"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/source"
)

// Text returns a built-in encoding, or the empty text for "", after some edits.
// An edit is "OLD => NEW", or text to append.
func Text(t testing.TB, base string, edits ...string) string {
	t.Helper()
	var text string
	if base != "" {
		text = encoding.BuiltIn(base).Program.Files[0].Text
	}
	for _, edit := range edits {
		old, replacement, replaces := strings.Cut(edit, " => ")
		switch {
		case !replaces:
			text += edit + "\n"
		case !strings.Contains(text, old):
			t.Fatalf("%s has no %q", base, old)
		default:
			text = strings.Replace(text, old, replacement, 1)
		}
	}
	return text
}

// Variant returns the encoding of [Text], under the name mine.lp.
func Variant(t testing.TB, base string, edits ...string) *encoding.Encoding {
	t.Helper()
	return encoding.New("mine.lp", program.Load(source.NewFile("mine.lp", Text(t, base, edits...)), nil, program.Options{}))
}
