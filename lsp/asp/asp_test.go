package asp_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/mapper"
)

var files = lsptest.Files{
	"words.samples": "@encoding my enc/main.lp\n+ ab\n+ abab\n- a\n",
	"my enc/main.lp": `#include "facts.lp".
#include "part.lp".
% How deep to look.
#const depth = 2.
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).
:- positive(W), not accepted(W).
:- negative(W), accepted(W), depth > 0.
`,
	"my enc/part.lp": `% The prefix leads to the state,
% as <b>far</b> as ` + "`a*b`" + ` goes.
reach(lambda,0).
reach(V,J) :- join(U,C,V),
              reach(U,I), delta(I,C,J).
%*! accepted(Word) Some run ends in a final state. *%
accepted(W) :- reach(W,I), final(I).
`,
	"variants/other.lp": "#include \"../my enc/part.lp\".\n:- accepted(lambda).\n",
	"alone.lp":          "accepted(1).\n",
}

const mainFile, partFile = "my enc/main.lp", "my enc/part.lp"

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); diff != "" {
		t.Error(diff)
	}
}

func diagnostics(e *lsptest.Editor, name string) (lines []string) {
	for _, d := range e.Diagnostics(name) {
		lines = append(lines, fmt.Sprintf("%v %s", d.Code, e.TextAt(name, d.Range)))
	}
	return lines
}

func TestDiagnosticsAndFixes(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open(partFile, mainFile)
	same(t, diagnostics(e, partFile))
	same(t, diagnostics(e, mainFile))

	e.Append(partFile, ":- positiv(lambda)\n:- q(k).")
	same(t, diagnostics(e, partFile), "undefined positiv", "syntax )")
	e.AwaitCode(mainFile, "included")
	e.Act(partFile, "positiv", "full stop")
	e.Act(partFile, "positiv", "Change to positive")
	same(t, diagnostics(e, partFile))
	e.AwaitNoCode(mainFile, "included")
}

func TestPartOutsideAWorkspace(t *testing.T) {
	e := lsptest.Config{Files: files, NoFolder: true}.Start(t)
	e.Open(partFile)
	same(t, diagnostics(e, partFile))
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
	e := lsptest.Start(t, files)
	e.Open("words.samples", mainFile)
	e.Append(mainFile, ":- q(X),\n   not q(Y).\n:- U < 1, U > lambda.\n")
	e.Save(mainFile)
	// Only clingo is sure of U, since a constant might be the end of a range.
	e.AwaitDiagnostics(mainFile, func(found []protocol.Diagnostic) bool { return len(lsptest.WithCode(found, "unsafe")) > 1 })
	same(t, slices.DeleteFunc(diagnostics(e, mainFile), func(line string) bool { return !strings.HasPrefix(line, "unsafe") }), "unsafe Y", "unsafe U")
}

func TestHover(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open("words.samples", mainFile, partFile)
	for _, c := range []struct{ file, marker, want string }{
		{mainFile, "accep‸ted(W)", "`accepted(Word)` · `accepted/1`\n\nSome run ends in a final state."},
		{partFile, "reach(W", "The prefix leads to the state,  \nas \\<b>far\\</b> as `a*b` goes."},
		{partFile, "reach(W", "reach(lambda,0).\nreach(V,J) :- join"},
		{mainFile, "positive", "must be accepted"},
		{mainFile, "positive", ") is abab"},
		{partFile, "join", `join(lambda,"a",`},
		{mainFile, "depth >", "#const depth = 2.\n```\n\nHow deep to look."},
		{partFile, "lambda", "The empty word."},
		{partFile, "reach(‸V", "global: it has one value in the whole statement. It ranges over `join(U,C,V)`."},
		{mainFile, "#co‸nst", "overrides"},
		{mainFile, "facts.lp", "generated"},
	} {
		if got := e.Hover(c.file, c.marker); !strings.Contains(got, c.want) {
			t.Errorf("%s: %q lacks %q", c.marker, got, c.want)
		}
	}
	if got := e.Hover(mainFile, "How d‸eep"); got != "" {
		t.Errorf("a comment has the hover %q", got)
	}
}

