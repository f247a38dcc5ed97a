package search

import (
	"context"
	"math"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/merge"
)

// pastDFA is how many states more than a fitting DFA an encoding is given,
// unless the user sets the sizes. A sound one needs at most one more, for a sink.
const pastDFA = 2

// briefConflicts limits the encoding's calls while help may yet make them needless.
const briefConflicts = 15_000

// An encodingProver solves the task's own encoding, at rising sizes.
type encodingProver struct {
	job    job
	bounds *bounds
	// nfas helps it, or is nil.
	nfas *nfaProver
	help help

	// lastSize ends a search for which the user has set no sizes. It is 0 until it is needed.
	lastSize   int
	given      []nfa.Example // the words that the solver has needed so far
	violations []constraint.Violation
	// isHard says that a brief call has ended with no verdict.
	isHard bool
}

func newEncodingProver(j job, nfas *nfaProver) *encodingProver {
	monotone := j.task.Encoding.Properties.MonotoneInSize
	p := &encodingProver{job: j, nfas: nfas, bounds: &bounds{first: j.allowed.low, monotone: monotone, changed: j.progress.changed}}
	if nfas != nil {
		nfas.onProgress = func(ctx context.Context) {
			p.help.isUrgent = true
			_ = p.confirmCandidates(ctx) // A candidate that met an error is tried again, and the error returned then.
		}
	}
	return p
}

func (p *encodingProver) best() solution { return p.bounds.best() }

// nfaBound returns the size below which no NFA fits.
func (p *encodingProver) nfaBound() int {
	if p.nfas == nil {
		return 1
	}
	bound, _ := p.nfas.bounds.lowerFrom(1)
	return bound
}

// gap returns the sizes that the encoding must still be run at. One that may be
// unsound skips none, since an answer at a size that is too small is a fault to report.
func (p *encodingProver) gap() gap {
	within := p.job.allowed
	if p.job.task.Encoding.Properties.Sound {
		within.low = max(within.low, p.nfaBound())
	}
	if p.lastSize > 0 && p.best().automaton == nil {
		within.high = p.lastSize
	}
	return p.bounds.gap(within)
}

func (p *encodingProver) mayBeWrongBelowBound() bool { return p.gap().low < p.nfaBound() }

// awaitsHelp reports whether more work on all NFAs is likely to spare the encoding some. The
// unlimited stage is only for an encoding that is known to be sound and has taken the best NFA.
func (p *encodingProver) awaitsHelp() bool {
	if p.nfas == nil || p.nfas.gaveUp || !p.nfas.anyOpen() {
		return false
	}
	return !p.nfas.isAtLastStage() || p.job.task.Encoding.Properties.Sound && p.help.tookBestNFA
}

// attempt solves the encoding at the lowest open size.
func (p *encodingProver) attempt(ctx context.Context, g gap) error {
	size := g.low
	if p.job.task.Sizes.Max == 0 && p.lastSize == 0 && size > 1+pastDFA && p.best().automaton == nil {
		p.lastSize = p.findLastSize(ctx)
		return nil
	}
	query := p.query(size)
	query.NoneFits = size < p.nfaBound()
	isBrief := p.awaitsHelp() || p.wantsMoreDFAs()
	if isBrief {
		query.Conflicts = briefConflicts
	}
	p.job.progress.trying(size)
	fit, err := p.solveWithinCost(ctx, query)
	isOptimal := !p.job.task.Encoding.Optimizes() || fit.Optimal || len(fit.Cost()) == 0
	switch {
	case fit.Automaton != nil && err == nil && isOptimal:
		p.keep(ctx, p.solutionOf(fit.Answer, fit.Wrong, true))
	case fit.Verdict == clingo.Unsatisfiable:
		p.refute(size, fit.Given)
	case err == nil && !isBrief:
		return errNoVerdict
	default:
		p.isHard = true
		// An answer that was cut short may not be optimal, so its faults are not the encoding's.
		if fit.Automaton != nil && len(fit.Wrong) <= query.Errors {
			s := p.solutionOf(fit.Answer, fit.Wrong, false)
			s.provisional = true
			p.bounds.storeIfBetter(s)
		}
	}
	return err
}

