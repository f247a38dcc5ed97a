package sample

import (
	"fmt"
	"maps"
	"strings"

	"nfa-lsp/nfa"
)

// A Goal says which of the automata that fit is wanted.
type Goal string

// The goals.
const (
	Smallest  Goal = "smallest"  // the fewest states
	Likeliest Goal = "likeliest" // the shortest description of the sample
)

// ParseGoal reads "smallest" or "likeliest".
func ParseGoal(text string) (Goal, error) {
	if goal := Goal(strings.ToLower(text)); goal == Smallest || goal == Likeliest {
		return goal, nil
	}
	return "", fmt.Errorf("the goal is smallest or likeliest, not %s", excerpt(text))
}

// Repeats returns how often each example occurs, for those that occur more than once.
func (d *Document) Repeats() map[nfa.Example]int {
	if len(d.repeated) == 0 {
		return nil
	}
	counts := make(map[nfa.Example]int, len(d.repeated))
	for _, example := range d.examplesOf(d.entriesOf(nil, d.repeated)) {
		counts[example]++
	}
	maps.DeleteFunc(counts, func(_ nfa.Example, count int) bool { return count == 1 })
	return counts
}
