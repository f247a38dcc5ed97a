package search

import (
	"maps"
	"slices"
	"sync"

	"nfa-lsp/nfa"
)

// Usage returns how many times the task's positive words take each transition of an automaton.
func (t Task) Usage(a *nfa.Automaton) map[nfa.Transition]int { return t.Scorer().Usage(a) }

// A UsageCounter gives [Task.Usage] for one task after another. While the automaton
// stays the same, it runs only the words that have changed. It is safe for concurrent use.
type UsageCounter struct {
	mu        sync.Mutex
	task      Task
	automaton *nfa.Automaton
	usage     map[nfa.Transition]int
}

// Count returns a number for each of the automaton's transitions, in their order.
func (c *UsageCounter) Count(task Task, a *nfa.Automaton) []int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.canUpdate(task, a) {
		added, removed := task.Sample.Changes(c.task.Sample)
		c.add(added, +1)
		c.add(removed, -1)
	} else {
		c.usage = task.Usage(a)
	}
	c.task, c.automaton = task, a
	counts := make([]int, len(a.Transitions))
	for i, transition := range a.Transitions {
		counts[i] = c.usage[transition]
	}
	return counts
}

// Forget lets go of the last task if that has the path, so that its words can be freed.
func (c *UsageCounter) Forget(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.task.Path == path {
		c.task, c.automaton, c.usage = Task{}, nil, nil
	}
}

func (c *UsageCounter) canUpdate(task Task, a *nfa.Automaton) bool {
	if c.automaton == nil || !isSameAutomaton(a, c.automaton) {
		return false
	}
	return slices.Equal(task.Sample.Alphabet, c.task.Sample.Alphabet) && maps.Equal(task.Repeats, c.task.Repeats)
}

// add adds the usage of some examples so many times.
func (c *UsageCounter) add(examples []nfa.Example, times int) {
	part := c.task
	part.Sample = part.Sample.With(examples)
	for transition, count := range part.Usage(c.automaton) {
		c.usage[transition] += times * count
	}
}

func isSameAutomaton(a, b *nfa.Automaton) bool {
	return slices.Equal(a.Transitions, b.Transitions) && slices.Equal(a.Final, b.Final)
}
