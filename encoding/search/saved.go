package search

import (
	"context"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
)

// Saved is knowledge as encoding/json can write it. Of the sample, it has only
// the words on which the proofs rest.
type Saved struct {
	// Key, Words and Fitting say for which task it was found.
	Key, Words, Fitting string
	// Finished says that the search ended by itself.
	Finished  bool
	NFAs, Own savedFindings
	Likeliest *nfa.Automaton
	// Proof is the unfinished proof by cases, or nil. WasCancelled says that no limit ended it.
	Proof        *exact.Proof
	WasCancelled bool
}

type savedFindings struct {
	Refutations []savedRefutation
	Given       []nfa.Example
	Best        *nfa.Automaton
	Cost        []int
	Optimal     bool
	Provisional bool
}

type savedRefutation struct {
	Size     int
	Examples []nfa.Example
}

// IsFor reports whether the knowledge was found for this very task.
func (k Knowledge) IsFor(t Task) bool {
	return k.question == t.question() && slices.Equal(k.Sample.Examples, t.Sample.Examples)
}

// Save returns the knowledge from a search for the task with this key.
func (k Knowledge) Save(key Key, finished bool) Saved {
	return Saved{
		Key: key.String(), Words: key.words(), Fitting: k.fitting, Finished: finished,
		NFAs: k.nfas.save(), Own: k.own.save(), Likeliest: k.likeliest, Proof: k.proof,
	}
}

// words returns a text that stands for the key's words alone.
func (k Key) words() string { return Key{Words: k.Words}.String() }

func (f findings) save() savedFindings {
	saved := savedFindings{Given: f.given, Best: f.best.automaton, Cost: f.best.cost, Optimal: f.best.optimal, Provisional: f.best.provisional}
	for _, r := range f.refutations {
		saved.Refutations = append(saved.Refutations, savedRefutation{r.size, r.examples})
	}
	return saved
}

// Restore returns what holds for a task, which has this key, of saved knowledge.
// Each automaton is run on the words again, and a refutation counts only if the
// task has all the words on which it rests. That those words refute the size
// cannot be checked short of a new proof, so the caller must know that this program saved them.
func (t Task) Restore(ctx context.Context, key Key, saved Saved) Knowledge {
	if saved.Fitting != t.fittingKey() {
		return Knowledge{}
	}
	sameWords, sameTask := saved.Words == key.words(), saved.Key == key.String()
	k := Knowledge{
		Sample: t.Sample, question: t.question(), fitting: saved.Fitting, isFinal: sameTask && saved.Finished,
		nfas: t.restore(ctx, saved.NFAs, sameWords), likeliest: wellFormed(saved.Likeliest), proof: saved.Proof,
	}
	if sameTask {
		k.own = t.restore(ctx, saved.Own, sameWords)
	}
	return k
}

func (t Task) restore(ctx context.Context, saved savedFindings, sameWords bool) findings {
	f := findings{given: saved.Given}
	for _, r := range saved.Refutations {
		hasItsWords := r.Examples != nil && len(within(t.Sample, r.Examples)) == len(r.Examples)
		if hasItsWords || r.Examples == nil && sameWords {
			f.refutations = append(f.refutations, refutation{r.Size, r.Examples})
		}
	}
	if a := wellFormed(saved.Best); a != nil {
		wrong, fits := t.judge(ctx, a)
		f.best = solution{automaton: a, wrong: wrong, cost: saved.Cost, optimal: saved.Optimal, provisional: saved.Provisional}
		f.isUnchecked = !fits || !sameWords
	}
	return f
}

// wellFormed returns an automaton in canonical form, or nil if it names a state that it does not have.
func wellFormed(a *nfa.Automaton) *nfa.Automaton {
	if a == nil {
		return nil
	}
	states := append([]int{0}, a.Final...)
	for _, t := range a.Transitions {
		states = append(states, t.From, t.To)
	}
	if slices.Min(states) < 0 || slices.Max(states) >= a.States {
		return nil
	}
	return nfa.New(a.States, a.Alphabet, a.Final, a.Transitions)
}
