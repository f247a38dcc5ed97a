package workbench_test

import (
	"testing"

	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/workbench"
)

func TestBlameOutlastsANewWord(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", ":- final(I)."), "a.samples": "@encoding mine.lp\n+ a\n- b\n"})
	e.AwaitCode("mine.lp", "blame")
	first := e.Result("a.samples")
	e.Append("a.samples", "- bb\n")
	e.Save("a.samples")
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Version > first.Version && !r.Running })
	lsptest.AwaitIdle(t)
	if found := e.AwaitCode("mine.lp", "blame"); e.TextAt("mine.lp", found[0].Range) != ":- final(I)." {
		t.Errorf("got %+v", found)
	}
}

func TestPinEndsWhenItsSampleCloses(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": words, "b.samples": "@encoding mine.lp\n+ a\n"})
	e.Open("b.samples")
	execute[any](t, e, workbench.Pin, "mine.lp", e.URI("a.samples"))
	e.Close("a.samples")
	if result := e.Result("mine.lp"); result.URI != e.URI("b.samples") {
		t.Errorf("the current sample is %s", result.URI)
	}
}
