package verify

import (
	"context"
	"slices"

	"nfa-lsp/nfa"
)

// spareStates is how far past the true minimum an encoding is followed until it has an answer.
const spareStates = 3

// maxSpareSize is the largest size that is tried though a smaller one has an answer.
// A spare state gives a fault more room, but past this size it costs too much.
const maxSpareSize = 4

// A caseResult is what one case showed.
type caseResult struct {
	findings []Finding // not yet shrunk
	tally    Tally
	err      error
}

// examine looks for some kinds of fault on one case.
func (v *verifier) examine(ctx context.Context, c Case, kinds []Kind) (result caseResult) {
	for _, kind := range kinds {
		finding, err := v.check(ctx, kind, c, &result.tally)
		result.err = err
		if err != nil {
			return result
		}
		if finding != nil {
			result.findings = append(result.findings, *finding)
		}
	}
	result.tally.Samples = 1
	return result
}

// check returns the fault of one kind that a case shows, or nil. The checks
// share their questions through the cache.
func (v *verifier) check(ctx context.Context, kind Kind, c Case, tally *Tally) (*Finding, error) {
	smallest, err := v.smallest(ctx, c)
	if err != nil {
		return nil, err
	}
	switch kind {
	case Different:
		return v.compare(ctx, c, smallest.States, tally)
	case Incomplete:
		if o, err := v.worstOutcome(ctx, c, smallest.States); err != nil || o.answered() {
			return nil, err
		}
		return &Finding{Kind: kind, Case: c, States: smallest.States, Automaton: smallest}, nil
	}
	return v.checkEachSize(ctx, kind, c, smallest.States, tally)
}

// checkEachSize looks for a wrong automaton or a false claim of laziness, from one state up to a little past the minimum.
func (v *verifier) checkEachSize(ctx context.Context, kind Kind, c Case, minimum int, tally *Tally) (*Finding, error) {
	enough := max(minimum, min(minimum+1, maxSpareSize))
	answered := false
	for size := 1; size <= minimum+spareStates; size++ {
		if answered && size > enough {
			break
		}
		o, err := v.worstOutcome(ctx, c, size)
		if err != nil {
			return nil, err
		}
		answered = answered || o.answered()
		switch {
		case kind == Unsound:
			tally.add(o)
			if o.unsound() {
				return &Finding{Kind: kind, Case: c, States: size, Automaton: o.automaton, Wrong: o.wrong, malformed: o.malformed}, nil
			}
		case o.answered():
			if part, err := v.unansweredPart(ctx, c, size); err != nil || part != nil {
				return &Finding{Kind: kind, Case: c, States: size, Automaton: o.automaton, Part: part}, err
			}
			if !v.Thorough {
				return nil, nil
			}
		}
	}
	return nil, nil
}

// unansweredPart returns some of a case's examples for which the encoding has no answer, or nil.
func (v *verifier) unansweredPart(ctx context.Context, c Case, size int) ([]nfa.Example, error) {
	for _, examples := range parts(c.Sample.Examples) {
		part := c
		part.Sample = c.Sample.With(examples) // Words on demand keep the whole alphabet.
		if o, err := v.firstOutcome(ctx, part, size); err != nil || !o.answered() {
			return examples, err
		}
	}
	return nil, nil
}

// parts returns proper parts of a sample that are likely to show a false claim of
// laziness: the shortest word alone, and then, for a small sample, all words but one.
// For a larger sample they are the positive words alone, and the negative words alone.
func parts(examples []nfa.Example) [][]nfa.Example {
	const few = 4
	all := [][]nfa.Example{examples[:min(len(examples), 1)]}
	if len(examples) <= few {
		for i := range examples {
			all = append(all, slices.Concat(examples[:i], examples[i+1:]))
		}
	} else {
		for _, positive := range []bool{true, false} {
			all = append(all, slices.DeleteFunc(slices.Clone(examples), func(e nfa.Example) bool { return e.Positive != positive }))
		}
	}
	return slices.DeleteFunc(all, func(part []nfa.Example) bool { return len(part) == 0 || len(part) == len(examples) })
}
