package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// numbers returns a sample of the binary numbers below a limit.
func numbers(limit int, isPositive func(int) bool) string {
	var text strings.Builder
	for n := range limit {
		fmt.Fprintf(&text, "%s %b\n", map[bool]string{true: "+", false: "-"}[isPositive(n)], n)
	}
	return text.String()
}

func TestMemorisingIsNoted(t *testing.T) {
	const note = "This automaton does little more than memorise the sample"
	coin := rand.New(rand.NewPCG(1, 0))
	noise := numbers(30, func(int) bool { return coin.IntN(2) == 0 })
	checkCommands(t, []commandCase{
		{"learn -", noise, 0, "(encoding default)\n" + note},
		{"learn - --goal likeliest --format json", noise, 0, `"note":"` + note},
		{"learn - --format dot", noise, 0, "nfa-lsp: " + note},
	})
	for _, words := range []string{numbers(200, func(n int) bool { return n%5 == 0 }), "+ a\n- aa\n", "@class [0-9]\n" + dates} {
		if stdout, stderr, status := runLine(t, "learn -", words); status != 0 || strings.Contains(stdout+stderr, note) {
			t.Error(stdout, stderr)
		}
	}
}

func TestNewWordsArePrinted(t *testing.T) {
	checkCommands(t, []commandCase{
		{"learn -", "+\n+ aa\n- a\n", 0, "The shortest accepted words that are not in the sample: aaaa, aaaaaa,"},
		{"learn -", "+ a\n-\n- aa\n", 0, "It accepts no word beyond the sample."},
	})
}

func TestValidate(t *testing.T) {
	parity := numbers(100, func(n int) bool { return n%2 == 0 })
	checkCommands(t, []commandCase{
		{"learn - --validate", parity, 0, "50 of 50 positive words were accepted and 50 of 50 negative"},
		{"learn - --validate --format json", parity, 0, `"validation":{"folds":5,"accuracy":1,`},
		{"learn - --validate --format regex --class [0-9]", dates, 0, "15 of 15 positive words were accepted. Without negative words"},
		{"learn - --validate --time-limit 10ms", numbers(400, func(n int) bool { return n*n%101 < 50 }), 0, "cut short in 5 of the 5 runs"},
		// A repeat of a word that is held out is no evidence for it.
		{"learn - --validate", strings.Repeat("+ a\n+ b\n+ c\n", 20), 0, "in 3-fold cross-validation, 0 of 3 positive"},
		{"learn - --validate", "+ a\n+ a\n", 2, "at least two different words"},
	})
}
