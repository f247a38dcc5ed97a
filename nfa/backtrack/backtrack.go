// Package backtrack has the four parallel methods against which Wieczorek,
// Jastrzab and Unold (2020) measure their encoding. They are baselines: plain
// chronological backtracking, with no learning and no symmetry breaking.
package backtrack

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"nfa-lsp/nfa"
)

// MaxStates is the largest size that the methods take: they list every set of final states.
const MaxStates = 16

// A Method is a way to assign sets of final states and orderings to workers.
type Method struct {
	// Scheme 1 works on as many sets at once as it can, scheme 2 with as many orderings on one set.
	Scheme int
	// Random draws the orderings in scheme 1, and the order of the sets in scheme 2.
	Random bool
}

// Options say how to run a method.
type Options struct {
	Method
	Workers int
	Seed    uint64
}

// Stats count the work of all workers.
type Stats struct{ Choices, DeadEnds int }

// Search returns an automaton with that many states that fits the sample, or
// nil if there is none. When ctx ends first, the error is its cause.
func Search(ctx context.Context, s nfa.Sample, states int, o Options) (*nfa.Automaton, Stats, error) {
	if states > MaxStates {
		return nil, Stats{}, fmt.Errorf("the backtracking methods take at most %d states", MaxStates)
	}
	var (
		words   = newWords(s)
		queue   = queueOf(feasibleSets(s, states), o)
		refuted = make([]atomic.Bool, 1<<states)
		found   atomic.Pointer[nfa.Automaton]
		next    atomic.Int64
		workers conc.WaitGroup
		mu      sync.Mutex
		total   Stats
	)
	over := func() bool { return found.Load() != nil || ctx.Err() != nil }
	for range min(max(o.Workers, 1), len(queue)) {
		workers.Go(func() {
			w := newWorker(words, states)
			for i := next.Add(1) - 1; i < int64(len(queue)) && !over(); i = next.Add(1) - 1 {
				task := queue[i]
				a, finished := w.run(task, func() bool { return refuted[task.final].Load() || over() })
				if a != nil {
					found.CompareAndSwap(nil, a)
				} else if finished {
					refuted[task.final].Store(true)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			total.Choices += w.stats.Choices
			total.DeadEnds += w.stats.DeadEnds
		})
	}
	workers.Wait()
	if a := found.Load(); a != nil {
		return a, total, nil
	}
	return nil, total, context.Cause(ctx)
}

// A set has bit q for state q.
type set uint16

func (s set) has(state int) bool { return s>>state&1 != 0 }

// feasibleSets returns the sets of final states that suit the empty word's
// label, smallest first. The empty set suits only a sample with no positive word.
func feasibleSets(s nfa.Sample, states int) []set {
	var sets []set
	for n := range 1 << states {
		final := set(n)
		if !s.Has(nfa.Example{Positive: !final.has(0)}) && (final != 0 || len(s.Words(true)) == 0) {
			sets = append(sets, final)
		}
	}
	slices.SortStableFunc(sets, func(a, b set) int { return bits.OnesCount(uint(a)) - bits.OnesCount(uint(b)) })
	return sets
}

// A task is one search: for the transitions, given the final states.
type task struct {
	final    set
	ordering ordering
}

// queueOf returns the tasks in the order in which free workers take them.
func queueOf(sets []set, o Options) []task {
	r := rand.New(rand.NewPCG(o.Seed, 0))
	var tasks []task
	if o.Scheme == 2 {
		if o.Random {
			r.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
		}
		for _, final := range sets {
			tasks = append(tasks, task{final, deg}, task{final, mmex}, task{final, mmcex})
		}
		return tasks
	}
	for i, final := range sets {
		if o.Random {
			i = r.IntN(orderings)
		}
		tasks = append(tasks, task{final, ordering(i % orderings)})
	}
	// Workers that are left over take the same sets again, each with the next ordering.
	for i := 0; len(tasks) < min(o.Workers, orderings*len(sets)); i++ {
		tasks = append(tasks, task{tasks[i].final, (tasks[i].ordering + 1) % orderings})
	}
	return tasks
}
