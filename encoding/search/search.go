// Package search finds the smallest automaton that an encoding has for a sample.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
)

// Options say with what means to learn.
type Options struct {
	Solver *clingo.Solver
	// TimeLimit covers all the work on the task. Zero is the default limit.
	TimeLimit time.Duration
	// Jobs is how many of the solver's cores this task may use. Zero is all.
	Jobs int
	// Memory, if set, lets the run reuse what earlier runs found.
	Memory *Memory
	// Update, if set, hears of each change of the result so far, one call at a time.
	Update func(Result)
}

// Learn returns the best result that it has when the search ends, a limit is
// reached or ctx ends. No process outlives it.
func Learn(ctx context.Context, task Task, options Options) Result {
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	options.Jobs = cmp.Or(options.Jobs, options.Solver.Config().Jobs)
	r := &run{Task: task, Options: options, first: max(task.Sizes.Min, 1), last: cmp.Or(task.Sizes.Max, math.MaxInt)}
	r.result = Result{Status: Unknown, LowerBound: 1, Alphabet: task.Sample.Alphabet, Symbols: task.Symbols, Encoding: task.Encoding.Name}
	if r.result.Problems = task.Encoding.Obstacles(options.Solver.Config().AllowScripts); len(r.result.Problems) > 0 {
		return r.finish(encoding.ErrFaulty)
	}
	if err := task.check(); err != nil {
		return r.finish(err)
	}
	return options.Memory.serve(r, func() Result {
		search := r.climb
		if task.Encoding.IsDefault() {
			search = r.narrow
		}
		err := search(ctx)
		if err == nil {
			err = r.lessenErrors(ctx)
		}
		return r.finish(err)
	})
}

// query returns the plain question for one size.
func (r *run) query(size int) encoding.Query {
	return encoding.Query{Instance: r.Instance(size), Threads: r.Jobs}
}

// fit puts a question to the solver, and books its figures and messages.
func (r *run) fit(ctx context.Context, query encoding.Query) (encoding.Fit, error) {
	var given []nfa.Example
	r.change(func(result *Result) { result.Size, given = query.States, r.given })
	fit, err := r.Encoding.Fit(ctx, r.Solver, query, given)
	r.book(fit.Answer, fit.Given)
	return fit, err
}

func (r *run) book(answer encoding.Answer, given []nfa.Example) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.given = given
	r.result.Stats.Add(answer.Stats)
	r.result.Problems = encoding.AddProblems(slices.Clone(r.result.Problems), answer.Problems...)
}

// lessenErrors looks, at the size found, for the automaton with the fewest words wrong.
func (r *run) lessenErrors(ctx context.Context) error {
	for result := r.now(); result.Fits() && len(result.Misclassified) > len(r.Sample.Conflicts()); result = r.now() {
		query := r.query(result.Automaton.States)
		query.Errors = len(result.Misclassified) - 1
		fit, err := r.fit(ctx, query)
		if err != nil {
			return fmt.Errorf("%w, so fewer wrong words are not ruled out", err)
		}
		if fit.Automaton == nil || len(fit.Wrong) > query.Errors {
			break
		}
		r.adopt(fit, true)
	}
	return nil
}

// adopt makes the solver's automaton the result.
func (r *run) adopt(fit encoding.Fit, complete bool) {
	if r.Encoding.IsDefault() {
		r.offer(fit.Automaton)
		return
	}
	r.change(func(result *Result) {
		result.Automaton, result.Misclassified = fit.Automaton, fit.Wrong
		if r.Encoding.Optimizes() {
			result.Cost, result.Optimal = append([]int{}, fit.Models[len(fit.Models)-1].Cost...), complete
		}
	})
}

// finish returns the result, with a message that explains it.
func (r *run) finish(err error) Result {
	result := r.now()
	result.Err = err
	switch {
	case errors.Is(err, context.Canceled):
		result.Message = "the search was cancelled"
	case err != nil:
		result.Message = err.Error()
	case result.Status == Wrong:
		result.Message = "the encoding returned an automaton that does not fit the sample"
	case result.Status == Consistent:
		result.Message = fmt.Sprintf("sizes below %d were not tried", r.first)
	case result.Status == Unknown:
		result.Status = None
		result.Message = "the encoding has no automaton with " + States(r.last)
		if r.first < r.last {
			result.Message = fmt.Sprintf("the encoding has no automaton with %d to %d states", r.first, r.last)
		}
		if r.fitting != nil {
			result.Message += fmt.Sprintf("; %d are enough", r.fitting.States)
		} else if r.Sizes.Max == 0 {
			result.Message += fmt.Sprintf(", though a DFA with %s fits; the search ends %d states past that (@states or --states sets other sizes)", States(r.last-pastDFA), pastDFA)
		}
	}
	return result
}
