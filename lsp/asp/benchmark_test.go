package asp_test

import (
	"fmt"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/lsp/lsptest"
)

// BenchmarkFeatures times a key stroke up to its diagnostics, and each kind of request.
func BenchmarkFeatures(b *testing.B) {
	for _, lines := range []int{100, 100_000} {
		e := lsptest.Start(b, lsptest.Files{"a.lp": syntaxtest.Large(lines)})
		e.Open("a.lp")
		b.Run(fmt.Sprintf("%d/diagnostics", lines), func(b *testing.B) {
			for b.Loop() {
				e.Append("a.lp", " ")
				e.Diagnostics("a.lp")
			}
		})
		for _, c := range [][2]string{
			{"hover", "rea‸ch1("}, {"completion", ":- st‸art"}, {"signatureHelp", "link(X,‸Y)"}, {"definition", "st‸art"},
			{"references", "rea‸ch1("}, {"documentHighlight", "rea‸ch1("}, {"rename", "rea‸ch1("}, {"documentSymbol", ""},
			{"foldingRange", ""}, {"formatting", ""}, {"semanticTokens/range", "rea‸ch1("}, {"semanticTokens/full", ""},
		} {
			params := map[string]any{"textDocument": e.Document("a.lp"), "newName": "other"}
			if c[1] != "" {
				params["position"] = e.At("a.lp", c[1]).Position
			}
			b.Run(fmt.Sprintf("%d/%s", lines, c[0]), func(b *testing.B) {
				for b.Loop() {
					lsptest.Call[protocol.LSPAny](e, "textDocument/"+c[0], params)
				}
			})
		}
	}
}