// query returns the question for one size. Only an encoding that cannot be
// wrong is given other words than it would be unaided.
func (p *encodingProver) query(size int) encoding.Query {
	query := p.job.query(size)
	properties := p.job.task.Encoding.Properties
	query.Violations = p.violations
	query.OnDemand = p.nfas != nil && properties.Sound && !properties.AllDFAs
	if query.OnDemand && len(p.given) == 0 {
		p.given = within(query.Sample, p.nfas.given)
	}
	return query
}

// solveWithinCost is fit, but lets the solver pass over what costs more than the best solution of that size.
func (p *encodingProver) solveWithinCost(ctx context.Context, query encoding.Query) (encoding.Fit, error) {
	best := p.best()
	if len(best.cost) == 0 || best.automaton.States != query.States || !p.job.task.Encoding.Properties.Sound {
		return p.fit(ctx, query)
	}
	bound := []string{"--opt-mode=opt"}
	for _, cost := range best.cost {
		bound = append(bound, strconv.Itoa(cost))
	}
	bounded := query
	bounded.Args = []string{strings.Join(bound, ",")}
	fit, err := p.fit(ctx, bounded)
	if fit.Verdict == clingo.Unsatisfiable { // With other words, the cost has other priorities.
		return p.fit(ctx, query)
	}
	return fit, err
}

// fit puts a question to the solver, and records its figures and messages.
func (p *encodingProver) fit(ctx context.Context, query encoding.Query) (encoding.Fit, error) {
	fit, err := p.job.task.Encoding.Fit(ctx, p.job.options.Solver, query, p.given)
	p.job.progress.record(fit.Answer)
	p.given, p.violations = fit.Given, fit.Violations
	return fit, err
}

// refute takes note that the encoding has no answer of a size. If it has confirmed
// one, only its inherited symmetry breaking stands in the way, and that does not count.
func (p *encodingProver) refute(size int, examples []nfa.Example) {
	if best := p.best(); best.automaton != nil && best.automaton.States == size {
		best.provisional = false
		p.bounds.store(best)
		return
	}
	p.bounds.refute(size, examples)
}

func (p *encodingProver) solutionOf(answer encoding.Answer, wrong []nfa.Example, optimal bool) solution {
	s := solution{automaton: answer.Automaton, wrong: wrong}
	if p.job.task.Encoding.Optimizes() {
		s.cost, s.optimal = append([]int{}, answer.Cost()...), optimal
	}
	return s
}

// keep makes the encoding's own answer the result. If it fits, it bounds all NFAs too.
func (p *encodingProver) keep(ctx context.Context, s solution) {
	if p.nfas != nil && len(s.wrong) <= p.job.task.Errors {
		_, _ = p.nfas.tryCandidate(ctx, s.automaton) // Without it, the bound on all NFAs is only weaker.
	}
	p.bounds.store(s)
}

func (p *encodingProver) withErrors(ctx context.Context, size, errors int) error {
	query := p.query(size)
	query.Errors = errors
	fit, err := p.fit(ctx, query)
	if err == nil && fit.Automaton != nil && len(fit.Wrong) <= errors {
		p.keep(ctx, p.solutionOf(fit.Answer, fit.Wrong, true))
	}
	return err
}

// findLastSize returns the size past which it is no use to look. If no fitting DFA is known, only the time limit ends the search.
func (p *encodingProver) findLastSize(ctx context.Context) int {
	task := p.job.task
	var dfa *nfa.Automaton
	switch {
	case task.Constraints == nil:
		dfa = merge.DFA(ctx, task.Sample)
	case p.nfas != nil && p.nfas.best().automaton != nil:
		dfa = minimalDFA(ctx, p.nfas.best().automaton)
	default:
		dfa = minimalDFA(ctx, task.Constraints.Least(task.Sample))
	}
	if dfa == nil {
		return math.MaxInt
	}
	return dfa.States + pastDFA
}
