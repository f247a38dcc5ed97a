package generate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp/syntax"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
)

// maxDFA bounds the subset construction for an expression.
const maxDFA = 10_000

// A language is what words are drawn from: an automaton, or a regular expression over a finite alphabet.
type language struct {
	dfa *nfa.Automaton
	// These two are nil for an automaton.
	pattern *regex.Pattern
	leaves  map[*syntax.Regexp][][]string
	// distance has for each state of the DFA the length of the shortest way to a final one.
	distance []int
}

// languageOf returns the language that the options give.
func languageOf(ctx context.Context, o Options) (*language, error) {
	budget := nfa.NewBudget(ctx, nfa.DefaultSteps)
	if o.Automaton != nil {
		return newLanguage(budget, o.Automaton, math.MaxInt)
	}
	pattern, err := regex.Parse(o.Regex, o.WordSymbols)
	if err != nil {
		return nil, err
	}
	symbols, err := regex.ParseAlphabet(o.Alphabet, o.WordSymbols)
	if err != nil {
		return nil, err
	}
	symbols = append(symbols, pattern.Symbols()...)
	if len(symbols) == 0 {
		return nil, errors.New("the expression names no symbol. Give an alphabet")
	}
	if err := checkCharacters(symbols); err != nil && !o.WordSymbols {
		return nil, err
	}
	automaton, err := pattern.Compile(budget, symbols)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the expression: %w", err)
	}
	l, err := newLanguage(budget, automaton, maxDFA)
	if err != nil {
		return nil, err
	}
	l.pattern, l.leaves = pattern, map[*syntax.Regexp][][]string{}
	return l, nil
}

func newLanguage(budget *nfa.Budget, a *nfa.Automaton, maxStates int) (*language, error) {
	dfa, err := a.MinimalDFA(budget, maxStates)
	if err != nil {
		return nil, fmt.Errorf("cannot build the DFA to draw words from: %w", err)
	}
	if len(dfa.Final) == 0 {
		return nil, errors.New("the language has no word over its alphabet")
	}
	return &language{dfa: dfa, distance: dfa.DistanceToFinal()}, nil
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
