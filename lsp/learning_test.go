package lsp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

const (
	// even needs two states, and mine is the same with an encoding of the user's.
	even = "# even\n+\n+ aa\n- a\n- aaa\n"
	mine = "@encoding mine.lp\n" + even
	// pigeons keeps clingo busy until it is stopped.
	pigeons = "1 { in(P,1..29) } 1 :- P = 1..30.\n:- in(P,H), in(Q,H), P < Q.\n"
)

var (
	// plain says what the built-in one does, but not in its words, so that it always needs clingo.
	plain = strings.Replace(encoding.BuiltIn("plain").Program.Files[0].Text, "not accepted(W).", "not accepted(W), prefix(W).", 1)
	// tangled has random labels, too many for a proof to be in reach.
	tangled = sample.WriteSamples(sample.Entries(nfatest.RandomSample(nfatest.Rand(1), "ab", 300, 12)), sample.Chars)
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func awaitStates(e *lsptest.Editor, name string, states int) learn.Notice {
	return e.AwaitResult(name, func(r learn.Notice) bool {
		return !r.Running && !r.Stale && r.Status == search.Minimal && r.States == states
	})
}

func configure(e *lsptest.Editor, section map[string]any) {
	e.Notify(protocol.MethodWorkspaceDidChangeConfiguration, map[string]any{"settings": map[string]any{"nfa": section}})
}

// bestSoFar cancels a run once it has an automaton, which must then be the result.
func bestSoFar(t *testing.T, e *lsptest.Editor, name string) {
	t.Helper()
	e.AwaitResult(name, func(r learn.Notice) bool { return r.Running && r.States > 0 })
	_, err := e.Execute("nfa.cancel", name)
	must(t, err)
	if r := e.Result(name); r.Status != search.Consistent || r.LowerBound >= r.States || r.DOT == "" {
		t.Errorf("after cancel: %+v", r)
	}
}

// runs returns the titles of the runs that have begun.
func runs(e *lsptest.Editor) (titles []string) {
	for _, event := range e.Events(protocol.MethodProgress) {
		if _, rest, found := strings.Cut(string(event.Params), `"title":"Learning `); found {
			titles = append(titles, rest[:strings.IndexByte(rest, '"')])
		}
	}
	return titles
}

func TestOpenEditSave(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": even})
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Minimal || r.States != 2 || r.Version != 1 || !strings.Contains(r.DOT, "digraph") {
		t.Fatalf("after open: %+v", r)
	}
	lsptest.Contains(t, e.Hover("a.samples", "+ a‸a"), "accepted", "q0", "q1", "2 states, minimal")
	lsptest.Contains(t, e.Hover("a.samples", "# even"), "q1", "2 states, minimal")
	e.AwaitLens("a.samples", "2 states, minimal")

	e.Append("a.samples", "- aaaa\n")
	lsptest.Contains(t, e.Hover("a.samples", "# even"), "Out of date")
	e.AwaitLens("a.samples", "out of date")
	e.AwaitEvent("nfa/result", `"stale":true`)

	e.Save("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Minimal || r.States != 3 || r.Version != 2 {
		t.Fatalf("after save: %+v", r)
	}
	e.Append("a.samples", "- aa\n")
	if got := e.AwaitCode("a.samples", "conflict"); len(got) != 2 {
		t.Fatalf("conflicts: %+v", got)
	}
	if len(e.Actions("a.samples", "- aa\n")) < 2 {
		t.Error("a conflict has no fix")
	}
}

func TestEncodingChanges(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{
		"a.samples": mine, "b.samples": mine, "mine.lp": plain + `#include "parts/size.inc".`, "parts/size.inc": "",
	})
	e.Open("a.samples", "b.samples")
	both := func(states int) {
		awaitStates(e, "a.samples", states)
		awaitStates(e, "b.samples", states)
	}
	both(2)

	e.WriteFile("parts/size.inc", ":- k < 3.") // by rename, as editors save
	both(3)
	must(t, os.WriteFile(e.Path("parts/size.inc"), []byte(":- k < 4."), 0o600))
	both(4)

	must(t, os.RemoveAll(e.Path("parts")))
	e.AwaitCode("mine.lp", "include")
	lsptest.Contains(t, lsptest.Message(e.AwaitCode("a.samples", "encoding")[0]), "mine.lp, line")
	e.WriteFile("parts/size.inc", "")
	both(2)
	e.AwaitNoCode("mine.lp", "include")

	e.Append("mine.lp", "\n:- k < 3.")
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Stale && r.States == 2 })
	e.Save("mine.lp")
	both(3)
	lsptest.Contains(t, e.Hover("mine.lp", "del‸ta(I,C,J) }"), "3 states, the fewest for mine.lp; 2 suffice", "b.samples", "q2")

	must(t, os.Remove(e.Path("mine.lp")))
	e.Close("mine.lp")
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Blocked && strings.Contains(r.Message, "neither a built-in") })
}

