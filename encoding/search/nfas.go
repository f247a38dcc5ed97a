package search

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sourcegraph/conc"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/nfa/fooling"
	"nfa-lsp/nfa/sample"
)

// A stage is a level of effort for one size. A size moves to the next stage
// when the solver uses up its share, so an easy sample is spared the work that only a hard
// one needs. Effort is counted, not timed, so a run on one core is reproducible.
type stage struct {
	cuts      int // for the fooling set
	work      int // for smaller automata, before the solver is asked
	lessWork  int // in its place before the exact search, which is cheap to ask, and whose cases take turns with the heuristics
	steps     int // for the exact search; at the last stage, before it splits the proof into cases
	related   int // by what percentage related words may enlarge the program
	conflicts int // for each call of clingo; 0 is no limit
	parallel  bool
}

var stages = []stage{
	{cuts: 512, work: 400e3, lessWork: 50e3, steps: 3e6, related: 50, conflicts: 2500},
	{cuts: 2048, work: 15e6, lessWork: 15e6, steps: 10e6, related: 100, conflicts: 15000, parallel: true},
	{cuts: 8192, work: 150e6, steps: 10e6, related: 100, parallel: true},
}

func (s stage) isLast() bool { return s.conflicts == 0 }

// After a call, the heuristics get these fractions of the work that it cost.
const (
	shareAfterRefutation = 4
	shareAfterModel      = 3
)

// maxNarrowGap is the most open sizes at which the exact search is as likely to close the gap as the heuristics are.
const maxNarrowGap = 6

var (
	errNoVerdict = errors.New("clingo ended with no verdict")
	errUnsound   = errors.New("clingo gave an automaton that does not fit the words that it was given")
)

// An nfaProver narrows the size of the smallest fitting NFA from both ends. The
// heuristics find automata and fooling sets, and a solver settles what is left:
// the exact search in Go where it can, and else clingo.
type nfaProver struct {
	job    job
	bounds *bounds
	// likeliest is nil unless that is the goal.
	likeliest *likeliest
	// encoding has every fitting NFA as an answer.
	encoding *encoding.Encoding
	// onProgress, if set, is called now and then during long work.
	onProgress func(context.Context)

	// These are made when they are first needed, as a small edit needs none.
	words      *workingWords
	heuristics *heuristics
	// earlier is the automaton from before an edit, which may no longer fit.
	earlier *nfa.Automaton

	levels     map[int]int    // by size, an index into stages
	cuts       int            // at how many places a fooling set has been sought
	symmetry   exact.Symmetry // has the fooling set that the solver pins
	given      []nfa.Example  // the words that the solver has needed so far
	violations []constraint.Violation
	calls      int
	gaveUp     bool
	// brokenModels counts the automata of the exact search that constraints may have ruled out.
	brokenModels int
}

func newNFAProver(j job) *nfaProver {
	p := &nfaProver{
		job: j, bounds: &bounds{first: j.allowed.low, monotone: true, changed: j.progress.changed, scorer: j.scorer},
		encoding: encoding.BuiltIn(encoding.Default), words: newWorkingWords(j.task), levels: map[int]int{},
	}
	if j.task.goal() == sample.Likeliest {
		p.likeliest = newLikeliest(j)
	}
	if !j.task.Encoding.HasRules() {
		p.encoding = j.task.Encoding // A method needs no clingo.
	}
	return p
}

func (p *nfaProver) gap() gap             { return p.bounds.gap(p.job.allowed) }
func (p *nfaProver) best() solution       { return p.bounds.best() }
func (p *nfaProver) anyOpen() bool        { return p.gap().isOpen() }
func (p *nfaProver) isOpen(size int) bool { return p.gap().contains(size) }

// isAtLastStage reports whether the next call of the solver would have no limit.
func (p *nfaProver) isAtLastStage() bool { return p.levels[p.choose(p.gap())] == len(stages)-1 }

// choose returns the size to ask about. Refuting the larger of two open sizes
// settles both, so that gets the first try, unless the solver cannot be held to a limit.
func (p *nfaProver) choose(g gap) int {
	if g.width() == 2 && p.levels[g.high]+p.levels[g.low] == 0 && p.encoding.HasRules() {
		return g.high
	}
	return g.low
}

