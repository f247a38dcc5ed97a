package nfa

import (
	"context"
	"maps"
	"slices"
)

// Prune removes the transitions and final states that the given words do not
// need. The result still accepts those of the words that the automaton accepted,
// and removing anything more would lose one of them. Its states are numbered as
// by [Automaton.Reachable]. If ctx ends first, some needless parts may remain.
func (a *Automaton) Prune(ctx context.Context, words []Word) *Automaton {
	a, words, firstUse := a.usedBy(words)
	if !slices.ContainsFunc(a.Transitions, func(t Transition) bool { return len(a.Moves(t.From, t.Symbol)) > 1 }) {
		return a.Reachable() // No word has a second path.
	}
	for _, part := range slices.Backward(a.parts()) {
		if ctx.Err() != nil {
			break
		}
		// The first word that used a part is the likeliest to need it, so it is tried before all the others.
		if !a.acceptsWithout(firstUse[part], part) {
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

// The parts of an automaton are its transitions and its final states. finalPart
// represents a final state as a transition with no symbol, so that one list holds both.
func finalPart(state int) Transition { return Transition{From: state} }

func (a *Automaton) parts() []Transition {
	parts := make([]Transition, len(a.Final))
	for i, state := range a.Final {
		parts[i] = finalPart(state)
	}
	return append(parts, a.Transitions...)
}

func (a *Automaton) withParts(parts []Transition) *Automaton {
	var final []int
	var transitions []Transition
	for _, part := range parts {
		if part == finalPart(part.From) {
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
	return slices.ContainsFunc(states, func(state int) bool { return a.IsFinal(state) && finalPart(state) != part })
}

// usedBy keeps only the parts on one accepting path of each word. It also
// returns the words that are accepted, and for each part the first word that uses it.
func (a *Automaton) usedBy(words []Word) (used *Automaton, accepted []Word, firstUse map[Transition]Word) {
	firstUse = map[Transition]Word{}
	collect := func() *Automaton { return a.withParts(slices.Collect(maps.Keys(firstUse))) }
	whole, known, missed := a.Matcher(), collect().Matcher(), 0
	for _, word := range words {
		if !known.Accepts(word) {
			run := whole.Run(word)
			if !run.Accepted {
				continue
			}
			parts := []Transition{finalPart(run.Path[len(run.Path)-1])}
			for i, symbol := range word.Symbols() {
				parts = append(parts, Transition{run.Path[i], symbol, run.Path[i+1]})
			}
			for _, t := range parts {
				if _, isUsed := firstUse[t]; !isUsed {
					firstUse[t] = word
				}
			}
			// Rebuilding the matcher after every word would take quadratic time in a large automaton.
			const partsPerMiss = 8
			missed++
			if missed > len(firstUse)/partsPerMiss {
				known, missed = collect().Matcher(), 0
			}
		}
		accepted = append(accepted, word)
	}
	return collect(), accepted, firstUse
}

// Reachable returns the automaton with only the states that some word leads to, numbered in breadth-first order.
func (a *Automaton) Reachable() *Automaton {
	order, number := []int{0}, map[int]int{0: 0}
	var final []int
	var transitions []Transition
	for from := 0; from < len(order); from++ {
		if a.IsFinal(order[from]) {
			final = append(final, from)
		}
		for _, t := range a.Leaving(order[from]) {
			if _, seen := number[t.To]; !seen {
				number[t.To] = len(order)
				order = append(order, t.To)
			}
			transitions = append(transitions, Transition{from, t.Symbol, number[t.To]})
		}
	}
	return New(len(order), a.Alphabet, final, transitions).WithClasses(a.Classes)
}
