package generate

import (
	"context"
	"fmt"
	"slices"

	"nfa-lsp/nfa"
)

// A Learner finds the smallest automata that fit a sample.
type Learner interface {
	// Smallest returns a fitting automaton, with the proof that none is smaller.
	Smallest(ctx context.Context, s nfa.Sample) (*nfa.Automaton, error)
	// Alternative returns one that is as good as the last from Smallest and
	// has another language, or nil if it is proved that there is none.
	Alternative(ctx context.Context) (*nfa.Automaton, error)
}

// MakeExact adds counterexamples to the sample until the benchmark's language
// is the only smallest fit. Each round rules out an automaton that is no larger
// than the DFA, and there are finitely many, so this ends. With an error it
// returns the benchmark as far as it got, whose labels are still right.
func (b Benchmark) MakeExact(ctx context.Context, learner Learner) (Benchmark, error) {
	for {
		smallest, err := learner.Smallest(ctx, b.Sample)
		if err != nil {
			return b, err
		}
		added, err := b.counterexamples(ctx, smallest)
		if err != nil {
			return b, err
		}
		if len(added) == 0 {
			other, err := learner.Alternative(ctx)
			if err != nil {
				return b, err
			}
			if other == nil {
				b.NFAStates = smallest.States
				return b, nil
			}
			added, err = b.counterexamples(ctx, other)
			if err != nil {
				return b, err
			}
		}
		b.Sample = nfa.NewSample(slices.Concat(b.Sample.Examples, added))
		b.Counterexamples += len(added)
		b.Complete = b.isComplete()
	}
}

// counterexamples returns a shortest word for each direction in which an automaton's language is not the benchmark's.
func (b Benchmark) counterexamples(ctx context.Context, a *nfa.Automaton) ([]nfa.Example, error) {
	var found []nfa.Example
	for _, positive := range []bool{true, false} {
		accepting, rejecting := b.DFA, a
		if !positive {
			accepting, rejecting = a, b.DFA
		}
		word, differs, err := nfa.ShortestOnlyIn(nfa.NewBudget(ctx, nfa.DefaultSteps), accepting, rejecting)
		if err != nil {
			return nil, fmt.Errorf("cannot compare the languages: %w", err)
		}
		if differs {
			found = append(found, nfa.Example{Word: word, Positive: positive})
		}
	}
	return found, nil
}
