package workbench_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/compare"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/workbench"
)

func TestTheSampleOfAFaultShowsIt(t *testing.T) {
	const rule, shown = ":- negative(W), accepted(W).", "mine-unsound.samples"
	ownCache(t)
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", rule+" => % gone"), "a.samples": "@encoding mine.lp\n+ a\n"})
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Unsound && strings.Contains(r.Summary, "unsound") })
	execute[workbench.Opened](t, e, workbench.OpenFinding, "mine.lp")
	lsptest.Contains(t, e.Text(shown), "# Verify found that mine.lp can return a wrong", "@fault unsound\n")
	e.Open(shown)
	if r := e.Result(shown); r.Status != search.Wrong || len(r.Final) != 1 {
		t.Errorf("got %+v", r)
	}
	if found := e.AwaitCode(shown, "misclassified"); e.TextAt(shown, found[0].Range) != "- ε" {
		t.Errorf("got %+v", found)
	}

	if r := e.Result("mine.lp"); r.URI != e.URI("a.samples") {
		t.Errorf("the current sample is %s", r.URI)
	}
	if c := execute[compare.Comparison](t, e, workbench.Compare, "mine.lp", []string{"plain"}); len(c.Rows) != 2 {
		t.Errorf("got %+v", c.Rows)
	}
	e.Replace("mine.lp", "% gone", rule)
	e.Save("mine.lp")
	lsptest.Contains(t, lsptest.Message(e.AwaitCode(shown, "fault")[0]), "no longer has this fault")
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return !r.Unsound && r.Status == search.Minimal })
	if offers := string(editor.JSON([]any{e.Lenses("mine.lp"), e.Actions("mine.lp", "% The shortest")})); strings.Contains(offers, "unsound") {
		t.Errorf("it is still offered: %s", offers)
	}
	if _, err := e.Execute(workbench.OpenFinding, "mine.lp"); err == nil {
		t.Error("a fault that has gone was opened")
	}
}

func TestAMisspeltPredicateIsOneProblem(t *testing.T) {
	for old, misspelt := range map[string]string{
		"accepted(W) :- reach": "accepted(W) :- raech", "negative(W), accepted": "negative(W), acepted",
	} {
		e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": words})
		e.Replace("mine.lp", old, misspelt)
		e.Save("mine.lp")
		e.Result("a.samples")
		e.AwaitLens("mine.lp", "Verify: ")
		lsptest.AwaitIdle(t)
		found := slices.DeleteFunc(e.Diagnostics("mine.lp"), func(d protocol.Diagnostic) bool { return d.Severity == protocol.DiagnosticSeverityHint })
		if len(found) != 1 || !strings.Contains(lsptest.Message(found[0]), "you mean") {
			t.Errorf("%s: got %+v", misspelt, found)
		}
	}
}

func TestAVariantIsANamedCopyOfTheCurrentEncoding(t *testing.T) {
	e := lsptest.Config{Typed: []string{"", "taken", "first", "more/second.lp"}, Files: lsptest.Files{"a.samples": "+ aa\n- a\n", "taken.lp": "", "part.lp": ""}}.Start(t)
	e.Open("a.samples")
	if _, err := e.Execute(workbench.Variant, "a.samples"); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(e.Path("my-default.lp")); err == nil || strings.Contains(e.Text("a.samples"), "@") {
		t.Error("a variant was made without a name")
	}
	execute[any](t, e, workbench.Variant, "a.samples")
	e.AwaitEvent(editor.InputMethod, "taken.lp exists already")
	if e.Text("first.lp") != probetest.Text(t, "default") {
		t.Error("the copy is not of default")
	}
	e.Append("first.lp", `#include "part.lp".`)
	execute[any](t, e, workbench.Variant, "first.lp")
	lsptest.Contains(t, e.Text("more/second.lp"), `#include "../part.lp".`)
	if r := e.Result("a.samples"); r.Encoding != "more/second.lp" || r.States != 2 {
		t.Errorf("got %+v", r)
	}
}
