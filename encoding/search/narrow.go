package search

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/sourcegraph/conc"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/fooling"
)

// A stage is a level of effort for one size. A size moves to the next stage
// when clingo uses up the conflicts, so an easy sample never pays for a hard
// one's tools. Effort is counted, not timed, so a run on one core is reproducible.
type stage struct {
	cuts      int // for the fooling set
	work      int // for smaller automata, before clingo is asked
	kindred   int // by what percentage kindred words may enlarge the program
	conflicts int // for each call of clingo; 0 is no limit
	parallel  bool
}

var stages = []stage{
	{cuts: 512, work: 400e3, kindred: 50, conflicts: 2500},
	{cuts: 2048, work: 15e6, kindred: 100, conflicts: 15000, parallel: true},
	{cuts: 8192, work: 150e6, kindred: 100, parallel: true},
}

var errNoVerdict = errors.New("clingo ended with no verdict")

// A narrowing closes the gap between an automaton that fits and the sizes that
// are refuted. Go works on both ends, and clingo settles what is left.
type narrowing struct {
	*improver
	levels  map[int]int // by size, an index into stages
	cuts    int         // at how many places a fooling set has been sought
	pinning []nfa.Example
}

func (r *run) narrow(ctx context.Context) error {
	if !r.anyOpen() {
		return nil
	}
	n := narrowing{improver: newImprover(r), levels: map[int]int{}}
	if _, err := r.Solver.Find(); err != nil {
		for _, stage := range stages {
			n.prepare(ctx, stage, n.anyOpen)
		}
		return err
	}
	n.prepare(ctx, stages[0], n.anyOpen)
	for {
		g, open := r.gap()
		if !open {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := n.attempt(ctx, n.choose(g)); err != nil && (ctx.Err() == nil || n.anyOpen()) {
			return err
		}
	}
}

// choose returns the size to ask about. Refuting the larger of two open sizes
// settles both, so that gets the first try.
func (n *narrowing) choose(g gap) int {
	if g.high-g.low == 1 && n.levels[g.high]+n.levels[g.low] == 0 {
		return g.high
	}
	return g.low
}

// attempt asks clingo about a size once, and then gives Go its turn.
func (n *narrowing) attempt(ctx context.Context, size int) error {
	level := n.levels[size]
	answer, err := n.ask(ctx, size, stages[level])
	undecided := func() bool { return n.isOpen(size) }
	switch {
	case err != nil:
		return err
	case answer.Verdict == clingo.Unsatisfiable:
		// The next size is no easier.
		n.levels[size+1] = max(n.levels[size+1], level)
		n.improve(ctx, workOf(answer.Stats)/4, n.jobs(stages[level]), n.anyOpen)
	case answer.Verdict == clingo.Satisfiable:
		n.improve(ctx, workOf(answer.Stats)/3, n.jobs(stages[level]), undecided)
	case !undecided():
	case level+1 == len(stages):
		return errNoVerdict
	default:
		n.levels[size]++
		n.prepare(ctx, stages[level+1], undecided)
	}
	return nil
}

// prepare does a stage's work in Go, for as long as it is wanted.
func (n *narrowing) prepare(ctx context.Context, s stage, wanted func() bool) {
	if s.cuts > n.cuts && n.Errors == 0 && wanted() && ctx.Err() == nil {
		n.cuts = s.cuts
		n.fool()
	}
	n.improve(ctx, s.work, n.jobs(s), wanted)
}

func (n *narrowing) jobs(s stage) int {
	if s.parallel {
		return n.Jobs
	}
	return 1
}

// workOf estimates what a call cost, in the units of the searches in Go.
func workOf(stats clingo.Stats) int {
	return 1e6 + 400*stats.Rules + stats.Conflicts*(3000+stats.Rules/2)
}

// fool raises the lower bound to the size of a fooling set, and past one state if that cannot do.
func (n *narrowing) fool() {
	graph := fooling.NewGraph(n.Sample, n.words, n.cuts)
	// With these words the encoding finds the anchored set again, and pins it.
	anchored, largest := graph.Anchored(), graph.Largest()
	n.pinning, _ = graph.Proof(anchored)
	if len(anchored) >= len(largest) {
		largest = anchored
	}
	if proof, holds := graph.Proof(largest); holds {
		n.refute(len(largest)-1, proof)
	}
	if n.now().LowerBound > 1 {
		return
	}
	if proof := fooling.OneState(n.Sample, n.words); proof != nil {
		n.refute(1, proof)
	}
}

// ask puts one size to clingo, with the words on which the local search is
// stuck and their kindred, and takes in the answer.
func (n *narrowing) ask(ctx context.Context, size int, s stage) (encoding.Answer, error) {
	n.change(func(result *Result) { result.Size = size })
	hard := n.hardWords(size)
	if !n.isOpen(size) {
		return encoding.Answer{}, nil
	}
	needed, query := n.Instance(size), n.query(size)
	needed.Sample = n.Sample.With(slices.Concat(n.pinning, hard))
	query.Sample = nfa.NewSample(slices.Concat(needed.Sample.Examples, facts.RelatedWords(n.Sample, n.words, needed.Sample.Examples, s.kindred)))
	query.Threads, query.Split = n.jobs(s), true
	if s.conflicts > 0 {
		query.Args = []string{"--solve-limit=" + strconv.Itoa(s.conflicts/query.Threads)} // It counts for each thread.
	}
	call, cancel := context.WithCancel(ctx)
	var beside conc.WaitGroup
	if s.conflicts == 0 && query.Threads > 1 && n.isOpen(size+1) {
		// While the gap is wide, one core goes on looking for smaller automata.
		query.Threads--
		beside.Go(func() {
			n.improve(call, math.MaxInt, 1, func() bool { return n.isOpen(size) })
			cancel()
		})
	}
	answer, err := n.Encoding.Solve(call, n.Solver, query)
	cancel()
	beside.Wait()
	n.book(answer, needed.Sample.Examples)
	switch {
	case !n.isOpen(size):
		return encoding.Answer{}, nil
	case err != nil:
		return answer, err
	case answer.Verdict == clingo.Unsatisfiable:
		n.refute(size, query.Sample.Examples)
	case answer.Verdict == clingo.Satisfiable:
		return answer, n.takeOver(answer.Automaton, needed)
	}
	return answer, nil
}

// takeOver offers an automaton that fits the given words. If it is wrong on
// others, those are given next time, and the local search tries to mend it.
func (n *narrowing) takeOver(a *nfa.Automaton, asked encoding.Instance) error {
	wrong := a.Misclassified(n.Sample)
	if len(wrong) <= n.Errors {
		n.offer(a)
		return nil
	}
	next, sound := encoding.NextWords(asked, wrong)
	if !sound {
		return errors.New("clingo gave an automaton that does not fit the words that it was given")
	}
	n.given = next
	n.mend(a)
	return nil
}
