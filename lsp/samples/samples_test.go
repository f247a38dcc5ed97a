package samples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/samples"
)

const (
	name = "a.samples"
	// even needs two states, and leaves one language.
	even = "# even\n+\n+ aa\n- a\n- aaa\n"
)

// open starts an editor that gives one answer to all questions, and waits for the sample's result.
func open(t testing.TB, text, choice string) *lsptest.Editor {
	e := lsptest.Config{Choice: choice, Files: lsptest.Files{name: text, "enc/my own.lp": "{ delta(I,C,J) } :- q(I), symbol(C), q(J). { final(0) }."}}.Start(t)
	e.Open(name)
	e.Result(name)
	return e
}

func execute[T any](t testing.TB, e *lsptest.Editor, command string, arguments ...any) (answer T) {
	t.Helper()
	data, err := e.Execute(command, name, arguments...)
	if err == nil && len(data) > 0 {
		err = json.Unmarshal(data, &answer)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func ask(e *lsptest.Editor, method string) protocol.LSPAny {
	return lsptest.Call[protocol.LSPAny](e, "textDocument/"+method, map[string]any{"textDocument": e.Document(name)})
}

func wantText(t *testing.T, e *lsptest.Editor, want string) {
	t.Helper()
	if got := e.Text(name); got != want {
		t.Errorf("the text is %q, want %q", got, want)
	}
}

func wantHints(t *testing.T, e *lsptest.Editor, want ...string) {
	t.Helper()
	var got []string
	for _, hint := range e.Hints(name) {
		got = append(got, fmt.Sprint(hint.Position.Line, " ", hint.Label))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the hints are %q, want %q", got, want)
	}
}

func TestHintsFollowTheUnsavedText(t *testing.T) {
	e := open(t, even, "")
	e.Append(name, "? aaaa\n? ab # new\n")
	wantHints(t, e, "5 accepted", "6 rejected")
	lsptest.Contains(t, e.Hover(name, "? aaaa"), "guess")

	e.Act(name, "? aaaa", "Do all automata agree")
	e.AwaitMessage("agree on 1 word and differ on 1")
	e.Append(name, "? aaaaa\n")
	wantHints(t, e, "5 accepted by every fitting automaton with 2 states", "6 rejected here, but accepted by another with 2 states", "7 rejected")

	e.Act(name, "? ab", "Turn ? into -")
	wantText(t, e, even+"? aaaa\n- ab # new\n? aaaaa\n")
	wantHints(t, e, "5 accepted (out of date)", "7 rejected (out of date)")
}

func TestMarkers(t *testing.T) { lsptest.RunMarkers(t, "testdata/*.txtar") }

func TestTooFewStates(t *testing.T) {
	e := open(t, "@states 1..2\n+ aaa\n- a\n+ b\n- aa\n", "")
	marks := e.AwaitCode(name, "too-few-states")
	if len(marks) != 3 || len(marks[0].RelatedInformation) != 2 || e.TextAt(name, marks[2].Range) != "- aa" {
		t.Fatalf("%+v", marks)
	}
	e.Act(name, "@states", "Raise `@states` to 1..3")
	e.Save(name)
	if r := e.Result(name); r.Status != search.Minimal || r.States != 3 {
		t.Fatalf("%+v", r)
	}
	e.AwaitNoCode(name, "too-few-states")
}

func TestWhy(t *testing.T) {
	e := open(t, even, "")
	e.Run(e.AwaitLens(name, "Why 2 states?").Command)
	if marks := e.AwaitCode(name, "why"); len(marks) != 2 || len(marks[1].RelatedInformation) != 1 {
		t.Errorf("%+v", marks)
	}
	e.AwaitMessage("No automaton with 1 state fits these 2 words")

	// The question is about the text in the editor, saved or not.
	e.Append(name, "- aaaa\n")
	if reason := execute[explain.Reason](t, e, samples.Why); reason.States != 2 || !reason.Minimal || reason.Words[len(reason.Words)-1].Line != 6 {
		t.Errorf("%+v", reason)
	}
	e.Append(name, "junk\n")
	if _, err := e.Execute(samples.Why, name); err == nil || !strings.Contains(err.Error(), "line 7") {
		t.Error(err)
	}
}

func TestSuspectLabels(t *testing.T) {
	e := open(t, "@errors 2\n+ a\n+ aa\n- aaa\n+ aaaa\n- b\n- aaa\n", "")
	if marks := e.AwaitCode(name, "suspect"); len(marks) != 1 || e.TextAt(name, marks[0].Range) != "- aaa" {
		t.Fatalf("%+v", marks)
	}
	e.Act(name, "- aaa", "Flip the label to positive")
	wantText(t, e, "@errors 2\n+ a\n+ aa\n+ aaa\n+ aaaa\n- b\n+ aaa\n")
}

func TestClosingDropsTheMarks(t *testing.T) {
	e := open(t, "@errors 1\n+ a\n+ aa\n- aaa\n+ aaaa\n", "")
	e.AwaitCode(name, "suspect")
	e.Close(name)
	e.Await("no diagnostics", func() bool {
		events := e.Events(protocol.MethodTextDocumentPublishDiagnostics)
		return !strings.Contains(string(events[len(events)-1].Params), "suspect")
	})
}

func TestQuickFixes(t *testing.T) {
	e := open(t, even, "")
	for _, c := range [][4]string{
		{"+ a\n- a\n", "- a", "Keep the positive", "+ a\n"},
		{"+ a\n- a\n", "+ a", "Keep the negative", "- a\n"},
		{"+ a\n+a\n", "+a", "Remove this duplicate", "+ a\n"},
		{"+ go on\n", "on", "@symbols words", "@symbols words\n+ go on\n"},
		{"1 1\n-1 1 a", "-1", "Turn ? into +", "1 1\n1 1 a"},
	} {
		e.SetText(name, c[0])
		e.Act(name, c[1], c[2])
		wantText(t, e, c[3])
	}
}

func TestEnough(t *testing.T) {
	e := open(t, even, "")
	e.Run(e.AwaitLens(name, "Is the sample enough?").Command)
	e.AwaitMessage("The sample is enough")

	const loose = "+ a\n-"
	e.SetText(name, loose)
	if found := execute[explain.Sufficiency](t, e, samples.Enough); found.Answer != explain.Ambiguous || found.Word.Len() != 2 {
		t.Fatalf("%+v", found)
	}
	e.AwaitCode(name, "not-enough")
	e.Act(name, "-", "Add `? aa`")
	wantText(t, e, loose+"\n? aa\n")

	e = open(t, loose, "Add")
	e.Act(name, "+ a", "Is the sample enough?")
	e.Await("the new line", func() bool { return e.Text(name) == loose+"\n? aa\n" })
}

func TestExportLosesNothing(t *testing.T) {
	for choice, want := range map[string][2]string{"": {"mine"}, "Replace": {"^(aa)*$\n"}, "Keep": {"mine", "^(aa)*$\n"}} {
		e := open(t, even, choice)
		e.WriteFile("a.regex", "mine")
		execute[samples.Exported](t, e, samples.Export, "regex")
		second, err := os.ReadFile(e.Path("a-2.regex"))
		if wantsSecond := want[1] != ""; (err == nil) != wantsSecond {
			t.Errorf("after the choice %q, reading a-2.regex gives the error %v", choice, err)
		}
		if got := [2]string{e.Text("a.regex"), string(second)}; got != want {
			t.Errorf("after the choice %q the files hold %q", choice, got)
		}
	}
}

func TestExport(t *testing.T) {
	e := open(t, even, "JFLAP")
	e.Act(name, "+ aa", "Export the automaton as a DFA")
	lsptest.Contains(t, e.Text("a.dfa.jff"), "<structure>")
	e.AwaitEvent("window/showDocument", "a.dfa.jff")
	if r := execute[samples.Rendering](t, e, samples.Render, "png"); !strings.HasPrefix(string(r.Base64), "\x89PNG") || r.Text != nil {
		t.Errorf("%+v", r)
	}
	e.SetText(name, "+\n- a\n")
	if r := execute[samples.Rendering](t, e, samples.Render, "regex"); *r.Text != "^(aa)*$\n" {
		t.Errorf("another automaton than the one on screen was exported: %s", *r.Text)
	}
	e.AwaitMessage("from before your last edit")
	stored := execute[samples.Rendering](t, e, samples.Render, "json")
	lsptest.Contains(t, *stored.Text, `"status": "minimal"`, `"states": 2`)
	if _, err := e.Execute(samples.Render, name, "pdf"); err == nil || !strings.Contains(err.Error(), "no format") {
		t.Error(err)
	}
}

func TestStructure(t *testing.T) {
	e := open(t, "@states 2 # x\n\n# == Even ==\n+ żż\n+\n- ż\n- żżż\n\n? ż\n", "")
	lsptest.Contains(t, ask(e, "documentSymbol"), `"name":"@states","detail":"2"`, `"name":"Even","detail":"2 positive, 2 negative"`, `"name":"2 negative"`, `"name":"1 query"`)
	for text, want := range map[string]string{"+ a\n-b   #c\n\n\n+ d\n": "+ a\n- b  #c\n\n+ d\n", "+ a\r\n+ a": "+ a\r\n+ a\r\n", "\n\n": "", "+ a\n\n": "+ a\n"} {
		e.SetText(name, text)
		e.ApplyEdits(name, lsptest.Call[[]protocol.TextEdit](e, "textDocument/formatting", map[string]any{"textDocument": e.Document(name)}))
		wantText(t, e, want)
	}
}

func TestCompletionAndDefinition(t *testing.T) {
	e := open(t, "@symbols words\n+ open close\n- open\n", "")
	for _, c := range [][3]string{
		{"@enc", "@encoding", "@encoding "},
		{"@encoding pa", "paper", "@encoding paper"},
		{"@encoding ", "enc/", "@encoding enc/"},
		{"@symbols w", "words", "@symbols words"},
		{"@symbols words\n? open c", "close", "@symbols words\n? open close"},
		{"@encoding enc/m", "my own.lp", "@encoding enc/my own.lp"},
	} {
		e.SetText(name, c[0])
		items := lsptest.Call[[]protocol.CompletionItem](e, "textDocument/completion", e.At(name, c[0]+"‸"))
		i := slices.IndexFunc(items, func(item protocol.CompletionItem) bool { return item.Label == c[1] })
		if i < 0 {
			t.Fatalf("after %q, %q is not among %+v", c[0], c[1], items)
		}
		e.ApplyEdits(name, []protocol.TextEdit{*items[i].TextEdit.(*protocol.TextEdit)})
		wantText(t, e, c[2])
	}
	if found := lsptest.Call[[]protocol.Location](e, "textDocument/definition", e.At(name, "own")); len(found) != 1 || found[0].URI != e.URI("enc/my own.lp") {
		t.Errorf("%+v", found)
	}
	e.SetText(name, "@encoding gone.lp\n+ a")
	e.AwaitCode(name, "encoding")
}

func BenchmarkFeatures(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		var text strings.Builder
		text.WriteString("@encoding default\n? 0011\n")
		for i := range n {
			fmt.Fprintf(&text, "%c %b\n", "+--"[i%3], i)
		}
		e := open(b, text.String(), "")
		for _, c := range []struct {
			name string
			run  func()
		}{
			{"hover", func() { e.Hover(name, "? 0011") }},
			{"lenses", func() { e.Lenses(name) }},
			{"actions", func() { e.Actions(name, "? 0011") }},
			{"tokens", func() { ask(e, "semanticTokens/full") }},
			{"outline", func() { ask(e, "documentSymbol") }},
			{"folding", func() { ask(e, "foldingRange") }},
			{"format", func() { ask(e, "formatting") }},
			{"completion", func() { lsptest.Call[protocol.LSPAny](e, "textDocument/completion", e.At(name, "@encoding ‸")) }},
			{"why", func() { execute[explain.Reason](b, e, samples.Why) }},
			{"enough", func() { execute[explain.Sufficiency](b, e, samples.Enough) }},
			{"ask", func() { execute[explain.Poll](b, e, samples.Ask) }},
			{"export", func() { execute[samples.Rendering](b, e, samples.Render, "dot") }},
			{"type-and-hints", func() { e.Replace(name, "? 0", "? 00"); e.Hints(name) }},
		} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					c.run()
				}
			})
		}
	}
}
