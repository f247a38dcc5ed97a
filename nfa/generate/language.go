package generate

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
)

// maxDFA bounds the subset construction.
const maxDFA = 10_000

// A language is a regular expression over a finite alphabet.
type language struct {
	pattern *regex.Pattern
	dfa     *nfa.Automaton
	leaves  map[*syntax.Regexp][][]string
}

func newLanguage(expression, alphabet string) (*language, error) {
	pattern, err := regex.Parse(expression, false)
	if err != nil {
		return nil, err
	}
	symbols, err := symbolsOf(alphabet)
	if err != nil {
		return nil, err
	}
	automaton := pattern.Automaton(symbols)
	if err := checkCharacters(automaton.Alphabet); err != nil {
		return nil, err
	}
	if len(automaton.Alphabet) == 0 {
		return nil, errors.New("the expression names no character; give an alphabet")
	}
	dfa, err := automaton.Determinize(maxDFA)
	if err != nil {
		return nil, fmt.Errorf("the expression's DFA has over %d states", maxDFA)
	}
	if len(dfa.Final) == 0 {
		return nil, errors.New("the expression matches no word over its alphabet")
	}
	return &language{pattern: pattern, dfa: dfa.Minimize(), leaves: map[*syntax.Regexp][][]string{}}, nil
}

// choices returns, for each symbol that a leaf of the tree reads, the symbols that may stand there.
func (l *language) choices(leaf *syntax.Regexp) [][]string {
	if l.leaves[leaf] == nil {
		l.leaves[leaf] = l.pattern.Choices(leaf, l.dfa.Alphabet)
	}
	return l.leaves[leaf]
}

// symbolsOf returns the different characters of a text, sorted.
func symbolsOf(text string) ([]string, error) {
	symbols := strings.Split(norm.NFC.String(text), "")
	slices.Sort(symbols)
	symbols = slices.Compact(symbols)
	return symbols, checkCharacters(symbols)
}

func checkCharacters(symbols []string) error {
	for _, symbol := range symbols {
		if !regex.IsCharacter(symbol) {
			return fmt.Errorf("%+q cannot be a symbol: it is not a visible character of its own", symbol)
		}
	}
	return nil
}
