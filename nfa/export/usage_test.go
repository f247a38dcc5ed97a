package export_test

import (
	"fmt"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
)

func TestUsageIsShown(t *testing.T) {
	digit, letter := nfa.Transition{Symbol: "[01]"}, nfa.Transition{Symbol: "a"}
	a := nfa.New(1, nil, []int{0}, []nfa.Transition{digit, letter}).WithClasses(nfa.Classes{"0": "[01]", "1": "[01]"})
	for name, parts := range map[string][]string{
		"dot": {`[label="a", penwidth=1.0, tooltip="used 1 time"]`, `[label="0", penwidth=2.0, tooltip="its class is used 100 times"]`},
		"svg": {">[01] ×100, a ×1<"},
	} {
		format, _ := export.Lookup(name)
		data, err := format.WithUsage(func(*nfa.Automaton) export.Usage { return export.Usage{digit: 100, letter: 1} }).Write(t.Context(), a)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			if !strings.Contains(string(data), part) {
				t.Errorf("%s lacks %s: %s", name, part, data)
			}
		}
	}
}

func TestAPictureHasEverySymbolInFull(t *testing.T) {
	var symbols []string
	for i := range 400 {
		symbols = append(symbols, fmt.Sprintf("%s%03d", strings.Repeat("x", 50), i))
	}
	svg := write(t, "svg", anyOf(symbols...))
	for _, symbol := range symbols {
		if !strings.Contains(svg, symbol) {
			t.Fatalf("%s is missing", symbol)
		}
	}
}
