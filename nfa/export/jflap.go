package export

import (
	"context"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// JFLAPComment tells a reader of our JFLAP files that a label such as "open" is not four symbols.
const JFLAPComment = " Written by nfa-lsp: each label is one symbol. "

// jflap sets the states on a circle, since JFLAP does not lay them out itself.
func jflap(ctx context.Context, a *nfa.Automaton) ([]byte, error) {
	if err := checkJFLAPSymbols(nfa.NewBudget(ctx, nfa.DefaultSteps), usedSymbols(a)); err != nil {
		return nil, err
	}
	type state struct {
		ID      int       `xml:"id,attr"`
		Name    string    `xml:"name,attr"`
		X       float64   `xml:"x"`
		Y       float64   `xml:"y"`
		Initial *struct{} `xml:"initial"`
		Final   *struct{} `xml:"final"`
	}
	type transition struct {
		From   int    `xml:"from"`
		Symbol string `xml:"read"`
		To     int    `xml:"to"`
	}
	file := struct {
		XMLName     xml.Name     `xml:"structure"`
		Comment     string       `xml:",comment"`
		Type        string       `xml:"type"`
		States      []state      `xml:"automaton>state"`
		Transitions []transition `xml:"automaton>transition"`
	}{Comment: JFLAPComment, Type: "fa"}
	const margin, radiusPerState = 80, 30 // in pixels
	radius := radiusPerState * float64(a.States)
	for id := range a.States {
		sin, cos := math.Sincos(2 * math.Pi * float64(id) / float64(a.States))
		s := state{ID: id, Name: fmt.Sprint("q", id), X: math.Round(margin + radius*(1-cos)), Y: math.Round(margin + radius*(1-sin))}
		if id == 0 {
			s.Initial = &struct{}{}
		}
		if a.IsFinal(id) {
			s.Final = &struct{}{}
		}
		file.States = append(file.States, s)
	}
	for _, t := range a.Transitions {
		file.Transitions = append(file.Transitions, transition(t))
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

// usedSymbols returns the symbols that have a transition, sorted.
func usedSymbols(a *nfa.Automaton) []string {
	return nfa.New(a.States, nil, nil, a.Transitions).Alphabet
}

// checkJFLAPSymbols returns an error if JFLAP would not read the same language over these sorted symbols.
func checkJFLAPSymbols(budget *nfa.Budget, symbols []string) error {
	for _, symbol := range symbols {
		switch {
		case strings.ContainsFunc(symbol, func(r rune) bool { return !isXMLCharacter(r) }):
			return fmt.Errorf("XML cannot hold the symbol %q. Rename it, or choose another format", symbol)
		case strings.Contains(symbol, "["):
			return fmt.Errorf("JFLAP takes the [ in the symbol %q for the start of a range. Rename it, or choose another format", symbol)
		}
	}
	short, long, err := findAmbiguity(budget, symbols)
	if err != nil {
		return fmt.Errorf("cannot check that JFLAP can tell the symbols apart: %w", err)
	}
	if long != "" {
		return fmt.Errorf("JFLAP reads a word as plain characters, and could not tell the symbol %q from %q and what follows. Rename one of them, or choose another format", long, short)
	}
	return nil
}

func isXMLCharacter(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r'
	}
	return r != '\uFFFE' && r != '\uFFFF'
}

// findAmbiguity looks for two words that have the same characters, and returns
// their first symbols, or nothing. This is the test of Sardinas and Patterson. It
// follows the dangling suffixes: the characters by which one word is ahead of the other.
func findAmbiguity(budget *nfa.Budget, symbols []string) (short, long string, err error) {
	type dangling struct{ suffix, short, long string }
	var queue []dangling
	for _, short := range symbols {
		for _, long := range extensions(symbols, short) {
			queue = append(queue, dangling{long[len(short):], short, long})
		}
	}
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at.suffix] {
			continue
		}
		seen[at.suffix] = true
		if _, isSymbol := slices.BinarySearch(symbols, at.suffix); isSymbol {
			return at.short, at.long, nil
		}
		before := len(queue)
		for end := 1; end < len(at.suffix); end++ {
			if _, isSymbol := slices.BinarySearch(symbols, at.suffix[:end]); isSymbol {
				queue = append(queue, dangling{at.suffix[end:], at.short, at.long})
			}
		}
		for _, symbol := range extensions(symbols, at.suffix) {
			queue = append(queue, dangling{symbol[len(at.suffix):], at.short, at.long})
		}
		if err := budget.Spend(len(at.suffix) + nfa.StoreSteps*(len(queue)-before)); err != nil {
			return "", "", err
		}
	}
	return "", "", nil
}

// extensions returns those of the sorted symbols that start with a prefix and are longer.
func extensions(symbols []string, prefix string) []string {
	first, found := slices.BinarySearch(symbols, prefix)
	if found {
		first++
	}
	last := first
	for last < len(symbols) && strings.HasPrefix(symbols[last], prefix) {
		last++
	}
	return symbols[first:last]
}
