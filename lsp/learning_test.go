package lsp_test

import (
	"strings"
	"testing"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/lsptest"
)

// even needs two states: an even number of a's.
const even = "# even\n+\n+ aa\n- a\n- aaa\n"

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestOpenEditSave(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": even})
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Minimal || r.States != 2 || r.Version != 1 || !strings.Contains(r.DOT, "digraph") {
		t.Fatalf("after open: %+v", r)
	}
	contains(t, e.Hover("a.samples", "+ a‸a"), "accepted", "q0", "q1", "2 states, minimal")
	contains(t, e.Hover("a.samples", "# even"), "q1", "2 states, minimal")
	e.AwaitLens("a.samples", "2 states, minimal")

	e.Append("a.samples", "- aaaa\n")
	contains(t, e.Hover("a.samples", "# even"), "Out of date")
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
