package lsp_test

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/lsptest"
)

var capabilityFiles = lsptest.Files{
	"a.samples": "+ a\n+ aa\n- a\n",
	"a.lp":      "#const n = 3.\n#program step(t).\n% Joins *two* nodes.\nedge(1,n).\npath(From,To) :- edge(From,To).\nfar :- pth(1,2).\n",
}

// optionalForms holds a request for each form that a client must declare, and JSON that shows the form.
var optionalForms = []struct{ method, name, marker, form string }{
	{protocol.MethodTextDocumentHover, "a.lp", "ed‸ge(1", `"markdown"`},
	{protocol.MethodTextDocumentHover, "a.lp", "ed‸ge(1", "```"},
	{protocol.MethodTextDocumentCompletion, "a.lp", ":- e‸dge", `"markdown"`},
	{protocol.MethodTextDocumentCompletion, "a.lp", ":- e‸dge", `"insertTextFormat":2`},
	{protocol.MethodTextDocumentCompletion, "a.lp", "edge(1,‸n", `"kind":21`},
	{protocol.MethodTextDocumentSignatureHelp, "a.lp", "edge(From,‸", `"label":[`},
	{protocol.MethodTextDocumentSignatureHelp, "a.lp", "edge(From,‸", `"markdown"`},
	{protocol.MethodTextDocumentCodeAction, "a.lp", "p‸th", `"edit":`},
	{protocol.MethodTextDocumentCodeAction, "a.samples", "+ a", `"command":{`},
	{protocol.MethodTextDocumentDocumentSymbol, "a.lp", "far", `"selectionRange"`},
}

func TestAClientGetsOnlyWhatItDeclared(t *testing.T) {
	for _, plain := range []bool{false, true} {
		e := lsptest.Config{Files: capabilityFiles, Plain: plain}.Start(t)
		e.Open("a.lp")
		e.Open("a.samples")
		for _, c := range optionalForms {
			at := e.At(c.name, c.marker)
			answer := string(lsptest.Call[protocol.LSPAny](e, c.method, &at))
			if strings.Contains(answer, c.form) == plain || len(answer) <= len("null") && c.form != `"edit":` {
				t.Errorf("plain %v: %s and %s: %s", plain, c.method, c.form, answer)
			}
		}
		conflict := e.AwaitCode("a.samples", "conflict")[0]
		if (conflict.RelatedInformation == nil) != plain || strings.Contains(lsptest.Message(conflict), "\na.samples:") != plain {
			t.Errorf("plain %v: %+v", plain, conflict)
		}
		if published := e.Events(protocol.MethodTextDocumentPublishDiagnostics)[0]; strings.Contains(string(published.Params), `"version"`) == plain {
			t.Errorf("plain %v: %s", plain, published.Params)
		}
		if _, bare := e.Capabilities.RenameProvider.(protocol.Boolean); bare != plain {
			t.Errorf("plain %v: rename is %v", plain, e.Capabilities.RenameProvider)
		}
		tokens := lsptest.Call[protocol.SemanticTokens](e, protocol.MethodTextDocumentSemanticTokensFull, &protocol.SemanticTokensParams{TextDocument: e.Document("a.lp")})
		if (len(tokens.Data) == 0) != plain {
			t.Errorf("plain %v: the tokens are %v", plain, tokens.Data)
		}
	}
}

func TestEditsReachOnlyAClientThatTakesThem(t *testing.T) {
	e := lsptest.Config{Files: lsptest.Files{"a.samples": "+ a\n"}, Plain: true}.Start(t)
	e.Open("a.samples")
	_, err := e.Execute("nfa.variant", "a.samples", "plain")
	if err == nil || !strings.Contains(err.Error(), "takes no edits") || e.Events(protocol.MethodWorkspaceApplyEdit) != nil {
		t.Error(err)
	}
}

func TestFixesAsCommands(t *testing.T) {
	e := lsptest.Config{Files: capabilityFiles, Plain: true, Capabilities: map[string]any{"workspace": map[string]any{"applyEdit": true}}}.Start(t)
	e.Open("a.lp")
	fix := e.Actions("a.lp", "p‸th")[0].Command
	e.Run(fix)
	_, again := lsptest.Try[protocol.LSPAny](e, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: fix.Command, Arguments: fix.Arguments})
	if text := e.Text("a.lp"); !strings.Contains(text, "far :- path(1,2).") || again == nil {
		t.Errorf("%s\nA second time: %v", text, again)
	}
}
