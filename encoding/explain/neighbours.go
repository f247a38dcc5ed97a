package explain

import (
	"context"
	"iter"
	"slices"

	"nfa-lsp/nfa"
)

// maxNeighbourWork bounds the transitions that are copied for the neighbours of one automaton.
const maxNeighbourWork = 1 << 20

// neighbours yields automata that differ in one final state or one transition.
// They often spare a call of the solver. There are none under an encoding
// that is not known to have them as answers.
func (q *inquiry) neighbours(ctx context.Context, a *nfa.Automaton) iter.Seq[*nfa.Automaton] {
	return func(yield func(*nfa.Automaton) bool) {
		if !q.encoding.Properties.AllNFAs {
			return
		}
		work := 0
		offer := func(final []int, transitions []nfa.Transition) bool {
			work += len(transitions) + len(q.Task.Sample.Alphabet)
			if work >= maxNeighbourWork || ctx.Err() != nil {
				return false
			}
			return yield(nfa.New(a.States, q.Task.Sample.Alphabet, final, transitions))
		}
		for state := range a.States {
			if !offer(toggled(a.Final, state), a.Transitions) {
				return
			}
		}
		for from := range a.States {
			for _, symbol := range q.Task.Sample.Alphabet {
				for to := range a.States {
					if !offer(a.Final, toggled(a.Transitions, nfa.Transition{From: from, Symbol: symbol, To: to})) {
						return
					}
				}
			}
		}
	}
}

// fittingNeighbours yields the neighbours that fit the sample.
func (q *inquiry) fittingNeighbours(ctx context.Context, a *nfa.Automaton) iter.Seq[*nfa.Automaton] {
	return func(yield func(*nfa.Automaton) bool) {
		for b := range q.neighbours(ctx, a) {
			fitsWords := len(b.FirstMisclassified(q.Task.Sample, q.Task.Errors+1)) <= q.Task.Errors
			if !fitsWords || !q.obeysConstraints(ctx, b) {
				continue
			}
			if !yield(b) {
				return
			}
		}
	}
}

func (q *inquiry) obeysConstraints(ctx context.Context, a *nfa.Automaton) bool {
	violations, err := q.Task.Constraints.Check(ctx, a)
	return err == nil && len(violations) == 0
}

// A counterexample is an automaton, with the shortest word on which it differs from another.
type counterexample struct {
	*nfa.Automaton
	word nfa.Word
}

// otherLanguages returns fitting neighbours with other languages, those with the shortest words first.
func (q *inquiry) otherLanguages(ctx context.Context, a *nfa.Automaton, wanted int) []counterexample {
	const enoughToChooseFrom = 16
	var found []counterexample
	budget := nfa.NewBudget(ctx, nfa.DefaultSteps)
	for b := range q.fittingNeighbours(ctx, a) {
		word, differs, err := nfa.ShortestDifference(budget, a, b)
		if differs {
			found = append(found, counterexample{b, word})
		}
		if err != nil || len(found) >= max(wanted, enoughToChooseFrom) {
			break
		}
	}
	slices.SortStableFunc(found, func(x, y counterexample) int { return nfa.Compare(x.word, y.word) })
	return found
}

// toggled returns a set without an item if it has it, and with it otherwise.
func toggled[T comparable](set []T, item T) []T {
	if i := slices.Index(set, item); i >= 0 {
		return slices.Concat(set[:i], set[i+1:])
	}
	return slices.Concat(set, []T{item})
}
