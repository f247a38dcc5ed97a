package solve_test

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/answers"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/solve"
)

// BenchmarkAnswers times a run, and each request about it, on a program with so many facts and twice as many atoms.
func BenchmarkAnswers(b *testing.B) {
	for _, facts := range []int{100, 50_000} {
		var text strings.Builder
		text.WriteString("seen(X,Y) :- cell(X,Y).\n")
		for i := range facts {
			fmt.Fprintf(&text, "cell(%d,%d).\n", i/250, i%250)
		}
		e := lsptest.Start(b, lsptest.Files{"a.lp": text.String()})
		e.Open("a.lp")
		run := func() {
			if _, err := e.Execute(solve.Solve, "a.lp"); err != nil {
				b.Fatal(err)
			}
			await(e, "a.lp", "1 answer set")
		}
		run()
		for _, c := range []struct {
			name string
			run  func()
		}{
			{"run", run},
			{"answers", func() { report(e, "a.lp", solve.Query{}) }},
			{"filter", func() { report(e, "a.lp", solve.Query{Selection: answers.Selection{Filter: "(12"}}) }},
			{"derivations", func() {
				lsptest.Call[protocol.LSPAny](e, "nfa/derivations", map[string]any{"uri": e.URI("a.lp"), "atom": "cell(0,7)"})
			}},
			{"hover", func() { e.Hover("a.lp", "se‸en(") }},
			{"lenses", func() { e.Lenses("a.lp") }},
			{"actions", func() { e.Actions("a.lp", "se‸en(") }},
		} {
			b.Run(fmt.Sprint(c.name, "/", facts), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					c.run()
				}
			})
		}
	}
}
