package search

import (
	"context"
	"sync"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa/exact"
)

// An effort says after how much work a case is split.
type effort struct {
	// briefSteps is for a case that others are waiting to share, and steps for any other in this process.
	briefSteps, steps int
	// conflicts is for clingo on a cluster, where a call must be worth its way through the queue.
	conflicts int
}

var caseEffort = effort{briefSteps: 1e6, steps: 10e6, conflicts: 25_000}

// clusterResplits makes eight cases of one that ran long on a cluster, since all that clingo learned there is lost.
const clusterResplits = 2

// clusterNodes keeps the formula small on a cluster. Clingo propagates all of it, where the exact search suspends what is of little use.
const clusterNodes = 700

// stepsPerConflict is about what a conflict of clingo's costs, in steps of the exact search.
const stepsPerConflict = 20_000

// A worker works on one case at a time. With an error, it has found nothing.
type worker interface {
	solve(context.Context, assignment) (finding, error)
}

// A core is a worker in this process. What it learns in one case serves it in the next.
type core struct {
	prover  *nfaProver
	problem exact.Problem
	search  func() *exact.Search
}

func newCore(p *nfaProver, problem exact.Problem, proof exact.Proof) *core {
	return &core{p, problem, sync.OnceValue(func() *exact.Search { return exact.New(problem, proof.Examples) })}
}

func (c *core) solve(ctx context.Context, a assignment) (finding, error) {
	release, err := c.prover.job.options.Solver.Reserve(ctx, 1)
	if err != nil {
		return finding{}, err
	}
	defer release()
	if a.isBrief {
		return c.run(ctx, a.Case, caseEffort.briefSteps), nil
	}
	return c.run(ctx, a.Case, caseEffort.steps), nil
}

// run searches a case for some steps, and says how to split it if they are not enough.
func (c *core) run(ctx context.Context, which exact.Case, steps int) finding {
	found := c.prover.runExactly(ctx, c.search(), which, steps)
	if found.automaton == nil && !found.isRefuted && ctx.Err() == nil {
		found.split = c.search().Split(which)
	}
	return found
}

// A cluster stands for all workers that run clingo elsewhere. One core of this process splits the cases for them.
type cluster struct {
	mu    sync.Mutex // guards local
	local *core
}

func (c *cluster) solve(ctx context.Context, a assignment) (finding, error) {
	if a.isBrief {
		return c.split(ctx, a.Case), nil
	}
	p, problem := c.local.prover, c.local.problem
	c.mu.Lock()
	outline, examples := c.local.search().Outline(a.Case), c.local.search().Examples()
	c.mu.Unlock()
	instance := encoding.Instance{Sample: problem.Sample.With(examples), States: problem.States}
	answer, err := p.encoding.Solve(ctx, p.job.options.Solver, encoding.Query{Instance: instance, Case: &outline, Conflicts: caseEffort.conflicts})
	p.job.progress.record(answer)
	var found finding
	switch {
	case err != nil:
		return found, err
	case answer.Verdict == clingo.Unsatisfiable:
		found.isRefuted, found.examples = true, examples
	case answer.Verdict == clingo.Satisfiable:
		found, err = c.check(answer, instance)
	default:
		found = c.split(ctx, a.Case)
	}
	found.steps += stepsPerConflict * answer.Stats.Conflicts
	return found, err
}

func (c *cluster) split(ctx context.Context, which exact.Case) finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.local.run(ctx, which, caseEffort.briefSteps)
}

// check runs clingo's automaton on all words. If it gets some wrong, the case is solved again with those.
func (c *cluster) check(answer encoding.Answer, asked encoding.Instance) (finding, error) {
	wrong := answer.Automaton.Misclassified(c.local.problem.Sample)
	if len(wrong) == 0 {
		return finding{automaton: answer.Automaton}, nil
	}
	next, sound := encoding.NextWords(asked, wrong)
	if !sound {
		return finding{}, errUnsound
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.local.search().Require(next[len(asked.Sample.Examples):])
	return finding{}, nil
}
