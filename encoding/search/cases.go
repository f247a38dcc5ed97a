package search

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa/exact"
)

// maxTries is how often a case may be lost before the proof is given up.
const maxTries = 5

// An assignment is a case that waits for a worker, or has one.
type assignment struct {
	exact.Case
	// isBrief says that it is to be split unless it is very easy, since workers lack cases.
	isBrief bool
	// splits is how many more times it is to be split before anyone works long on it.
	splits int
	losses int
}

// A schedule assigns the open cases of a proof to workers. It knows nothing of time or goroutines.
type schedule struct {
	proof   exact.Proof
	waiting []assignment
	// last has each worker's latest case.
	last []exact.Case
	// resplits is how many more times the parts of a case that ran long are split at once.
	resplits int
}

func newSchedule(proof exact.Proof, workers, resplits int) *schedule {
	s := &schedule{proof: proof, last: make([]exact.Case, workers), resplits: resplits}
	for _, c := range proof.Open {
		s.waiting = append(s.waiting, assignment{Case: c})
	}
	return s
}

// take returns the waiting case that is most like the worker's last, on which it
// has learned the most, or else the largest. Some case must be waiting.
func (s *schedule) take(worker int) assignment {
	best, bestShared := 0, -1
	for i, a := range s.waiting {
		shared := sharedConditions(a.Case, s.last[worker])
		if shared > bestShared || shared == bestShared && len(a.Case) < len(s.waiting[best].Case) {
			best, bestShared = i, shared
		}
	}
	a := s.waiting[best]
	s.waiting, s.last[worker] = slices.Delete(s.waiting, best, best+1), a.Case
	a.isBrief = a.splits > 0 || len(s.proof.Open) < len(s.last)
	return a
}

func sharedConditions(a, b exact.Case) (shared int) {
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

// finish takes in what a worker found. A case that is neither refuted nor split waits again.
func (s *schedule) finish(a assignment, found finding) {
	switch {
	case found.isRefuted:
		s.proof = s.proof.Refuted(a.Case, found.examples)
	case found.split != nil:
		splits := s.resplits
		if a.isBrief {
			splits = max(a.splits-1, 0)
		}
		var parts []exact.Case
		s.proof, parts = s.proof.Split(a.Case, *found.split)
		for _, part := range parts {
			s.waiting = append(s.waiting, assignment{Case: part, splits: splits})
		}
	default:
		s.waiting = append(s.waiting, a)
	}
}

// lose puts a case back that came to no end. It returns an error if that has happened too often.
func (s *schedule) lose(a assignment, cause error) error {
	a.losses++
	s.waiting = append(s.waiting, a)
	if a.losses >= maxTries {
		return fmt.Errorf("one case of the proof failed %d times: %w", a.losses, cause)
	}
	return nil
}

// A report says that a worker is idle again, and what it has found.
type report struct {
	worker int
	// assignment is nil if it ran the heuristics.
	assignment *assignment
	found      finding
	err        error
}

// unfinishedProof returns the proof by cases of a size that is still open, or nil.
func (p *nfaProver) unfinishedProof() *exact.Proof {
	proof := p.job.progress.latestProof()
	if proof == nil || !p.isOpen(proof.States) {
		return nil
	}
	return proof
}

// proveByCases goes on with a proof until its size is decided, by a case or by the heuristics.
func (p *nfaProver) proveByCases(ctx context.Context, proof exact.Proof) (outcome, error) {
	size := proof.States
	p.job.progress.setProof(&proof)
	workers, resplits := p.newWorkers(proof)
	s := newSchedule(proof, len(workers), resplits)
	found, err := p.runCases(ctx, s, workers)
	switch {
	case found.automaton != nil:
		return outcome{verdict: clingo.Satisfiable}, p.handleExactModel(ctx, found.automaton)
	case len(s.proof.Open) == 0:
		p.bounds.refute(size, s.proof.Examples)
		return outcome{verdict: clingo.Unsatisfiable}, nil
	case !p.isOpen(size):
		return outcome{}, nil
	}
	return outcome{}, err
}

// newWorkers returns a worker for each job: in a cluster's queue if clingo runs there, and else in this process.
func (p *nfaProver) newWorkers(proof exact.Proof) (workers []worker, resplits int) {
	problem, jobs := p.problem(proof.States, proof.Symmetry), p.job.options.Jobs
	if p.job.options.Solver.Config().Queued {
		problem.MaxNodes = clusterNodes
		return slices.Repeat([]worker{&cluster{local: newCore(p, problem, proof)}}, jobs), clusterResplits
	}
	for range min(jobs, runtime.GOMAXPROCS(0)) {
		workers = append(workers, newCore(p, problem, proof))
	}
	return workers, 0
}

// runCases keeps the workers busy until no case is left, one has an automaton,
// or the size is no longer open. Now and then one of them runs the heuristics.
func (p *nfaProver) runCases(ctx context.Context, s *schedule, workers []worker) (finding, error) {
	ctx, cancel := context.WithCancel(ctx)
	var running conc.WaitGroup
	defer running.Wait()
	defer cancel()
	reports, idle := make(chan report, len(workers)), make([]int, len(workers))
	for i := range idle {
		idle[i] = i
	}
	start := func(work func(*report)) {
		r := report{worker: idle[len(idle)-1]}
		idle = idle[:len(idle)-1]
		running.Go(func() {
			defer func() { reports <- r }()
			defer cancelOnPanic(cancel)
			work(&r)
		})
	}
	size, turns := s.proof.States, heuristicsTurns{}
	isOpen := func() bool { return p.isOpen(size) }
	for len(s.proof.Open) > 0 && isOpen() {
		if turns.isDue() {
			turns.begin()
			start(func(*report) {
				p.improve(ctx, workPerRound, 1, isOpen)
				p.reportProgress(ctx)
			})
		}
		for len(idle) > 0 && len(s.waiting) > 0 {
			a := s.take(idle[len(idle)-1])
			start(func(r *report) {
				r.assignment = &a
				r.found, r.err = workers[r.worker].solve(ctx, a)
			})
		}
		r := <-reports
		idle = append(idle, r.worker)
		switch {
		case r.found.automaton != nil:
			return r.found, nil
		case ctx.Err() != nil:
			return finding{}, context.Cause(ctx)
		case r.assignment == nil:
			turns.end(p.heuristics.low.needsMostWords)
		case r.err != nil:
			if err := s.lose(*r.assignment, r.err); err != nil {
				return finding{}, err
			}
		default:
			s.finish(*r.assignment, r.found)
			p.job.progress.setProof(new(s.proof))
			turns.addCaseWork(workPerStep*r.found.steps, p.isOpen(size+1))
		}
	}
	return finding{}, nil
}

// cancelOnPanic stops the other workers, so that the panic reaches the one who waits for them.
func cancelOnPanic(cancel context.CancelFunc) {
	if cause := recover(); cause != nil {
		cancel()
		panic(cause)
	}
}
