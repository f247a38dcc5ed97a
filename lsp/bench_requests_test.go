package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/reading"
	"nfa-lsp/lsp/samples"
	"nfa-lsp/nfa/sample"
)

// BenchmarkRequests times what the panel asks about a sample with classes and a pattern, and the reading of a log.
func BenchmarkRequests(b *testing.B) {
	for _, words := range []int{100, 50_000} {
		log := []string{"who,what"}
		for i := range words {
			log = append(log, fmt.Sprintf("%d,open\n%[1]d,close", i))
		}
		text := "@class [0-9]\n@never .*bbbbbba\n" + sample.WriteSamples(generated(b, fourStates(words)), sample.Chars) + "- 17\n"
		e := lsptest.Start(b, lsptest.Files{"a.samples": text, "log.csv": strings.Join(log, "\n")})
		e.Open("a.samples", "log.csv")
		e.Result("a.samples")
		request := func(method string, params map[string]any) func() {
			params["uri"] = e.URI("a.samples")
			return func() { lsptest.Call[protocol.LSPAny](e, method, params) }
		}
		execute := func(command, name string, arguments ...any) {
			_, err := e.Execute(command, name, arguments...)
			must(b, err)
		}
		turns := 0
		for _, c := range []struct {
			name string
			run  func()
		}{
			{"result-with-uses", request("nfa/currentResult", map[string]any{})},
			{"trace", request("nfa/trace", map[string]any{"text": "ab7b"})},
			{"words", request("nfa/words", map[string]any{"from": 0, "to": 0})},
			{"actions", func() { e.Actions("a.samples", "- 1‸7") }},
			{"label-and-diagnostics", func() {
				turns++
				execute(samples.Label, "a.samples", strings.Split(strings.Repeat("a", 100+turns), ""), false)
				e.Diagnostics("a.samples")
			}},
			{"read-as-and-result", func() {
				execute(reading.ReadAs, "log.csv", map[string]string{})
				e.AwaitResult("log.csv", func(r learn.Notice) bool { return r.Blocked })
				execute(reading.ReadAs, "log.csv", map[string]string{"case": "who", "event": "what"})
				e.AwaitResult("log.csv", func(r learn.Notice) bool { return r.States > 0 && !r.Blocked && !r.Running && !r.Stale })
			}},
		} {
			b.Run(fmt.Sprint(c.name, "/", words), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					c.run()
				}
			})
		}
	}
}