// An outcome is a solver's verdict on a size, and what that cost in the units of the heuristics.
type outcome struct {
	verdict clingo.Verdict
	work    int
}

// attempt asks a solver about a size once, and then gives the heuristics their turn.
func (p *nfaProver) attempt(ctx context.Context, g gap) error {
	size := p.choose(g)
	level := p.levels[size]
	answer, err := p.ask(ctx, size, level)
	undecided := func() bool { return p.isOpen(size) }
	switch {
	case err != nil:
		return err
	case answer.verdict == clingo.Unsatisfiable:
		// The next size is no easier.
		p.levels[size+1] = max(p.levels[size+1], level)
		p.improve(ctx, answer.work/shareAfterRefutation, p.jobs(stages[level]), p.anyOpen)
	case answer.verdict == clingo.Satisfiable:
		p.improve(ctx, answer.work/shareAfterModel, p.jobs(stages[level]), undecided)
	case !undecided():
	case level+1 == len(stages):
		return errNoVerdict
	default:
		p.levels[size]++
		p.reportProgress(ctx)
		p.prepare(ctx, p.stageFor(size, level+1), undecided)
	}
	return nil
}

// stageFor returns a stage with the work that suits the solver for a size.
func (p *nfaProver) stageFor(size, level int) stage {
	s := stages[level]
	solverComesFirst := level == 0 || p.gap().width() <= maxNarrowGap
	if solverComesFirst && p.canSearchExactly(size, level) {
		s.work = s.lessWork
	}
	return s
}

func (p *nfaProver) reportProgress(ctx context.Context) {
	if p.onProgress != nil {
		p.onProgress(ctx)
	}
}

// prepare does a stage's work in Go, for as long as it is wanted.
func (p *nfaProver) prepare(ctx context.Context, s stage, wanted func() bool) {
	if s.cuts > p.cuts && wanted() && ctx.Err() == nil {
		p.cuts = s.cuts
		p.raiseLowerBound()
	}
	p.improve(ctx, s.work, p.jobs(s), wanted)
}

func (p *nfaProver) jobs(s stage) int {
	if s.parallel {
		return p.job.options.Jobs
	}
	return 1
}

// workOf estimates what a call cost, in the units of the heuristics.
func workOf(stats clingo.Stats) int {
	const perCall, perRule, perConflict = 1e6, 400, 3000
	return perCall + perRule*stats.Rules + stats.Conflicts*(perConflict+stats.Rules/2)
}

// raiseLowerBound refutes the sizes below that of a fooling set, and one state if that cannot do.
func (p *nfaProver) raiseLowerBound() {
	if p.job.task.Errors > 0 {
		return
	}
	words, numbered := p.words.sample(), p.words.numbered()
	graph := fooling.NewGraph(words, numbered, p.cuts)
	anchored, largest := graph.Central(), graph.Largest()
	if proof, holds := graph.Proof(anchored); holds {
		// With these words the encoding too finds such a set, and pins it.
		p.symmetry = exact.Pinning(words, numbered, anchored, proof)
	}
	if len(anchored) >= len(largest) {
		largest = anchored
	}
	if proof, holds := graph.Proof(largest); holds && len(largest) > 1 {
		p.bounds.refute(len(largest)-1, proof)
	}
	if bound, _ := p.bounds.lowerFrom(1); bound > 1 {
		return
	}
	if proof := fooling.OneState(words, numbered); proof != nil {
		p.bounds.refute(1, proof)
	}
}

// query returns the question for one size, without the constants that are meant for another encoding.
func (p *nfaProver) query(size int) encoding.Query {
	query := p.job.query(size)
	query.Violations = p.violations
	if p.encoding != p.job.task.Encoding {
		query.Constants = nil
	}
	return query
}

