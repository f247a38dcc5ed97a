package asp_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/lsptest"
)

func TestMarkers(t *testing.T) { lsptest.RunMarkers(t, "testdata/*.txtar") }

func encodingFiles(t *testing.T) lsptest.Files { return lsptest.Archive(t, "testdata/encoding.txtar") }

const mainFile, partFile = "my enc/main.lp", "my enc/part.lp"

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestDiagnosticsAndFixes(t *testing.T) {
	e := lsptest.Start(t, encodingFiles(t))
	e.Open(partFile, mainFile)
	e.Check(partFile, "diagnostics")
	e.Check(mainFile, "diagnostics")

	e.Append(partFile, ":- positiv(lambda)\n:- q(k).")
	e.Check(partFile, "diagnostics", "undefined positiv", "syntax )")
	e.AwaitCode(mainFile, "included")
	e.Act(partFile, "positiv", "full stop")
	e.Act(partFile, "positiv", "Change to positive")
	e.Check(partFile, "diagnostics")
	e.AwaitNoCode(mainFile, "included")
}

func TestPartOutsideAWorkspace(t *testing.T) {
	e := lsptest.Config{Files: encodingFiles(t), NoFolder: true}.Start(t)
	e.Open(partFile)
	e.Check(partFile, "diagnostics")
}

func TestMarkSitsOnTheVariable(t *testing.T) {
	for utf8, column := range map[bool]uint32{false: 13, true: 17} {
		e := lsptest.Config{Files: lsptest.Files{"a.lp": `w("żółć"). p(X) :- not w(X).`}, UTF8: utf8}.Start(t)
		e.Open("a.lp")
		if got := e.AwaitCode("a.lp", "unsafe")[0].Range; got.Start.Character != column || got.End.Character != column+1 {
			t.Errorf("UTF-8 %v: %v", utf8, got)
		}
	}
}

func TestFaultThatClingoFindsTooShowsOnce(t *testing.T) {
	e := lsptest.Start(t, encodingFiles(t))
	e.Open("words.samples", mainFile)
	e.Append(mainFile, ":- q(X),\n   not q(Y).\n:- U < 1, U > lambda.\n")
	e.Save(mainFile)
	// Only clingo is sure of U, since a constant might be the end of a range.
	all := e.AwaitDiagnostics(mainFile, func(found []protocol.Diagnostic) bool { return len(lsptest.WithCode(found, "unsafe")) > 1 })
	var variables []string
	for _, d := range lsptest.WithCode(all, "unsafe") {
		variables = append(variables, e.TextAt(mainFile, d.Range))
	}
	same(t, variables, "Y", "U")
}

func TestCompletionWithoutSnippets(t *testing.T) {
	e := lsptest.Config{Files: encodingFiles(t), Plain: true}.Start(t)
	e.Check(mainFile, "type", ":- rea‸", "complete", "reach/2 rea→reach")
}

func TestRenameIsRefused(t *testing.T) {
	e := lsptest.Start(t, encodingFiles(t))
	e.Open(mainFile)
	e.Append("variants/other.lp", "taken(1).")
	e.Check(mainFile, "refuse", "accepted", "taken", "other.lp:3:1")
	if _, err := lsptest.Try[protocol.Range](e, protocol.MethodTextDocumentPrepareRename, e.At(mainFile, "positive")); err == nil {
		t.Error("offered to rename a generated fact")
	}
}

func TestFormatting(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.lp": ""})
	for text, want := range map[string]string{"p( \"é\" ):-q. % c\r\n\r\n\r\nq.": "p(\"é\") :- q. % c\r\n\r\nq.\r\n", "p:-q q.": "p:-q q."} {
		e.SetText("a.lp", text)
		e.ApplyEdits("a.lp", lsptest.Call[[]protocol.TextEdit](e, protocol.MethodTextDocumentFormatting, e.At("a.lp", "")))
		same(t, []string{e.Text("a.lp")}, want)
	}
	e.AwaitMessage("line 1 has a syntax error")
}
