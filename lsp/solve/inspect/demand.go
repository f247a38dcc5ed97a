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
	done  chan struct{}
	value T
	err   error
}

// Get starts the work if need be, and waits for it as long as ctx lasts. Work
// that was cancelled starts anew at the next demand.
func (d *Demand[T]) Get(ctx context.Context, host *feature.Host, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) (value T, err error) {
	d.mu.Lock()
	a := d.attempt
	if a == nil {
		a = &attempt[T]{done: make(chan struct{})}
		d.attempt = a
		host.Editor.Go(func() { d.work(a, host, key, compute) })
	}
	d.mu.Unlock()
	select {
	case <-a.done:
		return a.value, a.err
	case <-ctx.Done():
		return value, errPending
	}
}

func (d *Demand[T]) work(a *attempt[T], host *feature.Host, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) {
	a.err = host.Work.Do(host.Editor.Session(), key, "", func(ctx context.Context, _ *editor.Progress) (err error) {
		options := host.Store.Snapshot().Options()
		ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
		defer cancel()
		a.value, err = compute(ctx, options.Solver)
		return err
	})
	close(a.done)
	if !errors.Is(a.err, context.Canceled) {
		host.Editor.Refresh()
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.attempt = nil
}
