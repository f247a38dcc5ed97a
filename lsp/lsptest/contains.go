package lsptest

import (
	"strings"
	"testing"

	"nfa-lsp/lsp/editor"
)

// Contains checks that a text, or the JSON of another value, holds each part.
func Contains(t testing.TB, value any, parts ...string) {
	t.Helper()
	text, isText := value.(string)
	if !isText {
		text = string(editor.JSON(value))
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
