package nfa

import (
	"context"
	"maps"
	"slices"
)

// Prune returns the automaton drawn down to what the given words need: it
// still accepts those that it accepted, and would lose one of them with any
// transition or final state. Its states are numbered as [Automaton.Reachable] does.
// If ctx ends first, it may keep some parts that no word needs.
func (a *Automaton) Prune(ctx context.Context, words []Word) *Automaton {
	a, words, user := a.usedBy(words)
	if !slices.ContainsFunc(a.Transitions, func(t Transition) bool { return len(a.Moves(t.From, t.Symbol)) > 1 }) {
		return a.Reachable() // No word has a second path.
	}
	for _, part := range slices.Backward(a.parts()) {
		if ctx.Err() != nil {
			break
		}
		// The word that brought a part in is the likeliest to need it.
		if !a.acceptsWithout(user[part], part) {
			continue
		}
		smaller := a.withParts(slices.DeleteFunc(a.parts(), func(t Transition) bool { return t == part }))
		matcher := smaller.Matcher()
		if !slices.ContainsFunc(words, func(w Word) bool { return !matcher.Accepts(w) }) {
			a = smaller
		}
	}
	return a.Reachable()
}

// ending stands for a state's being final. Endings and transitions are an automaton's parts.
func ending(state int) Transition { return Transition{From: state} }

func (a *Automaton) parts() []Transition {
	parts := make([]Transition, len(a.Final))
	for i, state := range a.Final {
		parts[i] = ending(state)
	}
	return append(parts, a.Transitions...)
}

func (a *Automaton) withParts(parts []Transition) *Automaton {
	var final []int
	var transitions []Transition
	for _, part := range parts {
		if part == ending(part.From) {
			final = append(final, part.From)
		} else {
			transitions = append(transitions, part)
		}
	}
	return New(a.States, a.Alphabet, final, transitions)
}

func (a *Automaton) acceptsWithout(w Word, part Transition) bool {
	states, next := []int{0}, []int(nil)
	for symbol := range w.All() {
		for _, state := range states {
			for _, t := range a.Moves(state, symbol) {
				if t != part && !slices.Contains(next, t.To) {
					next = append(next, t.To)
				}
			}
		}
		states, next = next, states[:0]
	}
	return slices.ContainsFunc(states, func(state int) bool { return a.IsFinal(state) && ending(state) != part })
}

// usedBy returns a part of the automaton that accepts the same of the words,
// those words, and for each transition and ending a word that uses it.
func (a *Automaton) usedBy(words []Word) (part *Automaton, accepted []Word, user map[Transition]Word) {
	user = map[Transition]Word{}
	collect := func() *Automaton { return a.withParts(slices.Collect(maps.Keys(user))) }
	whole, known, missed := a.Matcher(), collect().Matcher(), 0
	for _, word := range words {
		if !known.Accepts(word) {
			run := whole.Run(word)
			if !run.Accepted {
				continue
			}
			parts := []Transition{ending(run.Path[len(run.Path)-1])}
			for i, symbol := range word.Symbols() {
				parts = append(parts, Transition{run.Path[i], symbol, run.Path[i+1]})
			}
			for _, t := range parts {
				if _, used := user[t]; !used {
					user[t] = word
				}
			}
			// Rebuilding after every word would be quadratic in a large automaton.
			missed++
			if missed > len(user)/8 {
				known, missed = collect().Matcher(), 0
			}
		}
		accepted = append(accepted, word)
	}
	return collect(), accepted, user
}

// Reachable returns the states that some word leads to, numbered in breadth-first order.
func (a *Automaton) Reachable() *Automaton {
	leaving := make([][]Transition, a.States)
	for _, t := range a.Transitions {
		leaving[t.From] = append(leaving[t.From], t)
	}
	order, number := []int{0}, map[int]int{0: 0}
	var final []int
	var transitions []Transition
	for from := 0; from < len(order); from++ {
		if a.IsFinal(order[from]) {
			final = append(final, from)
		}
		for _, t := range leaving[order[from]] {
			if _, seen := number[t.To]; !seen {
				number[t.To] = len(order)
				order = append(order, t.To)
			}
			transitions = append(transitions, Transition{from, t.Symbol, number[t.To]})
		}
	}
	return New(len(order), a.Alphabet, final, transitions).WithClasses(a.Classes)
}
