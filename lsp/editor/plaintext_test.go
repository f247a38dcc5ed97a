package editor

import (
	"testing"

	"nfa-lsp/nfa/export"
)

func TestPlainTextKeepsUsersText(t *testing.T) {
	for _, text := range []string{"a*b*", "`", "``` x", `\*`, "**"} {
		markdown := "**2 states** for " + export.Code(text) + " \\* *1*\n\n" + export.CodeBlock(text) + "\n" + export.Code(text)
		if got, want := plainText(markdown), "2 states for "+text+" * 1\n\n"+text+"\n\n"+text; got != want {
			t.Errorf("%q became %q", markdown, got)
		}
	}
}
