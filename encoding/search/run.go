package search

import (
	"sync"

	"nfa-lsp/nfa"
)

// A run is one call of Learn.
type run struct {
	Task
	Options
	first, last int // the sizes to try

	mu sync.Mutex // guards what follows, while several cores work
	knowledge
	// earlier is the automaton from before an edit, which may no longer fit.
	earlier *nfa.Automaton
	result  Result
}

// knowledge is what a run has found, in the form that can outlast an edit.
type knowledge struct {
	// refutations are by rising size. Each holds for all smaller sizes too.
	refutations []refutation
	// given are the examples that the solver has needed so far.
	given []nfa.Example
	// fitting is the smallest automaton known to fit, under the default encoding.
	fitting *nfa.Automaton
}

// A refutation says that no automaton of a size fits some examples.
type refutation struct {
	size     int
	examples []nfa.Example
}

// change edits the result, sets the status to match, and reports it.
func (r *run) change(edit func(*Result)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	result := &r.result
	edit(result)
	switch {
	case result.Automaton == nil:
	case len(result.Misclassified) > r.Errors:
		result.Status = Wrong
	case result.Automaton.States == result.LowerBound:
		result.Status = Minimal
	default:
		result.Status = Consistent
	}
	if r.Update != nil {
		r.Update(*result)
	}
}

// refute takes note that some examples rule a size out. A user's encoding may
// have an answer at one size and none at the next, so there no size may be skipped.
func (r *run) refute(size int, examples []nfa.Example) {
	if r.Encoding.BuiltIn || size == r.now().LowerBound {
		r.raiseBound(refutation{size, examples})
	}
}

func (r *run) raiseBound(by refutation) {
	r.change(func(result *Result) {
		if by.size >= result.LowerBound {
			r.refutations = append(r.refutations, by)
			result.LowerBound, result.Proof = by.size+1, by.examples
		}
	})
}

// now returns the result so far.
func (r *run) now() Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.result
}

// A gap is the sizes that are neither refuted nor matched by an automaton.
type gap struct{ low, high int }

func (r *run) gap() (g gap, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g = gap{max(r.first, r.result.LowerBound), r.last}
	if r.fitting != nil {
		g.high = min(g.high, r.fitting.States-1)
	}
	return g, g.low <= g.high
}

func (r *run) isOpen(size int) bool {
	g, _ := r.gap()
	return g.low <= size && size <= g.high
}

func (r *run) anyOpen() bool {
	_, open := r.gap()
	return open
}

// offer makes an automaton the result if it fits and is better than the one known.
func (r *run) offer(a *nfa.Automaton) {
	a = a.Prune(r.Sample.Words(true))
	// Unused states make up the size that the user asked for.
	a = nfa.New(max(a.States, r.first), r.Sample.Alphabet, a.Final, a.Transitions)
	if wrong := a.Misclassified(r.Sample); len(wrong) <= r.Errors {
		r.accept(a, wrong)
	}
}

// accept is offer for an automaton that is pruned and known to fit.
func (r *run) accept(a *nfa.Automaton, wrong []nfa.Example) {
	r.change(func(result *Result) {
		if r.fitting != nil && (a.States > r.fitting.States || a.States == r.fitting.States && len(wrong) >= len(result.Misclassified)) {
			return
		}
		r.fitting = a
		if a.States <= r.last {
			result.Automaton, result.Misclassified = a, wrong
		}
	})
}

func (r *run) best() *nfa.Automaton {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.fitting
}
