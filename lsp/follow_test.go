package lsp_test

import (
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/reading"
)

func TestAnEncodingFindsItsClosedSample(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{
		"mine.lp": probetest.Text(t, "plain", `#include "part.lp".`), "part.lp": "", "deep/a.samples": "@encoding ../mine.lp\n+ a\n+ aa\n- b\n", "other.samples": "+ b\n",
	})
	e.Open("part.lp")
	if r := e.Result("part.lp"); r.URI != e.URI("deep/a.samples") || r.States != 1 {
		t.Fatalf("got %+v", r)
	}
	e.Append("part.lp", ":- delta(I,C,I).\n")
	e.Save("part.lp")
	e.AwaitResult("part.lp", func(r learn.Notice) bool { return r.States == 2 && !r.Running })
	e.WriteFile("deep/a.samples", "@encoding ../mine.lp\n+ aaa\n- a\n- aa\n")
	e.AwaitResult("part.lp", func(r learn.Notice) bool { return r.States == 3 && !r.Running })
	e.Act("part.lp", ":- delta", "Learn a.samples again")

	e.Close("part.lp")
	if r := lsptest.Call[*learn.Notice](e, "nfa/currentResult", map[string]any{"uri": e.URI("deep/a.samples")}); r != nil {
		t.Errorf("with nothing open, the result is kept: %+v", r)
	}
}

// A single click in VS Code's explorer opens one file in place of another, in either order.
func TestASampleIsFollowedPastItsTab(t *testing.T) {
	for _, closesFirst := range []bool{true, false} {
		e := lsptest.Start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": "@encoding mine.lp\n+ aa\n- a\n", "b.samples": "@encoding mine.lp\n+ b\n"})
		e.Open("a.samples")
		e.Result("a.samples")
		e.Append("a.samples", "- aaaa\n- ε\n") // It is never saved.
		e.Act("a.samples", "+ aa", "Learn a.samples again")
		e.Result("a.samples")
		if closesFirst {
			e.Close("a.samples")
		}
		e.Open("mine.lp")
		e.Close("a.samples")
		if r := e.Result("mine.lp"); r.URI != e.URI("a.samples") || r.States != 2 {
			t.Errorf("got %+v", r)
		}
		if err := os.Remove(e.Path("a.samples")); err != nil {
			t.Fatal(err)
		}
		e.AwaitResult("mine.lp", func(r learn.Notice) bool { return r.URI == e.URI("b.samples") })
	}
}

func TestAQuickFixStandsInForAFlag(t *testing.T) {
	config := lsptest.Config{Choice: "Step", Dir: t.TempDir(), CacheDir: t.TempDir()}
	e := config.Start(t)
	e.WriteFile("orders.csv", "Order,Step,label\n7,open,yes\n7,close,yes\n8,open,no\n")
	e.Open("orders.csv")
	e.Act("orders.csv", "Order", `cases in "Order"`)
	e.AwaitCode("orders.csv", "needs-event")
	e.Run(e.AwaitLens("orders.csv", "Read it as").Command)
	e.AwaitResult("orders.csv", func(r learn.Notice) bool { return r.States == 2 && strings.Join(r.Alphabet, " ") == "close open" })
	e.AwaitNoCode("orders.csv", "needs-event")

	e = config.Start(t)
	e.Append("orders.csv", "9,shut,no\n")
	e.Save("orders.csv")
	e.AwaitResult("orders.csv", func(r learn.Notice) bool { return len(r.Alphabet) == 3 })
	if _, err := e.Execute(reading.ReadAs, "orders.csv", map[string]string{"label": "maybe"}); err == nil {
		t.Error("a label that is none was taken")
	}
	e.Act("orders.csv", "Order", "Stop reading the file with --case Order --event Step")
	if r := e.AwaitResult("orders.csv", func(r learn.Notice) bool { return r.Blocked }); r.Message == "" {
		t.Errorf("got %+v", r)
	}
}

// A case with no label has no cell that is sure to be its label's.
func TestALogIsNotRelabelled(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.csv": "case,event,label\n7,a,yes\n8,b,no\n9,a,\n"})
	e.Open("a.csv")
	for _, action := range e.Actions("a.csv", "9,a") {
		if action.Edit != nil {
			t.Errorf("%s is offered", action.Title)
		}
	}
}

func TestRenamingKeepsReferencesRight(t *testing.T) {
	files := lsptest.Files{
		"mine.lp": `#include "lib/part.lp". #include "facts.lp".`, "lib/part.lp": `#include "more.lp". #include "top.lp".`, "lib/more.lp": "", "top.lp": "",
		"a.samples": "@encoding mine.lp # mine\n+ a\n", "lib/b.samples": "@encoding ../mine.lp\n+ a\n", "c.samples": "@encoding plain\n+ a\n",
	}
	for _, test := range []struct {
		old, next string
		want      lsptest.Files
	}{
		{"mine.lp", "my best.lp", lsptest.Files{"a.samples": "@encoding \"my best.lp\" # mine\n+ a\n", "lib/b.samples": "@encoding \"../my best.lp\"\n+ a\n"}},
		{"mine.lp", "lib/mine.lp", lsptest.Files{
			"a.samples": "@encoding lib/mine.lp # mine\n+ a\n", "lib/b.samples": "@encoding mine.lp\n+ a\n", "mine.lp": `#include "part.lp". #include "facts.lp".`,
		}},
		{"mine.lp", "plain", lsptest.Files{"a.samples": "@encoding ./plain # mine\n+ a\n", "lib/b.samples": "@encoding ../plain\n+ a\n"}},
		{"lib", "x/y", lsptest.Files{"mine.lp": `#include "x/y/part.lp". #include "facts.lp".`, "lib/b.samples": "@encoding ../../mine.lp\n+ a\n"}},
		{"top.lp", "peak.lp", lsptest.Files{"lib/part.lp": `#include "more.lp". #include "../peak.lp".`}},
		{"a.samples", "lib/a.samples", lsptest.Files{"a.samples": "@encoding ../mine.lp # mine\n+ a\n"}},
		{"a.samples", "z.samples", nil},
		{"c.samples", "lib/c.samples", nil},
		{"li", "other", nil},
	} {
		e := lsptest.Start(t, files)
		params := &protocol.RenameFilesParams{Files: []protocol.FileRename{{OldURI: string(e.URI(test.old)), NewURI: string(e.URI(test.next))}}}
		if edit := lsptest.Call[*protocol.WorkspaceEdit](e, protocol.MethodWorkspaceWillRenameFiles, params); edit != nil {
			e.Apply(edit)
		}
		for name, want := range files {
			if changed, ok := test.want[name]; ok {
				want = changed
			}
			if got := e.Text(name); got != want {
				t.Errorf("%s to %s: %s is %q, want %q", test.old, test.next, name, got, want)
			}
		}
	}
}
