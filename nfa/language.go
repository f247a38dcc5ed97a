package nfa

import (
	"iter"
	"slices"
)

// DistanceToFinal returns for each state the length of the shortest word that
// leads from it to a final state, or -1 if there is none.
func (a *Automaton) DistanceToFinal() []int {
	predecessors := a.predecessors()
	distance := slices.Repeat([]int{-1}, a.States)
	for _, state := range a.Final {
		distance[state] = 0
	}
	for queue := slices.Clone(a.Final); len(queue) > 0; queue = queue[1:] {
		for _, from := range predecessors[queue[0]] {
			if distance[from] < 0 {
				distance[from] = distance[queue[0]] + 1
				queue = append(queue, from)
			}
		}
	}
	return distance
}

// predecessors returns for each state those that have a transition to it.
func (a *Automaton) predecessors() [][]int {
	predecessors := make([][]int, a.States)
	for _, t := range a.Transitions {
		predecessors[t.To] = append(predecessors[t.To], t.From)
	}
	return predecessors
}

// WithoutDeadEnds returns the automaton without the transitions after which
// no word is accepted. The states keep their numbers.
func (a *Automaton) WithoutDeadEnds() *Automaton {
	distance := a.DistanceToFinal()
	trimmed := *a
	trimmed.Transitions = slices.DeleteFunc(slices.Clone(a.Transitions), func(t Transition) bool { return distance[t.To] < 0 })
	return &trimmed
}

// AcceptedWords yields the accepted words in the order of [Compare]. It ends
// after the last one, or with an error when the budget does.
func (a *Automaton) AcceptedWords(budget *Budget) iter.Seq2[Word, error] {
	return func(yield func(Word, error) bool) {
		if err := budget.Spend(a.size()); err != nil {
			yield(Word{}, err)
			return
		}
		a := a.Reachable()
		lister := wordLister{
			alphabet:     a.Alphabet,
			budget:       budget,
			dfa:          newSubsetConstruction(budget, newAdjacency(a, newNumbering(a.Alphabet))),
			predecessors: a.predecessors(),
			finalAfter:   [][]int{a.Final},
			yield:        yield,
		}
		for length := 0; len(lister.finalAfter[length]) > 0; length++ {
			if !lister.extend(0, length) || !lister.addLength() {
				return
			}
		}
	}
}

// A wordLister lists the accepted words, length by length. Its methods report whether the listing goes on.
type wordLister struct {
	alphabet     []string
	budget       *Budget
	dfa          *subsetConstruction
	predecessors [][]int
	// finalAfter[n] has the states from which exactly n symbols can lead to a final one, sorted.
	finalAfter [][]int
	symbols    []string // of the word so far
	yield      func(Word, error) bool
}

// check passes an error on to the caller, and reports whether there was none.
func (l *wordLister) check(err error) bool {
	if err != nil {
		l.yield(Word{}, err)
	}
	return err == nil
}

// extend yields the accepted words that consist of the word so far and the remaining number of symbols.
func (l *wordLister) extend(subset, remaining int) bool {
	states := l.dfa.subsets[subset].states
	if !l.check(l.budget.Spend(len(states))) {
		return false
	}
	canEnd := func(state int) bool {
		_, found := slices.BinarySearch(l.finalAfter[remaining], state)
		return found
	}
	if !slices.ContainsFunc(states, canEnd) {
		return true
	}
	if remaining == 0 {
		return l.check(l.budget.Spend(len(l.symbols))) && l.yield(NewWord(l.symbols...), nil)
	}
	arcs, err := l.dfa.arcs(subset)
	if !l.check(err) {
		return false
	}
	for _, next := range arcs {
		l.symbols = append(l.symbols, l.alphabet[next.symbol])
		if !l.extend(next.to, remaining-1) {
			return false
		}
		l.symbols = l.symbols[:len(l.symbols)-1]
	}
	return true
}

// addLength computes the next row of finalAfter.
func (l *wordLister) addLength() bool {
	var states []int
	for _, state := range l.finalAfter[len(l.finalAfter)-1] {
		states = append(states, l.predecessors[state]...)
	}
	slices.Sort(states)
	l.finalAfter = append(l.finalAfter, slices.Compact(states))
	return l.check(l.budget.Spend(StoreSteps + len(states)))
}