// ask puts one size to a solver, with the words on which the local search is stuck, and takes in the answer.
func (p *nfaProver) ask(ctx context.Context, size, level int) (outcome, error) {
	p.job.progress.trying(size)
	hard := slices.Concat(p.symmetry.Proof, p.given, p.startHeuristics(ctx).hardWords(ctx, size))
	if !p.isOpen(size) {
		return outcome{}, nil
	}
	given := p.words.forSolver(hard)
	p.given = given.Examples
	p.calls++
	if p.canSearchExactly(size, level) {
		return p.searchExactly(ctx, size, stages[level])
	}
	isResult := p.job.task.Encoding.Properties.AllNFAs && p.likeliest == nil // Any fitting NFA can be shown as it is.
	if p.encoding.HasRules() && isResult {
		if _, missing := p.job.options.Solver.Require(); missing != nil {
			return outcome{}, p.doWithoutClingo(ctx, missing)
		}
	}
	answer, err := p.askClingo(ctx, size, given, stages[level])
	return outcome{answer.Verdict, workOf(answer.Stats)}, err
}

// doWithoutClingo gives the heuristics the work of all stages, and returns the error if a size is still open.
func (p *nfaProver) doWithoutClingo(ctx context.Context, missing error) error {
	for _, stage := range stages[1:] {
		p.prepare(ctx, stage, p.anyOpen)
	}
	if !p.anyOpen() {
		return nil
	}
	return missing
}

// askClingo solves the encoding for the given words and those related to them.
func (p *nfaProver) askClingo(ctx context.Context, size int, given nfa.Sample, s stage) (encoding.Answer, error) {
	needed, query := p.job.task.Instance(size), p.query(size)
	needed.Sample = given
	related := facts.RelatedWords(p.words.sample(), p.words.numbered(), needed.Sample.Examples, s.related)
	query.Sample = p.words.forSolver(slices.Concat(needed.Sample.Examples, related))
	if p.job.task.Constraints == nil {
		query.Sample.Alphabet = nfa.AlphabetOf(query.Sample.Examples) // Other symbols would only enlarge the program.
	}
	query.Threads, query.Split, query.Conflicts = p.jobs(s), true, s.conflicts
	if !p.encoding.HasRules() {
		query.Threads = p.job.options.Jobs
	}

	call, cancel := context.WithCancel(ctx)
	var beside conc.WaitGroup
	if s.isLast() && query.Threads > 1 && p.isOpen(size+1) {
		// While the gap is wide, one core goes on looking for smaller automata.
		query.Threads--
		beside.Go(func() {
			p.improve(call, math.MaxInt, 1, func() bool { return p.isOpen(size) })
			cancel()
		})
	}
	answer, err := p.encoding.Solve(call, p.job.options.Solver, query)
	cancel()
	beside.Wait()
	p.job.progress.record(answer)
	switch {
	case !p.isOpen(size):
		return encoding.Answer{}, nil
	case err != nil:
		return answer, err
	case answer.Verdict == clingo.Unsatisfiable:
		p.bounds.refute(size, query.Sample.Examples)
	case answer.Verdict == clingo.Satisfiable:
		return answer, p.handleModel(ctx, answer.Automaton, needed)
	}
	return answer, nil
}

// handleModel takes in an automaton that fits the given words. If it is wrong on
// others, those are given next time, and the local search tries to mend it.
func (p *nfaProver) handleModel(ctx context.Context, a *nfa.Automaton, asked encoding.Instance) error {
	wrong := a.Misclassified(p.words.binding())
	if len(wrong) <= asked.Errors {
		violations, err := p.tryCandidate(ctx, a)
		p.violations = append(p.violations, violations...)
		return err
	}
	next, sound := encoding.NextWords(asked, wrong)
	if !sound {
		return errUnsound
	}
	p.given = next
	p.heuristics.mend(a)
	return nil
}

func (p *nfaProver) withErrors(ctx context.Context, size, errors int) error {
	query := p.query(size)
	query.Errors = errors
	fit, err := p.encoding.Fit(ctx, p.job.options.Solver, query, p.given)
	p.job.progress.record(fit.Answer)
	p.given, p.violations = fit.Given, fit.Violations
	if err == nil && fit.Automaton != nil {
		_, err = p.tryCandidate(ctx, fit.Automaton)
	}
	return err
}