func TestHoverShowsFactsOfASampleThatWasNeverOpened(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open(mainFile)
	if got := e.Hover(mainFile, "symbol"); !strings.Contains(got, "symbol(\"a\").\nsymbol(\"b\").") {
		t.Error(got)
	}
}

func completions(e *lsptest.Editor, name, marker string) map[string]string {
	inserted := map[string]string{}
	for _, item := range lsptest.Call[[]protocol.CompletionItem](e, protocol.MethodTextDocumentCompletion, e.At(name, marker)) {
		edit := item.TextEdit.(*protocol.TextEdit)
		inserted[item.Label] = e.TextAt(name, edit.Range) + "→" + edit.NewText
	}
	return inserted
}

func TestCompletion(t *testing.T) {
	e := lsptest.Start(t, files)
	for _, c := range []struct{ typed, label, want, absent string }{
		{":- rea‸", "reach/2", "rea→reach(${1:V},${2:J})", "rea/0"},
		{":- q(X), ‸", "join/3", "→join(${1:U},${2:C},${3:V})", "#show"},
		{":- acc‸(W).", "accepted/1", "acc→accepted", "acc/1"},
		{"p(State) :- q(St‸", "State", "St→State", "St"},
		{":- q(de‸", "depth", "de→depth", "delta/3"},
		{":- q(‸)", "k", "→k", "I"},
		{"#sh‸", "#show", "#sh→#show ${1:p/1}.", "reach/2"},
		{":- N = #c‸", "#count", `#c→#count { ${1:X} : ${2:p(X)} \}`, "#const"},
		{"#show re‸", "reach/2", "re→reach/2", "not"},
		{`#include "pa‸".`, "part.lp", "pa→part.lp", "main.lp"},
		{`#include "../‸`, "variants/", "→variants/", "words.samples"},
		{"% rea‸", "reach/2", "", "reach/2"},
	} {
		e.SetText(mainFile, files[mainFile]+"\n"+strings.Replace(c.typed, "‸", "", 1))
		got := completions(e, mainFile, "\n\n"+c.typed)
		if got[c.label] != c.want || got[c.absent] != "" {
			t.Errorf("%s: %s is %q, %s is %q", c.typed, c.label, got[c.label], c.absent, got[c.absent])
		}
	}
	plain := lsptest.Config{Files: files, Plain: true}.Start(t)
	plain.Open(mainFile)
	plain.Append(mainFile, ":- rea")
	if got := completions(plain, mainFile, ":- rea‸")["reach/2"]; got != "rea→reach" {
		t.Errorf("without snippets: %q", got)
	}
}

func TestSignatureHelp(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Append(mainFile, `:- delta(f(1,2),",",g(1,`)
	help := lsptest.Call[protocol.SignatureHelp](e, protocol.MethodTextDocumentSignatureHelp, e.At(mainFile, "g(1,‸"))
	active, _ := help.ActiveParameter.Get()
	if signature := help.Signatures[0]; signature.Label != "delta(I,C,J)" || active != 2 || len(signature.Parameters) != 3 {
		t.Errorf("%+v", help)
	}
}

func places(e *lsptest.Editor, method, name, marker string) (lines []string) {
	params := protocol.ReferenceParams{TextDocumentPositionParams: e.At(name, marker), Context: protocol.ReferenceContext{IncludeDeclaration: true}}
	for _, at := range lsptest.Call[[]protocol.Location](e, method, params) {
		lines = append(lines, fmt.Sprintf("%s:%d", filepath.Base(mapper.Path(at.URI)), at.Range.Start.Line+1))
	}
	slices.Sort(lines)
	return lines
}

