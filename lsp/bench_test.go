package lsp_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func generated(b *testing.B, options generate.Options) []sample.Entry {
	benchmark, err := generate.New(b.Context(), options)
	must(b, err)
	return sample.Entries(benchmark.Sample)
}

func fourStates(words int) generate.Options {
	return generate.Options{Seed: 1, Regex: "(a|b)*abb", Words: words}
}

// A stopwatch collects the times of the steps of a benchmark.
type stopwatch []time.Duration

func (s *stopwatch) time(step func()) {
	start := time.Now()
	step()
	*s = append(*s, time.Since(start))
}

func (s stopwatch) milliseconds(percentile int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)-1)*percentile/100].Seconds() * 1000
}

func (s stopwatch) report(b *testing.B, percentiles ...int) {
	b.ReportMetric(0, "ns/op")
	for _, percentile := range percentiles {
		b.ReportMetric(s.milliseconds(percentile), fmt.Sprintf("p%d-ms", percentile))
	}
}

// BenchmarkSave replays one-word edits: it adds words that were held back, then
// removes others. It times each from the save to the result, and a new server
// from open to result.
func BenchmarkSave(b *testing.B) {
	const edits = 40
	for _, input := range []struct {
		name    string
		options generate.Options
	}{
		{"easy=100", fourStates(100)},
		{"hard=300", generate.Options{Seed: 1, Alphabet: "abcd", Size: 30, Words: 300, NearMiss: true}},
		{"easy=100000", fourStates(100_000)},
	} {
		b.Run(input.name, func(b *testing.B) {
			entries := generated(b, input.options)
			nfatest.Rand(1).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
			var cold, saves stopwatch
			for b.Loop() {
				e := lsptest.Start(b, lsptest.Files{"a.samples": sample.WriteSamples(entries[edits*3/4:], sample.Chars)})
				learned := func() {
					if r := e.Result("a.samples"); r.Status != search.Minimal {
						b.Fatalf("%+v", r)
					}
				}
				cold.time(func() {
					e.Open("a.samples")
					learned()
				})
				for i := range edits {
					if i < edits*3/4 {
						e.Append("a.samples", sample.WriteSamples(entries[i:i+1], sample.Chars))
					} else {
						e.Replace("a.samples", "\n"+sample.WriteSamples(entries[i+1:i+2], sample.Chars), "\n")
					}
					e.Diagnostics("a.samples")
					e.WriteFile("a.samples", e.Text("a.samples"))
					saves.time(func() {
						e.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: e.Document("a.samples")})
						learned()
					})
				}
			}
			saves.report(b, 50, 100)
			b.ReportMetric(cold.milliseconds(50), "cold-ms")
			b.ReportMetric(cold.milliseconds(50)/saves.milliseconds(50), "cold/p50")
		})
	}
}

// BenchmarkLatency times a hover, and a keystroke until its diagnostics, both
// idle and while clingo has all cores.
func BenchmarkLatency(b *testing.B) {
	for _, words := range []int{100, 100_000} {
		for _, state := range []string{"idle", "solving"} {
			b.Run(fmt.Sprintf("words=%d/%s", words, state), func(b *testing.B) {
				e := lsptest.Config{Settings: map[string]any{"timeLimit": "1h"}, Files: lsptest.Files{
					"a.samples":    "#0\n" + sample.WriteSamples(generated(b, fourStates(words)), sample.Chars),
					"slow.samples": mine, "mine.lp": plain + pigeons,
				}}.Start(b)
				e.Open("a.samples")
				e.Result("a.samples")
				if state == "solving" {
					e.Open("slow.samples")
					e.AwaitEvent(protocol.MethodProgress, "Learning slow")
				}
				measure := func(name string, step func()) {
					b.Run(name, func(b *testing.B) {
						var times stopwatch
						for b.Loop() {
							times.time(step)
						}
						times.report(b, 50, 99)
					})
				}
				measure("hover", func() { e.Hover("a.samples", "\n+‸") })
				keys := 0
				measure("typing", func() {
					keys++
					e.Edit("a.samples", source.Edit{Span: source.Span{Start: 1, End: 2}, Text: fmt.Sprint(keys % 10)})
					e.Diagnostics("a.samples")
				})
			})
		}
	}
}