func TestCurrentSample(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "b.samples": mine, "c.samples": even, "mine.lp": plain})
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { e.Open("a.samples", "b.samples", "c.samples", "mine.lp") }, "b.samples"},
		{func() { e.Save("a.samples") }, "a.samples"},
		{func() { e.Close("a.samples") }, "b.samples"},
	} {
		step.do()
		if got := e.Result("mine.lp").URI; got != e.URI(step.want) {
			t.Errorf("the current sample is %s, want %s", got, step.want)
		}
	}
}

func TestUnsavedSample(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "mine.lp": plain, "other.lp": plain + ":- k < 4."})
	e.Open("a.samples")
	e.Result("a.samples")
	e.Append("a.samples", "- aaaa\n")
	e.Open("mine.lp", "other.lp")
	if r := e.AwaitResult("a.samples", func(r learn.Notice) bool { return !r.Running }); r.Version != 1 {
		t.Errorf("opening the encoding started a run: %+v", r)
	}
	e.Replace("a.samples", "mine.lp", "other.lp")
	e.Save("other.lp")
	awaitStates(e, "a.samples", 4)
}

func TestReloadCountsAsSave(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": even})
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
	e.WriteFile("a.samples", even+"- aaaa\n")
	e.Append("a.samples", "- aaaa\n")
	awaitStates(e, "a.samples", 3)
}

func TestOutsideAnyWorkspace(t *testing.T) {
	e := lsptest.Config{NoFolder: true, Files: lsptest.Files{"words.txt": "2 1\n1 0\n0 1 a\n", "a.samples": "@encoding new/mine.lp\n" + even}}.Start(t)
	e.Open("words.txt", "a.samples")
	awaitStates(e, "words.txt", 1)
	e.AwaitCode("a.samples", "encoding")
	e.WriteFile("new/mine.lp", plain)
	awaitStates(e, "a.samples", 2)
	e.AwaitNoCode("a.samples", "encoding")

	e.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: "untitled:Untitled-1", LanguageID: "nfa-samples", Text: even},
	})
	e.AwaitEvent(learn.Method, `"uri":"untitled:Untitled-1","version":0,"running":false`)
}

func TestOneSaveIsOneRun(t *testing.T) {
	files := lsptest.Files{"a.samples": mine, "mine.lp": plain, "last.samples": "@encoding last.lp\n" + even, "last.lp": plain}
	for i := range 500 {
		files[fmt.Sprintf("many/%d.samples", i)] = mine
	}
	e := lsptest.Start(t, files)
	for _, name := range []string{"last.samples", "a.samples"} {
		e.Open(name)
		e.Result(name)
	}
	for _, name := range []string{"a.samples", "mine.lp"} {
		e.Append(name, "\n")
		e.Save(name)
		e.Result("a.samples")
	}
	// Once the watcher has seen this, it has seen the saves.
	e.WriteFile("last.lp", plain+":- k < 3.")
	awaitStates(e, "last.samples", 3)
	e.Await("five runs", func() bool { return len(runs(e)) >= 5 })
	if got := slices.Sorted(slices.Values(runs(e))); !slices.Equal(got, []string{"a.samples", "a.samples", "a.samples", "last.samples", "last.samples"}) {
		t.Errorf("runs: %v", got)
	}
}

func TestLastTouchedGoesFirst(t *testing.T) {
	e := lsptest.Config{Settings: map[string]any{"jobs": 1}, Files: lsptest.Files{"slow.samples": mine, "mine.lp": plain + pigeons, "a.samples": even}}.Start(t)
	e.Open("slow.samples")
	e.Await("the slow run", func() bool { return len(runs(e)) == 1 })
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
	e.Await("the slow run to go on", func() bool { return len(runs(e)) == 3 })

	e.Run(e.AwaitLens("slow.samples", "Stop learning: ").Command)
	if r := e.Result("slow.samples"); r.Status != search.Unknown || !strings.Contains(r.Message, "cancelled") {
		t.Errorf("after cancel: %+v", r)
	}
}

func TestCancelThroughProgress(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "mine.lp": plain + pigeons})
	e.Open("a.samples")
	e.Notify(protocol.MethodWindowWorkDoneProgressCancel, e.AwaitEvent(protocol.MethodProgress, "Learning").Params)
	lsptest.Contains(t, e.Result("a.samples").Message, "cancelled")
	e.AwaitEvent(protocol.MethodProgress, `"kind":"end"`)
}