func TestNavigation(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open(mainFile, partFile)
	same(t, places(e, protocol.MethodTextDocumentDefinition, mainFile, "accepted"), "part.lp:7")
	same(t, places(e, protocol.MethodTextDocumentDefinition, partFile, "delta"), "main.lp:5")
	same(t, places(e, protocol.MethodTextDocumentDefinition, partFile, "reach(V,‸J"), "part.lp:5")
	same(t, places(e, protocol.MethodTextDocumentDefinition, mainFile, "depth >"), "main.lp:4")
	same(t, places(e, protocol.MethodTextDocumentDefinition, mainFile, "part.lp"), "part.lp:1")
	same(t, places(e, protocol.MethodTextDocumentReferences, mainFile, "accepted"), "main.lp:7", "main.lp:8", "other.lp:2", "part.lp:7")

	var got []string
	for _, h := range lsptest.Call[[]protocol.DocumentHighlight](e, protocol.MethodTextDocumentDocumentHighlight, e.At(partFile, "reach(W")) {
		got = append(got, fmt.Sprint(h.Range.Start.Line+1, h.Kind == protocol.DocumentHighlightKindWrite))
	}
	same(t, got, "3 true", "4 true", "5 false", "7 false")

	links := lsptest.Call[[]protocol.DocumentLink](e, protocol.MethodTextDocumentDocumentLink, e.At(mainFile, ""))
	if len(links) != 1 || *links[0].Target != e.URI(partFile) || e.TextAt(mainFile, links[0].Range) != "part.lp" {
		t.Errorf("links: %+v", links)
	}
}

func rename(e *lsptest.Editor, name, marker, to string) error {
	edit, err := lsptest.Try[*protocol.WorkspaceEdit](e, protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: e.At(name, marker), NewName: to})
	if err == nil {
		e.Apply(edit)
	}
	return err
}

func TestRenameReachesEveryProgramThatSharesTheName(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open(mainFile)
	if err := rename(e, mainFile, "accepted", "ok"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{mainFile, partFile, "variants/other.lp"} {
		same(t, []string{e.Text(name)}, strings.ReplaceAll(files[name], "accepted", "ok"))
	}
	same(t, []string{e.Text("alone.lp")}, files["alone.lp"])

	e.Append("variants/other.lp", "taken(1).")
	for _, c := range [][3]string{{"ok(", "taken", "other.lp:3:1"}, {"ok(", "final", "fixed"}, {"delta", "d", "fixed"}, {"How", "x", "only a predicate"}} {
		if err := rename(e, mainFile, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: %v", c, err)
		}
	}
	if _, err := lsptest.Try[protocol.Range](e, protocol.MethodTextDocumentPrepareRename, e.At(mainFile, "positive")); err == nil {
		t.Error("offered to rename a generated fact")
	}
}

func TestStructure(t *testing.T) {
	e := lsptest.Start(t, files)
	e.Open(mainFile)
	e.Append(partFile, "#program step(t).\na(t).\n")
	var got []string
	for _, s := range lsptest.Call[[]protocol.DocumentSymbol](e, protocol.MethodTextDocumentDocumentSymbol, e.At(mainFile, "")) {
		got = append(got, s.Name+" "+e.TextAt(mainFile, s.SelectionRange))
	}
	for _, s := range lsptest.Call[[]protocol.SymbolInformation](e, protocol.MethodWorkspaceSymbol, map[string]string{"query": "Acpt"}) {
		got = append(got, s.Name+" "+*s.ContainerName)
	}
	for _, r := range lsptest.Call[[]protocol.FoldingRange](e, protocol.MethodTextDocumentFoldingRange, e.At(partFile, "")) {
		got = append(got, fmt.Sprintf("%d-%d %s", r.StartLine+1, r.EndLine+1, r.Kind))
	}
	same(t, got, "depth depth", "delta/3 delta", "final/1 final", "accepted/1 part.lp", "accepted/1 alone.lp", "4-5 ", "8-9 region", "1-2 comment")
}

func TestTokens(t *testing.T) {
	const text = `#const n = 1. p(X,"é") :- not q(f(a),n). % c`
	e := lsptest.Start(t, lsptest.Files{"a.lp": text})
	e.Open("a.lp")
	data := lsptest.Call[protocol.SemanticTokens](e, protocol.MethodTextDocumentSemanticTokensFull, map[string]any{"textDocument": e.Document("a.lp")}).Data
	var got []string
	column := uint32(0)
	for token := range slices.Chunk(data, 5) {
		column += token[1]
		got = append(got, string([]rune(text)[column:column+token[2]])+" "+mapper.Legend().TokenTypes[token[3]])
	}
	same(t, got, "#const keyword", "n parameter", "= operator", "1 number", "p function", "X variable", `"é" string`, ":- operator",
		"not keyword", "q function", "f enumMember", "a enumMember", "n parameter", "% c comment")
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
