package search

import (
	"context"
	"errors"
	"slices"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// A sample counts as easy while so few sizes are open and so few calls are
// made. Only its last automaton is then worth a call to confirm.
const (
	easyWidth = 3
	easyCalls = 4
)

// The work that goes into merged DFAs at first, and once the encoding has found a size hard.
const (
	firstDFAWork = 400e3
	moreDFAWork  = 150e6
)

// help is the state of the automata that are offered to an encoding from outside.
type help struct {
	// earlier is the encoding's solution from before an edit, if that still fits and is yet to be confirmed.
	earlier *solution
	// lastNFA is the best NFA when it was last offered, and tookBestNFA says that it was taken.
	lastNFA     *nfa.Automaton
	tookBestNFA bool
	// isUrgent says that the search is going to take long.
	isUrgent bool
	// dfaWork is how much has gone into merged DFAs.
	dfaWork int
}

// confirmCandidates offers the encoding the automata that are new since the last time.
func (p *encodingProver) confirmCandidates(ctx context.Context) error {
	if p.nfas == nil || ctx.Err() != nil {
		return nil
	}
	if earlier := p.help.earlier; earlier != nil {
		if _, err := p.confirm(ctx, *earlier); err != nil {
			return err
		}
		p.help.earlier = nil
	}
	isEasy := !p.help.isUrgent && p.nfas.gap().width() <= easyWidth && p.nfas.calls < easyCalls
	if isEasy && p.awaitsHelp() && !p.job.task.Encoding.Properties.AllDFAs {
		return nil
	}
	if best := p.nfas.best().automaton; best != p.help.lastNFA {
		taken, err := p.offer(ctx, best)
		if err != nil {
			return err
		}
		p.help.lastNFA, p.help.tookBestNFA = best, taken && !p.job.task.Encoding.Properties.AllDFAs
	}
	switch {
	case p.help.tookBestNFA || p.help.lastNFA == nil || !p.gap().isOpen():
		return nil
	case p.help.dfaWork == 0:
		return p.offerDFAs(ctx, firstDFAWork)
	case p.isHard && p.help.dfaWork == firstDFAWork:
		return p.offerDFAs(ctx, moreDFAWork)
	}
	return nil
}

// wantsMoreDFAs reports whether a longer search for merged DFAs is still to come, should the encoding find a size hard.
func (p *encodingProver) wantsMoreDFAs() bool {
	return p.help.dfaWork == firstDFAWork && !p.help.tookBestNFA && !p.isHard
}

// offerDFAs merges states for some work, and offers the smallest DFA. It serves the encodings that allow only those.
func (p *encodingProver) offerDFAs(ctx context.Context, work int) error {
	smallest := minimalDFA(ctx, p.nfas.best().automaton)
	step := merging(heuristicsInput{
		sample: p.nfas.words.sample(), words: p.nfas.words.numbered(),
		best: func() *nfa.Automaton { return smallest },
		found: func(ctx context.Context, a *nfa.Automaton) {
			if _, fits := p.job.task.judge(ctx, a); fits && (smallest == nil || a.States <= smallest.States) {
				smallest = a
			}
		},
	}, false)
	for spent, next := 0, 0; spent+next <= work && ctx.Err() == nil; {
		var done int
		done, next = step(ctx)
		spent += max(done, 1)
	}
	if smallest != nil {
		if _, err := p.offer(ctx, smallest); err != nil {
			return err
		}
	}
	p.help.dfaWork = work
	return nil
}

// offer asks the encoding to confirm an automaton or, failing that, the same with
// no transition missing. It reports whether the encoding has one of the two.
func (p *encodingProver) offer(ctx context.Context, a *nfa.Automaton) (taken bool, err error) {
	a = padded(a, p.job.allowed.low)
	for _, form := range []func() *nfa.Automaton{
		func() *nfa.Automaton { return a },
		func() *nfa.Automaton { return p.completed(ctx, a) },
	} {
		candidate := form()
		if candidate == nil {
			break
		}
		wrong := candidate.Misclassified(p.job.task.Sample)
		taken, err = p.confirm(ctx, solution{automaton: candidate, wrong: wrong, provisional: true})
		if taken || err != nil {
			break
		}
	}
	return taken, err
}

// confirm keeps a fitting automaton if it is smaller than the best solution and
// the encoding has it as an answer. Its being provisional says that it comes from outside.
func (p *encodingProver) confirm(ctx context.Context, candidate solution) (taken bool, err error) {
	e, a, best := p.job.task.Encoding, candidate.automaton, p.best().automaton
	switch {
	case best != nil && best.States <= a.States:
		return best.States == a.States, nil
	case !p.gap().contains(a.States):
		return false, nil
	case e.Properties.AllDFAs:
		taken = isCompleteDFA(a)
		if taken {
			p.bounds.storeIfBetter(solution{automaton: a, wrong: candidate.wrong})
		}
		return taken, nil
	}
	answer, err := e.Confirm(ctx, p.job.options.Solver, p.job.task.Instance(a.States), a)
	p.job.progress.record(answer)
	if errors.Is(err, clingo.ErrMemoryLimit) {
		return false, nil // A smaller size may still fit into the memory.
	}
	if err != nil || answer.Automaton == nil {
		return false, err
	}
	confirmed := p.solutionOf(answer, candidate.wrong, false)
	// It only bounds the cost, and says nothing of the wrong answers that the encoding might give first.
	confirmed.provisional = e.Optimizes() || !e.Properties.Sound && candidate.provisional
	p.bounds.storeIfBetter(confirmed)
	return true, nil
}

// completed returns a fitting automaton that has a transition for each state
// and symbol, or nil if the given one has. It adds a dead state only if loops would not do.
func (p *encodingProver) completed(ctx context.Context, a *nfa.Automaton) *nfa.Automaton {
	complete := func(states int, target func(from int) int) *nfa.Automaton {
		transitions := slices.Clone(a.Transitions)
		for state := range states {
			for _, symbol := range a.Alphabet {
				if len(a.Moves(state, symbol)) == 0 {
					transitions = append(transitions, nfa.Transition{From: state, Symbol: symbol, To: target(state)})
				}
			}
		}
		return nfa.New(states, a.Alphabet, a.Final, transitions)
	}
	if a.States*len(a.Alphabet) > maxCompleteTransitions {
		return nil
	}
	looped := complete(a.States, func(from int) int { return from })
	if len(looped.Transitions) == len(a.Transitions) {
		return nil
	}
	if _, fits := p.job.task.judge(ctx, looped); fits {
		return looped
	}
	return complete(a.States+1, func(int) int { return a.States })
}

// maxCompleteTransitions bounds an automaton that is completed.
const maxCompleteTransitions = 1 << 20

func isCompleteDFA(a *nfa.Automaton) bool {
	sameChoice := func(s, t nfa.Transition) bool { return s.From == t.From && s.Symbol == t.Symbol }
	choices := slices.CompactFunc(slices.Clone(a.Transitions), sameChoice)
	return len(choices) == len(a.Transitions) && len(choices) == a.States*len(a.Alphabet)
}

// minimalDFA returns the smallest DFA for an automaton's language, or nil if that is not found quickly.
func minimalDFA(ctx context.Context, a *nfa.Automaton) *nfa.Automaton {
	dfa, err := a.MinimalDFA(nfa.NewBudget(ctx, nfa.QuickSteps), sample.MaxStates)
	if err != nil {
		return nil
	}
	return dfa
}
