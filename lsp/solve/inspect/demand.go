// Package inspect shows what a program comes to inside its text: the number of
// ground instances after each rule, and a predicate's atoms in a hover. The runs
// of plain programs and the workbench of encodings both use it.
package inspect

import (
	"context"
	"errors"
	"sync"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/work"
)

// Patience is how long a hover or a request for hints waits for the solver.
const Patience = 500 * time.Millisecond

var errPending = errors.New("the solver is still at work")

// A Demand is a value that the solver works out once it is asked for.
type Demand[T any] struct {
	mu      sync.Mutex
	attempt *attempt[T]
}

type attempt[T any] struct {
	cancel context.CancelFunc
	done   chan struct{}
	value  T
	err    error
}

// Get starts the work if need be, and waits for it as long as ctx lasts. Work
// that was cancelled starts anew at the next demand.
func (d *Demand[T]) Get(ctx context.Context, host *feature.Host, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) (value T, err error) {
	a := d.begin(host, key, compute)
	select {
	case <-a.done:
		return a.value, a.err
	case <-ctx.Done():
		return value, errPending
	}
}

// Require is Get for a command. The work stops when ctx ends, as the user then no longer wants it.
func (d *Demand[T]) Require(ctx context.Context, host *feature.Host, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) (T, error) {
	value, err := d.Get(ctx, host, key, compute)
	if errors.Is(err, errPending) {
		d.Cancel()
		return value, ctx.Err()
	}
	return value, err
}

// Cancel stops the work, if any is under way.
func (d *Demand[T]) Cancel() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.attempt != nil {
		d.attempt.cancel()
	}
}

func (d *Demand[T]) begin(host *feature.Host, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) *attempt[T] {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.attempt != nil {
		return d.attempt
	}
	ctx, cancel := context.WithCancel(host.Editor.Session())
	a := &attempt[T]{cancel: cancel, done: make(chan struct{})}
	d.attempt = a
	ended := host.Work.Start(ctx, key, "", func(ctx context.Context, _ *editor.Progress) (err error) {
		options := host.Store.Snapshot().Options()
		ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
		defer cancel()
		a.value, err = compute(ctx, options.Solver)
		return err
	})
	host.Editor.Go(func() {
		defer cancel()
		d.end(a, <-ended, host)
	})
	return a
}

func (d *Demand[T]) end(a *attempt[T], err error, host *feature.Host) {
	d.mu.Lock()
	defer d.mu.Unlock()
	a.err = err
	close(a.done)
	if errors.Is(err, context.Canceled) {
		d.attempt = nil
	} else {
		host.Editor.Refresh()
	}
}
