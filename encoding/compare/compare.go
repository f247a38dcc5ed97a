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
	// Aided gives every configuration the lower bounds and automata that
	// learning finds without clingo. Otherwise each runs alone.
	Aided bool
	// Store, if set, keeps each finished run.
	Store *Store
	// Resume takes from the store the runs that were made under the same conditions.
	Resume bool
	// Progress, if set, is told how many runs are done, one call at a time.
	Progress func(done, total int)
}

// A run is one search, with one configuration on one sample.
type run struct {
	sample, configuration int
	key                   string
	figures               *Figures // nil until it has run
}

// Run runs every configuration on every sample, whose own encoding is ignored. If
// ctx ends first, the comparison has the finished rows and is not complete.
func Run(ctx context.Context, samples []search.Task, configurations []Configuration, o Options) (*Comparison, error) {
	o.TimeLimit, o.Runs = cmp.Or(o.TimeLimit, clingo.DefaultTimeLimit), max(o.Runs, 1)
	r := &runner{Options: o, samples: samples, configurations: configurations, jobs: o.Solver.Config().Jobs}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	r.runAll(ctx)
	if r.Store != nil {
		cache.KeepNewest(r.Store.Dir, runPattern, max(maxStoredRuns, len(r.runs)))
	}
	return r.comparison(), nil
}

type runner struct {
	Options
	samples        []search.Task
	configurations []Configuration
	jobs           int
	version        string // clingo's
	runs           []*run

	mu            sync.Mutex // guards what follows
	done, resumed int
	unsaved       error
}

// prepare refuses what cannot run, and lists the runs.
func (r *runner) prepare(ctx context.Context) (err error) {
	if len(r.samples) == 0 || len(r.configurations) == 0 {
		return errors.New("a comparison needs a sample and an encoding")
	}
	for i, e := range r.configurations {
		if obstacles := e.Encoding.Obstacles(r.Solver.Config().AllowScripts); len(obstacles) > 0 {
			return fmt.Errorf("%w: %s", encoding.ErrFaulty, obstacles[0])
		}
		if e.Cores > r.jobs {
			return fmt.Errorf("%s needs more cores than the %d jobs. Lower the number after its @, or raise --jobs", e.Name(), r.jobs)
		}
		if slices.ContainsFunc(r.configurations[:i], func(other Configuration) bool { return other.Name() == e.Name() }) {
			return fmt.Errorf("%s is named twice", e.Name())
		}
	}
	if slices.ContainsFunc(r.configurations, Configuration.usesClingo) {
		ctx, cancel := clingo.WithTimeLimit(ctx, 0)
		defer cancel()
		r.version, err = r.Solver.Version(ctx)
		if err != nil {
			return err
		}
	}
	key := r.keys()
	for sample := range r.samples {
		for repetition := range r.Runs {
			for configuration := range r.configurations {
				r.runs = append(r.runs, &run{sample: sample, configuration: configuration, key: key(sample, configuration, repetition)})
			}
		}
	}
	return nil
}

func (r *runner) runAll(ctx context.Context) {
	var waiting []*run
	for _, one := range r.runs {
		if r.Resume && r.Store != nil {
			one.figures = r.Store.load(one.key)
		}
		if one.figures == nil {
			waiting = append(waiting, one)
		}
	}
	r.resumed = len(r.runs) - len(waiting)
	r.advance(r.resumed, nil)

	// A run on many cores must wait until as many are free, so the runs are sorted by their cores.
	share := func(one *run) int64 { return int64(r.configurations[one.configuration].share(r.jobs)) }
	slices.SortStableFunc(waiting, func(a, b *run) int { return cmp.Compare(share(a), share(b)) })
	cores := semaphore.NewWeighted(int64(r.jobs))
	var running conc.WaitGroup
	for _, one := range waiting {
		if cores.Acquire(ctx, share(one)) != nil {
			break
		}
		running.Go(func() {
			defer cores.Release(share(one))
			r.execute(ctx, one)
		})
	}
	running.Wait()
}

// task returns a sample's task for a configuration.
func (r *runner) task(sample int, configuration Configuration) search.Task {
	task := r.samples[sample]
	task.Encoding, task.Unaided = configuration.Encoding, !r.Aided
	task.Goal = "" // Encodings are compared on the smallest automaton.
	task.Constants = map[string]string{}
	maps.Copy(task.Constants, r.samples[sample].Constants)
	maps.Copy(task.Constants, configuration.Constants)
	return task
}

func (r *runner) execute(ctx context.Context, one *run) {
	configuration := r.configurations[one.configuration]
	timed, cancel := clingo.WithTimeLimit(ctx, r.TimeLimit)
	defer cancel()
	result := search.Learn(timed, r.task(one.sample, configuration), search.Options{Solver: r.Solver, TimeLimit: r.TimeLimit, Jobs: configuration.cores(r.jobs)})
	if result.Err != nil && ctx.Err() != nil {
		return
	}
	took := clingo.OwnTime(timed)
	if configuration.usesClingo() {
		took += result.Stats.Time
	}
	one.figures = figuresOf(result, took, r.TimeLimit)
	var unsaved error
	// A failure may be the machine's, so resuming tries it again.
	if r.Store != nil && one.figures.Status != Failed {
		unsaved = r.Store.save(one.key, one.figures)
	}
	r.advance(1, unsaved)
}

func (r *runner) advance(runs int, unsaved error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done, r.unsaved = r.done+runs, cmp.Or(r.unsaved, unsaved)
	if r.Progress != nil {
		r.Progress(r.done, len(r.runs))
	}
}
