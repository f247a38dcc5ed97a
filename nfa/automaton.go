package nfa

import (
	"cmp"
	"slices"
)

// A Transition lets an automaton go from one state to another on a symbol.
type Transition struct {
	From   int    `json:"from"`
	Symbol string `json:"symbol"`
	To     int    `json:"to"`
}

// An Automaton is an immutable NFA with the states 0 to States-1, of which 0
// is the initial one. Its slices are sorted, hold nothing twice and are never nil.
type Automaton struct {
	States      int
	Alphabet    []string
	Final       []int
	Transitions []Transition
	// Classes says which symbols of the alphabet stand for sets of characters. Only a [Matcher] reads their
	// members. Other operations treat a class as a plain symbol, so use [Automaton.Expanded] to compare languages.
	Classes Classes
}

// New returns an automaton in canonical form. The symbols of the transitions
// are added to the alphabet.
func New(states int, alphabet []string, final []int, transitions []Transition) *Automaton {
	symbols := newNumbering(alphabet)
	for _, t := range transitions {
		symbols.add(t.Symbol)
	}
	return &Automaton{
		States:   states,
		Alphabet: sortedSet(symbols.symbols, cmp.Compare),
		Final:    sortedSet(final, cmp.Compare),
		Transitions: sortedSet(transitions, func(a, b Transition) int {
			return cmp.Or(a.From-b.From, cmp.Compare(a.Symbol, b.Symbol), a.To-b.To)
		}),
	}
}

func sortedSet[T comparable](items []T, compare func(a, b T) int) []T {
	set := append([]T{}, items...)
	slices.SortFunc(set, compare)
	return slices.Compact(set)
}

// IsFinal reports whether a state is final.
func (a *Automaton) IsFinal(state int) bool {
	_, found := slices.BinarySearch(a.Final, state)
	return found
}

// Leaving returns the transitions that leave a state.
func (a *Automaton) Leaving(state int) []Transition {
	byState := func(t Transition, state int) int { return t.From - state }
	first, _ := slices.BinarySearchFunc(a.Transitions, state, byState)
	last, _ := slices.BinarySearchFunc(a.Transitions, state+1, byState)
	return a.Transitions[first:last]
}

// Moves returns the transitions that leave a state on a symbol.
func (a *Automaton) Moves(from int, symbol string) []Transition {
	first, _ := slices.BinarySearchFunc(a.Transitions, from, func(t Transition, from int) int {
		return cmp.Or(t.From-from, cmp.Compare(t.Symbol, symbol))
	})
	last := first
	for last < len(a.Transitions) && a.Transitions[last].From == from && a.Transitions[last].Symbol == symbol {
		last++
	}
	return a.Transitions[first:last]
}

// Accepts reports whether the automaton accepts a word. For many words, a
// [Matcher] is faster.
func (a *Automaton) Accepts(w Word) bool { return a.Matcher().Accepts(w) }

// Misclassified returns the examples that the automaton gets wrong, shortest first.
func (a *Automaton) Misclassified(s Sample) []Example {
	return a.FirstMisclassified(s, len(s.Examples))
}

// FirstMisclassified is Misclassified, but stops at a limit.
func (a *Automaton) FirstMisclassified(s Sample, limit int) []Example {
	matcher := a.Matcher()
	var wrong []Example
	for i := 0; i < len(s.Examples) && len(wrong) < limit; i++ {
		if example := s.Examples[i]; matcher.Accepts(example.Word) != example.Positive {
			wrong = append(wrong, example)
		}
	}
	return wrong
}
