// Package search finds the smallest automaton that an encoding has for a sample.
//
// It keeps two pairs of bounds. Those on all NFAs are facts about the sample:
// Go and the default encoding find them. Those on the encoding's own answers
// start from these, as far as the encoding's properties allow. If every fitting
// NFA is an answer, the two are the same.
//
// The goal likeliest runs the same search on all NFAs, keeps the candidate with
// the shortest description, and ends when that no longer improves.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
)

// Options say with what means to learn.
type Options struct {
	Solver *clingo.Solver
	// TimeLimit covers all the work on the task. Zero is the default limit.
	TimeLimit time.Duration
	// Jobs is how many of the solver's cores this task may use. Zero is all.
	Jobs int
	// Update, if set, hears of changes of the result so far, one call at a time.
	Update func(Result)
}

// Learn returns the best result that it has when the search ends, a limit is
// reached or ctx ends. No process outlives it.
func Learn(ctx context.Context, task Task, options Options) Result {
	result, _ := Resume(ctx, task, Knowledge{}, options)
	return result
}

// Resume is [Learn] with the knowledge from any earlier task, of which it uses
// what still holds. It also returns the knowledge that it has at the end.
func Resume(ctx context.Context, task Task, earlier Knowledge, options Options) (Result, Knowledge) {
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	options.Jobs = cmp.Or(options.Jobs, options.Solver.Config().Jobs)
	s := newSearch(task, options)
	if obstacles := task.Encoding.Obstacles(options.Solver.Config().AllowScripts); len(obstacles) > 0 {
		s.job.progress.problems = obstacles
		return s.finish(encoding.ErrFaulty), earlier
	}
	if err := task.check(ctx); err != nil {
		return s.finish(err), earlier
	}
	s.resume(ctx, earlier)
	if earlier.isFinal && s.result().Fits() {
		return s.finish(nil), s.knowledge()
	}
	return s.finish(s.run(ctx)), s.knowledge()
}

func (s *search) run(ctx context.Context) error {
	if s.likeliest() != nil {
		return s.nfas.seekLikeliest(ctx)
	}
	if err := s.closeGap(ctx); err != nil {
		return err
	}
	return s.lessenErrors(ctx)
}

// likeliest returns what holds the result under the goal likeliest, and nil under the other.
func (s *search) likeliest() *likeliest {
	if s.nfas == nil {
		return nil
	}
	return s.nfas.likeliest
}

// A job is what the parts of one search share.
type job struct {
	task     Task
	options  Options
	progress *progress
	// allowed are the sizes that the user allows.
	allowed gap
	// scorer is made when it is first needed.
	scorer func() *mdl.Scorer
}

// query returns the plain question for one size.
func (j job) query(size int) encoding.Query {
	return encoding.Query{Instance: j.task.Instance(size), Threads: j.options.Jobs}
}

// A prover decides sizes among some automata.
type prover interface {
	// gap returns the sizes that are still to be decided.
	gap() gap
	// attempt works on one of them, for as long as the prover sees fit.
	attempt(context.Context, gap) error
	// withErrors looks for an automaton of a size with at most so many wrong words, and keeps it.
	withErrors(ctx context.Context, size, errors int) error
	best() solution
}

// A search is one call of [Resume].
type search struct {
	job job
	// nfas is nil if the encoding runs unaided, and own is nil if nfas says all.
	nfas *nfaProver
	own  *encodingProver
	// goal is the one of the two whose solution is the result.
	goal prover
}

func newSearch(task Task, options Options) *search {
	scorer := sync.OnceValue(func() *mdl.Scorer { return mdl.New(task.Sample, task.Sample.Numbered(), task.counts(task.Sample)) })
	j := job{task, options, &progress{}, gap{max(task.Sizes.Min, 1), cmp.Or(task.Sizes.Max, math.MaxInt)}, scorer}
	s := &search{job: j}
	if !task.Unaided {
		s.nfas = newNFAProver(j)
		s.goal = s.nfas
	}
	if task.Unaided || !task.Encoding.Properties.AllNFAs {
		s.own = newEncodingProver(j, s.nfas)
		s.goal = s.own
	}
	if options.Update != nil {
		j.progress.update = func() { options.Update(s.result()) }
	}
	return s
}

// closeGap works until every allowed size below the best solution is refuted.
func (s *search) closeGap(ctx context.Context) error {
	if s.nfas != nil && s.nfas.anyOpen() {
		s.nfas.prepare(ctx, s.nfas.stageFor(s.nfas.gap().low, 0), s.nfas.anyOpen)
	}
	for {
		if s.own != nil {
			if err := s.own.confirmCandidates(ctx); err != nil {
				return err
			}
		}
		if !s.goal.gap().isOpen() {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		next := s.nextProver()
		err := next.attempt(ctx, next.gap())
		switch {
		case err == nil, ctx.Err() != nil && !s.goal.gap().isOpen():
		case next != s.goal && errors.Is(err, clingo.ErrMemoryLimit):
			s.nfas.gaveUp = true // The encoding itself may need less.
		default:
			return err
		}
	}
}

// nextProver chooses between work on all NFAs and work on the encoding's own answers.
func (s *search) nextProver() prover {
	switch {
	case s.own == nil:
		return s.nfas
	case !s.own.awaitsHelp():
		return s.own
	case s.own.mayBeWrongBelowBound() && !s.own.isHard:
		return s.own // A fault mostly shows at once, and must not wait for a long proof.
	case !s.nfas.isAtLastStage():
		return s.nfas
	case !s.own.isHard:
		return s.own // An encoding that allows few automata may be far quicker than a proof for all.
	}
	return s.nfas
}

// lessenErrors looks, at the size found, for the automaton with the fewest words wrong.
func (s *search) lessenErrors(ctx context.Context) error {
	for result := s.result(); result.Fits() && len(result.Misclassified) > len(s.job.task.Sample.Conflicts()); result = s.result() {
		if err := s.goal.withErrors(ctx, result.Automaton.States, len(result.Misclassified)-1); err != nil {
			return fmt.Errorf("%w, so fewer wrong words are not ruled out", err)
		}
		if len(s.goal.best().wrong) >= len(result.Misclassified) {
			break
		}
	}
	return nil
}

// padded returns an automaton with unused states added, if it has fewer than a number.
func padded(a *nfa.Automaton, states int) *nfa.Automaton {
	if a.States >= states {
		return a
	}
	return &nfa.Automaton{States: states, Alphabet: a.Alphabet, Final: a.Final, Transitions: a.Transitions}
}
