package nfa

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
)

// Determinize returns a deterministic automaton for the same language, or an
// error if that takes more than limit states. It has no state for the empty
// set, so a word may run into a missing transition.
func (a *Automaton) Determinize(limit int) (*Automaton, error) {
	m := a.Matcher()
	queue, numbers := []*Subset{m.start}, map[*Subset]int{m.start: 0}
	var final []int
	var transitions []Transition
	for from := 0; from < len(queue); from++ {
		if len(queue) > limit {
			return nil, fmt.Errorf("the deterministic automaton has more than %d states", limit)
		}
		if queue[from].Final {
			final = append(final, from)
		}
		for _, symbol := range a.Alphabet {
			next := m.Step(queue[from], symbol)
			if next == m.dead {
				continue
			}
			if _, seen := numbers[next]; !seen {
				numbers[next], queue = len(queue), append(queue, next)
			}
			transitions = append(transitions, Transition{from, symbol, numbers[next]})
		}
	}
	return New(len(queue), a.Alphabet, final, transitions), nil
}

// Minimize returns the smallest deterministic automaton for the language of a
// deterministic one. It has no dead state and is numbered breadth first, so
// equal languages over one alphabet give equal automata.
func (a *Automaton) Minimize() *Automaton {
	distance, symbols := a.DistanceToFinal(), newNumbering(a.Alphabet)
	live := slices.DeleteFunc(slices.Clone(a.Transitions), func(t Transition) bool { return distance[t.To] < 0 })
	// Moore's refinement, from the classes of states that are equally far from a final one.
	class := distance
	for count := 0; ; {
		keys := make([][]byte, a.States)
		for state := range keys {
			keys[state] = binary.AppendVarint(nil, int64(class[state]))
		}
		for _, t := range live {
			keys[t.From] = binary.AppendVarint(binary.AppendVarint(keys[t.From], int64(symbols.find(t.Symbol))), int64(class[t.To]))
		}
		numbers := map[string]int{}
		for state, key := range keys {
			if _, seen := numbers[string(key)]; !seen {
				numbers[string(key)] = len(numbers)
			}
			class[state] = numbers[string(key)]
		}
		if len(numbers) == count {
			break
		}
		count = len(numbers)
	}
	var final []int
	for _, state := range a.Final {
		final = append(final, class[state])
	}
	for i, t := range live {
		live[i] = Transition{class[t.From], t.Symbol, class[t.To]}
	}
	// This drops what cannot be reached, and numbers the rest.
	minimal, _ := New(a.States, a.Alphabet, final, live).Determinize(a.States)
	return minimal
}

// DistanceToFinal returns for each state the length of the shortest word that
// leads from it to a final state, or -1 if there is none.
func (a *Automaton) DistanceToFinal() []int {
	sources := make([][]int, a.States)
	for _, t := range a.Transitions {
		sources[t.To] = append(sources[t.To], t.From)
	}
	distance := slices.Repeat([]int{-1}, a.States)
	for _, state := range a.Final {
		distance[state] = 0
	}
	for queue := slices.Clone(a.Final); len(queue) > 0; queue = queue[1:] {
		for _, from := range sources[queue[0]] {
			if distance[from] < 0 {
				distance[from], queue = distance[queue[0]]+1, append(queue, from)
			}
		}
	}
	return distance
}

// Difference returns the first word, by [Compare], that one automaton accepts
// and the other rejects. If none is found, their languages are equal.
func Difference(a, b *Automaton) (shortest Word, found bool) {
	type pair struct{ a, b *Subset }
	type visit struct {
		pair
		parent int
		symbol string
	}
	ma, mb := a.Matcher(), b.Matcher()
	alphabet := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Alphabet, b.Alphabet))))
	queue := []visit{{pair: pair{ma.start, mb.start}}}
	seen := map[pair]bool{queue[0].pair: true}
	for i := 0; i < len(queue); i++ {
		if queue[i].a.Final != queue[i].b.Final {
			var symbols []string
			for ; i > 0; i = queue[i].parent {
				symbols = append(symbols, queue[i].symbol)
			}
			slices.Reverse(symbols)
			return NewWord(symbols...), true
		}
		for _, symbol := range alphabet {
			if next := (pair{ma.Step(queue[i].a, symbol), mb.Step(queue[i].b, symbol)}); !seen[next] {
				seen[next], queue = true, append(queue, visit{next, i, symbol})
			}
		}
	}
	return Word{}, false
}

// Words yields the accepted words in the order of [Compare]. There may be no end to them.
func (a *Automaton) Words() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		a := a.Reachable()
		m := a.Matcher()
		// ends[n][state] says that n more symbols can lead from the state to a final one.
		ends := [][]bool{make([]bool, a.States)}
		for _, state := range a.Final {
			ends[0][state] = true
		}
		var symbols []string
		var extend func(from *Subset, n int) bool
		extend = func(from *Subset, n int) bool {
			if !slices.ContainsFunc(from.States, func(state int) bool { return ends[n][state] }) {
				return true
			}
			if n == 0 {
				return yield(NewWord(symbols...))
			}
			for _, symbol := range a.Alphabet {
				symbols = append(symbols, symbol)
				if !extend(m.Step(from, symbol), n-1) {
					return false
				}
				symbols = symbols[:len(symbols)-1]
			}
			return true
		}
		for n := 0; slices.Contains(ends[n], true) && extend(m.start, n); n++ {
			ends = append(ends, make([]bool, a.States))
			for _, t := range a.Transitions {
				ends[n+1][t.From] = ends[n+1][t.From] || ends[n][t.To]
			}
		}
	}
}
