package sample

import (
	"fmt"
	"strings"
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
