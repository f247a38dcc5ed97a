package search

import (
	"fmt"
	"slices"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
	"nfa-lsp/nfa/sample"
)

// DefaultGoal stands for the goal that suits a task: the likeliest automaton if
// there is no negative word, as the smallest would then accept all that it may, and
// otherwise the smallest. Whoever chooses an encoding gets the smallest.
const DefaultGoal sample.Goal = "default"

// goal returns [sample.Smallest] or [sample.Likeliest].
func (t Task) goal() sample.Goal {
	if t.Goal == sample.Likeliest || t.Goal == DefaultGoal && t.suitsLikeliest() {
		return sample.Likeliest
	}
	return sample.Smallest
}

func (t Task) suitsLikeliest() bool {
	hasNegative := slices.ContainsFunc(t.Sample.Examples, func(e nfa.Example) bool { return !e.Positive })
	usesDefault := t.Encoding != nil && t.Encoding.Name == encoding.Default && !t.Unaided
	return !hasNegative && usesDefault
}

// CheckGoal returns why the task's goal cannot be pursued, or nil.
func (t Task) CheckGoal() error {
	switch {
	case t.Goal != sample.Likeliest:
		return nil
	case t.Unaided:
		return fmt.Errorf("an encoding alone finds only the smallest automaton, so drop --unaided or the goal %s", t.Goal)
	case !t.Encoding.Properties.AllNFAs:
		return fmt.Errorf("the goal %s chooses among all automata, and the encoding %s may allow only some. Use the encoding default, or the goal smallest", t.Goal, t.Encoding.Name)
	}
	return nil
}

// counts returns how often each example of a sample occurs in the task, or nil
// if each counts once. Repeats are evidence only for the likeliest automaton.
func (t Task) counts(s nfa.Sample) []int {
	if len(t.Repeats) == 0 || t.goal() != sample.Likeliest {
		return nil
	}
	return t.occurrences(s)
}

func (t Task) occurrences(s nfa.Sample) []int {
	counts := make([]int, len(s.Examples))
	for i, example := range s.Examples {
		counts[i] = max(t.Repeats[example], 1)
	}
	return counts
}

// Scorer returns the means to get description lengths on the task's words, and
// how often they use each transition. It counts repeats, whatever the goal.
func (t Task) Scorer() *mdl.Scorer {
	return mdl.New(t.Sample, t.Sample.Numbered(), t.occurrences(t.Sample))
}
