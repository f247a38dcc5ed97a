package lsp_test

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/lsptest"
)

// FuzzRequests asks everything at one position of any text. The fake editor
// fails the test if the server has recovered from a panic.
func FuzzRequests(f *testing.F) {
	for _, text := range []string{
		"", mine + "? ż😀 #\r", "@symbols words\n@states\n+ \"a\\\n- a b", "2 1\n1 0\n0 1", "word,label\n\"a,1",
		plain, "p(X,", "#include \"a.lp\". #include \"", "%* a\n#const k=", "#script (python)\n", "&a{ 1 : -p(_;@f(", "\ufeff-a :- -",
	} {
		for _, line := range []uint8{0, 8, 255} {
			f.Add(text, line, 255-line)
			f.Add(text, line, uint8(3))
		}
	}
	f.Fuzz(func(t *testing.T, text string, line, column uint8) {
		e := lsptest.Config{Settings: map[string]any{"trusted": false}, Files: lsptest.Files{"a.samples": even, "a.lp": ""}}.Start(t)
		e.Open("a.samples")
		e.Result("a.samples")
		position := protocol.Position{Line: uint32(line), Character: uint32(column)}
		for _, name := range []string{"a.samples", "a.lp"} {
			e.SetText(name, strings.ToValidUTF8(text, "?"))
			e.Diagnostics(name)
			for method := range strings.FieldsSeq(`codeAction codeLens completion definition documentHighlight documentLink documentSymbol
				foldingRange formatting hover inlayHint prepareRename references rename semanticTokens/full signatureHelp`) {
				_, _ = lsptest.Try[any](e, "textDocument/"+method, map[string]any{"textDocument": e.Document(name), "position": position, "newName": "n"})
			}
			_, _ = lsptest.Try[any](e, "nfa/trace", map[string]any{"uri": e.URI(name), "text": e.Text(name)})
		}
		lsptest.Call[any](e, protocol.MethodShutdown, nil)
	})
}
