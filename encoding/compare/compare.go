// Package compare runs encodings on samples, and reports what each found and
// how fast, as tables and as charts.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc"
	"golang.org/x/sync/semaphore"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/search"
)

// Options say how to run a comparison.
type Options struct {
	// Solver's jobs are the cores for all runs together.
	Solver *clingo.Solver
	// TimeLimit is for each run. Zero is the default limit.
	TimeLimit time.Duration
	// Runs is how often each encoding runs on each sample; at least once.
	Runs int
	// Aided gives every entrant the bounds and automata that learning has from
	// Go. Otherwise each runs alone. Either way all run on equal terms.
	Aided bool
	// Store, if set, keeps each finished run.
	Store *Store
	// Resume takes from the store the runs that were made under the same conditions.
	Resume bool
	// Progress, if set, hears how many runs are done, one call at a time.
	Progress func(done, total int)
}

// A trial is one run of one entrant on one sample.
type trial struct {
	sample, entrant int
	key             string
	figures         *Figures // nil until it has run
}

// Run runs every entrant on every sample, whose own encoding is ignored. If
// ctx ends first, the comparison has the finished rows and is not complete.
func Run(ctx context.Context, samples []search.Task, entrants []Entrant, o Options) (*Comparison, error) {
	o.TimeLimit, o.Runs = cmp.Or(o.TimeLimit, clingo.DefaultTimeLimit), max(o.Runs, 1)
	r := &runner{Options: o, samples: samples, entrants: entrants, jobs: o.Solver.Config().Jobs}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	r.runAll(ctx)
	if r.Store != nil {
		cache.KeepNewest(r.Store.Dir, runPattern, max(maxStoredRuns, len(r.trials)))
	}
	return r.comparison(), nil
}

type runner struct {
	Options
	samples  []search.Task
	entrants []Entrant
	jobs     int
	version  string // clingo's
	trials   []*trial

	mu            sync.Mutex // guards what follows
	done, resumed int
	unsaved       error
}

// prepare refuses what cannot run, and lists the trials.
func (r *runner) prepare(ctx context.Context) (err error) {
	if len(r.samples) == 0 || len(r.entrants) == 0 {
		return errors.New("a comparison needs a sample and an encoding")
	}
	for i, e := range r.entrants {
		if obstacles := e.Encoding.Obstacles(r.Solver.Config().AllowScripts); len(obstacles) > 0 {
			return fmt.Errorf("%w: %s", encoding.ErrFaulty, obstacles[0])
		}
		if e.Cores > r.jobs {
			return fmt.Errorf("%s needs more cores than the %d jobs", e.Name(), r.jobs)
		}
		if slices.ContainsFunc(r.entrants[:i], func(other Entrant) bool { return other.Name() == e.Name() }) {
			return fmt.Errorf("%s is named twice", e.Name())
		}
	}
	if slices.ContainsFunc(r.entrants, Entrant.usesClingo) {
		ctx, cancel := clingo.WithTimeLimit(ctx, 0)
		defer cancel()
		r.version, err = r.Solver.Version(ctx)
		if err != nil {
			return err
		}
	}
	key := r.keys()
	for sample := range r.samples {
		for run := range r.Runs {
			for entrant := range r.entrants {
				r.trials = append(r.trials, &trial{sample: sample, entrant: entrant, key: key(sample, entrant, run)})
			}
		}
	}
	return nil
}

func (r *runner) runAll(ctx context.Context) {
	var waiting []*trial
	for _, t := range r.trials {
		if r.Resume && r.Store != nil {
			t.figures = r.Store.load(t.key)
		}
		if t.figures == nil {
			waiting = append(waiting, t)
		}
	}
	r.resumed = len(r.trials) - len(waiting)
	r.advance(r.resumed, nil)

	// A wide run has to wait for all narrow ones before it, so they are not mixed.
	share := func(t *trial) int64 { return int64(r.entrants[t.entrant].share(r.jobs)) }
	slices.SortStableFunc(waiting, func(a, b *trial) int { return cmp.Compare(share(a), share(b)) })
	cores := semaphore.NewWeighted(int64(r.jobs))
	var running conc.WaitGroup
	for _, t := range waiting {
		if cores.Acquire(ctx, share(t)) != nil {
			break
		}
		running.Go(func() {
			defer cores.Release(share(t))
			r.run(ctx, t)
		})
	}
	running.Wait()
}

// task returns a sample's task for an entrant.
func (r *runner) task(sample int, entrant Entrant) search.Task {
	task := r.samples[sample]
	task.Encoding, task.Unaided = entrant.Encoding, !r.Aided
	task.Goal = "" // Encodings are compared on the smallest automaton.
	task.Constants = map[string]string{}
	maps.Copy(task.Constants, r.samples[sample].Constants)
	maps.Copy(task.Constants, entrant.Constants)
	return task
}

func (r *runner) run(ctx context.Context, t *trial) {
	entrant := r.entrants[t.entrant]
	timed, cancel := clingo.WithTimeLimit(ctx, r.TimeLimit)
	defer cancel()
	result := search.Learn(timed, r.task(t.sample, entrant), search.Options{Solver: r.Solver, TimeLimit: r.TimeLimit, Jobs: entrant.cores(r.jobs)})
	if result.Err != nil && ctx.Err() != nil {
		return
	}
	took := clingo.OwnTime(timed)
	if entrant.usesClingo() {
		took += result.Stats.Time
	}
	t.figures = figuresOf(result, took, r.TimeLimit)
	var unsaved error
	// A failure may be the machine's, so resuming tries it again.
	if r.Store != nil && t.figures.Verdict != Failed {
		unsaved = r.Store.save(t.key, t.figures)
	}
	r.advance(1, unsaved)
}

func (r *runner) advance(runs int, unsaved error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done, r.unsaved = r.done+runs, cmp.Or(r.unsaved, unsaved)
	if r.Progress != nil {
		r.Progress(r.done, len(r.trials))
	}
}