func TestCancelKeepsTheBestSoFar(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": tangled})
	e.Open("a.samples")
	e.AwaitEvent(protocol.MethodProgress, "needed")
	bestSoFar(t, e, "a.samples")
}

func TestNewerSaveCancelsOlderRun(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "mine.lp": plain + pigeons})
	e.Open("a.samples")
	e.AwaitEvent(protocol.MethodProgress, "Learning")
	e.Replace("a.samples", "mine.lp", "default")
	e.Save("a.samples")
	e.AwaitEvent(learn.Method, `"version":2,"running":false`)
	for _, notice := range e.Notices("a.samples") {
		if notice.Version == 1 && !notice.Running {
			t.Errorf("the cancelled run was published: %+v", notice)
		}
	}
}

func TestFaultsOfAnEncoding(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "mine.lp": plain + `w("żółć"). p(X) :- not w(X).`})
	e.Open("a.samples")
	if unsafe := e.AwaitCode("mine.lp", "unsafe"); len(unsafe) != 1 || e.TextAt("mine.lp", unsafe[0].Range) != "X" {
		t.Errorf("in the closed encoding: %+v", unsafe)
	}
	e.Open("mine.lp")
	if unsafe := e.AwaitCode("mine.lp", "unsafe"); len(unsafe) != 1 {
		t.Errorf("in the open encoding: %+v", unsafe)
	}

	e.SetText("mine.lp", "final(0). delta(0,C,0) :- symbol(C).")
	e.Save("mine.lp")
	var words []string
	for _, d := range e.AwaitCode("a.samples", "misclassified") {
		words = append(words, e.TextAt("a.samples", d.Range))
	}
	if !slices.Equal(words, []string{"- a", "- aaa"}) || e.Result("a.samples").Status != search.Wrong {
		t.Errorf("misclassified: %q", words)
	}
	e.Replace("a.samples", "# even", "# odd")
	e.AwaitNoCode("a.samples", "misclassified")
}

func TestLearnOnType(t *testing.T) {
	e := lsptest.Config{Section: map[string]any{"learnOn": "type", "jobs": "many"}, Files: lsptest.Files{"a.samples": mine, "mine.lp": plain}}.Start(t)
	e.AwaitMessage("the setting jobs must be")
	e.Open("a.samples")
	e.Result("a.samples")
	e.Append("a.samples", "- aaaa\n")
	awaitStates(e, "a.samples", 3)
	e.Append("mine.lp", ":- k < 4.")
	awaitStates(e, "a.samples", 4)
	if _, err := os.Stat(e.Path(".nfa")); err == nil {
		t.Error("facts were written without a save")
	}
}

func TestNewSettingsLearnAgain(t *testing.T) {
	e := lsptest.Config{Settings: map[string]any{"timeLimit": 0.05}, Files: lsptest.Files{"a.samples": mine, "mine.lp": plain + pigeons}}.Start(t)
	e.Open("a.samples")
	lsptest.Contains(t, e.Result("a.samples").Message, "time limit")
	configure(e, map[string]any{"timeLimit": "1h"})
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Running })
}

func TestDiagnosticsAreCapped(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": even + strings.Repeat("@states 2\n", 1001) + "+ a bc\n"})
	e.Open("a.samples")
	all := e.Diagnostics("a.samples")
	if len(all) != publish.Limit || all[0].Severity != protocol.DiagnosticSeverityError {
		t.Fatalf("%d diagnostics, first %+v", len(all), all[0])
	}
	lsptest.Contains(t, lsptest.Message(all[len(all)-1]), "802 more")
}

func TestBufferOverTheLimit(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": even})
	e.Append("a.samples", strings.Repeat("#", source.MaxSize))
	e.AwaitMessage("larger than the limit")
	e.Close("a.samples")
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
}

func TestPlainClient(t *testing.T) {
	e := lsptest.Config{Plain: true, Files: lsptest.Files{"a.samples": mine, "mine.lp": "final(0). delta(0,C,0) :- symbol(C)."}}.Start(t)
	e.Open("a.samples")
	e.AwaitCode("a.samples", "misclassified")
	e.Result("a.samples")
	e.Act("a.samples", "# even", "Learn a.samples again")
	for _, method := range []string{learn.Method, protocol.MethodProgress, protocol.MethodWorkspaceCodeLensRefresh, protocol.MethodWorkspaceConfiguration} {
		if len(e.Events(method)) > 0 {
			t.Errorf("%s was sent to a client that did not ask for it", method)
		}
	}
}
