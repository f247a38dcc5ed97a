package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
)

// A builder collects an automaton that may have transitions on the empty word
// and several initial states, and makes an [nfa.Automaton] of it.
type builder struct {
	states      int
	initial     []int
	final       []int
	transitions []nfa.Transition
	empty       map[int][]int // the targets of the transitions on the empty word
	warnings    []string
	warned      map[string]bool // the format strings of the warnings
}

func newBuilder() *builder { return &builder{empty: map[int][]int{}, warned: map[string]bool{}} }

func (b *builder) addState() int {
	b.states++
	return b.states - 1
}

// addPath connects two states by a word, with new states between its symbols.
func (b *builder) addPath(from, to int, symbols ...string) error {
	if len(b.transitions)+len(symbols) > maxSize {
		return errTooLarge
	}
	if len(symbols) == 0 {
		b.empty[from] = append(b.empty[from], to)
	}
	for i, symbol := range symbols {
		if err := checkSymbol(symbol); err != nil {
			return err
		}
		next := to
		if i < len(symbols)-1 {
			next = b.addState()
		}
		b.transitions = append(b.transitions, nfa.Transition{From: from, Symbol: norm.NFC.String(symbol), To: next})
		from = next
	}
	return nil
}

func checkSymbol(symbol string) error {
	switch {
	case symbol == "":
		return errors.New("a symbol is empty. Only DOT and JFLAP files can have transitions on the empty word")
	case strings.Contains(symbol, "\x00") || !utf8.ValidString(symbol):
		return fmt.Errorf("%q cannot be a symbol, since it holds a NUL or is not UTF-8", symbol)
	}
	return nil
}

// warnOnce adds a warning, unless there is one of its kind.
func (b *builder) warnOnce(format string, args ...any) {
	if !b.warned[format] {
		b.warned[format] = true
		b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
	}
}

// listedSymbols returns the parts of a label such as "a, b", or else nil. A
// label with brackets or quotes, such as "send(a, b)", is not a list.
func listedSymbols(label string) []string {
	if !strings.Contains(label, ",") || strings.ContainsAny(label, `()[]{}<>"'`) {
		return nil
	}
	parts := strings.Split(label, ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	if slices.Contains(parts, "") {
		return nil
	}
	return parts
}

// build returns the automaton, which must have an initial state. If it has only one, and no
// transition on the empty word, that state swaps its number with state 0 and the others keep theirs.
func (b *builder) build(budget *nfa.Budget) (Model, error) {
	start := b.initial[0]
	if len(b.initial) > 1 {
		start = b.addState()
		b.empty[start] = b.initial
	}
	a := nfa.New(b.states, nil, b.final, b.transitions)
	if len(b.empty) == 0 {
		return Model{Automaton: startingAt(a, start), Warnings: b.warnings}, nil
	}
	a, err := b.withoutEmptyTransitions(budget, a, start)
	return Model{Automaton: a, Warnings: b.warnings}, err
}

func startingAt(a *nfa.Automaton, start int) *nfa.Automaton {
	renumber := func(state int) int {
		switch state {
		case start:
			return 0
		case 0:
			return start
		}
		return state
	}
	final, transitions := slices.Clone(a.Final), slices.Clone(a.Transitions)
	for i, state := range final {
		final[i] = renumber(state)
	}
	for i, t := range transitions {
		transitions[i].From, transitions[i].To = renumber(t.From), renumber(t.To)
	}
	return nfa.New(a.States, a.Alphabet, final, transitions)
}

// withoutEmptyTransitions gives each state that a word can reach the
// transitions of its closure, and numbers those states breadth first.
func (b *builder) withoutEmptyTransitions(budget *nfa.Budget, a *nfa.Automaton, start int) (*nfa.Automaton, error) {
	order, numbers := []int{start}, map[int]int{start: 0}
	var final []int
	var transitions []nfa.Transition
	for from := 0; from < len(order); from++ {
		for _, state := range b.closure(order[from]) {
			leaving := a.Leaving(state)
			if err := budget.Spend(len(b.empty[state]) + nfa.StoreSteps*(1+len(leaving))); err != nil {
				return nil, err
			}
			if a.IsFinal(state) {
				final = append(final, from)
			}
			for _, t := range leaving {
				if _, seen := numbers[t.To]; !seen {
					numbers[t.To] = len(order)
					order = append(order, t.To)
				}
				transitions = append(transitions, nfa.Transition{From: from, Symbol: t.Symbol, To: numbers[t.To]})
			}
		}
	}
	return nfa.New(len(order), a.Alphabet, final, transitions), nil
}

// closure returns the states that the empty word leads to from a state.
func (b *builder) closure(state int) []int {
	states, seen := []int{state}, map[int]bool{state: true}
	for i := 0; i < len(states); i++ {
		for _, next := range b.empty[states[i]] {
			if !seen[next] {
				seen[next] = true
				states = append(states, next)
			}
		}
	}
	return states
}
