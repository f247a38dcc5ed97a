package lsp_test

import (
	"strings"
	"testing"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/lsptest"
)

func TestRepeatsAndTheGoalChangeTheResult(t *testing.T) {
	const words = "+ a\n+ aa\n+ aaa\n"
	e := lsptest.Start(t, lsptest.Files{"a.samples": words})
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Goal != "likeliest" || r.States > 2 {
		t.Fatalf("after open: %+v", r)
	}
	e.Append("a.samples", strings.Repeat(words, 200))
	e.AwaitLens("a.samples", "out of date")
	e.Save("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Consistent || r.States != 4 {
		t.Fatalf("with repeats: %+v", r)
	}
	e.AwaitLens("a.samples", "4 states, the likeliest found")
	e.Append("a.samples", "@goal smallest\n")
	e.Save("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Minimal || r.States != 1 || r.Goal != "" {
		t.Fatalf("under the goal smallest: %+v", r)
	}
}
