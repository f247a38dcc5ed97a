// Package work runs slow work beside learning, which always goes first.
package work

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
)

// A Func is work that stops with an error when its context ends. Learning
// interrupts it that way and has it called again afterwards, so what should
// survive must be kept outside the function.
type Func func(ctx context.Context, progress *editor.Progress) error

// A Kind is a sort of work, such as verifying. Each feature declares its own.
type Kind string

// A Key names one piece of work. Only one with each key runs at a time.
type Key struct {
	Kind Kind
	// Path is the file that the work is about, and Other a second one or "".
	Path, Other string
}

// On returns the key for this kind of work on one file.
func (k Kind) On(path string) Key { return Key{Kind: k, Path: path} }

// String returns a name for the owner of the work's diagnostics.
func (k Key) String() string { return fmt.Sprintf("%s %q %q", k.Kind, k.Path, k.Other) }

// A Pool runs work whenever no sample is being learned.
type Pool struct {
	editor *editor.Editor

	mu       sync.Mutex
	tasks    map[Key]*task
	resumed  chan struct{}   // open while the pool is paused
	unpaused context.Context // ends at the next pause
	pause    context.CancelFunc
}

type task struct{ cancel context.CancelFunc }

// NewPool returns a pool that is not paused.
func NewPool(e *editor.Editor) *Pool {
	p := &Pool{editor: e, tasks: map[Key]*task{}, resumed: make(chan struct{})}
	p.Resume()
	return p
}

// Go starts work and returns at once. It cancels earlier work with the same
// key. An error is shown to the user. Without a title no progress is shown.
func (p *Pool) Go(key Key, title string, f Func) {
	result := p.Start(p.editor.Session(), key, title, f)
	p.editor.Go(func() {
		if err := <-result; err != nil && !errors.Is(err, context.Canceled) {
			p.editor.Show(protocol.MessageTypeError, err.Error())
		}
	})
}

// Do is like Go, but waits for the work and returns its error.
func (p *Pool) Do(ctx context.Context, key Key, title string, f Func) error {
	return <-p.Start(ctx, key, title, f)
}

// Start is like Do, but returns at once with a channel for the error. From then on the work can be cancelled by its key.
func (p *Pool) Start(ctx context.Context, key Key, title string, f Func) <-chan error {
	ctx, cancel := context.WithCancel(ctx)
	t := &task{cancel}
	p.mu.Lock()
	if earlier := p.tasks[key]; earlier != nil {
		earlier.cancel()
	}
	p.tasks[key] = t
	p.mu.Unlock()

	result := make(chan error, 1)
	started := p.editor.Go(func() {
		progress := p.editor.Begin(title, cancel)
		err := p.run(ctx, progress, f)
		progress.End("")
		cancel()
		p.mu.Lock()
		if p.tasks[key] == t {
			delete(p.tasks, key)
		}
		p.mu.Unlock()
		result <- err
	})
	if !started {
		result <- context.Canceled
	}
	return result
}

// run calls the work again after each pause that interrupts it.
func (p *Pool) run(ctx context.Context, progress *editor.Progress, f Func) (err error) {
	for ctx.Err() == nil {
		p.mu.Lock()
		resumed, unpaused := p.resumed, p.unpaused
		p.mu.Unlock()
		if unpaused.Err() != nil {
			progress.Report("waiting for learning to end")
			select {
			case <-resumed:
			case <-ctx.Done():
			}
			continue
		}
		attempt, cancel := context.WithCancel(ctx)
		stop := context.AfterFunc(unpaused, cancel)
		panicked := p.editor.Guard(func() { err = f(attempt, progress) })
		if panicked != nil {
			err = panicked
		}
		wasPaused := !stop()
		cancel()
		interrupted := wasPaused || ctx.Err() != nil
		if err == nil || !interrupted {
			return err
		}
	}
	return ctx.Err()
}

// Cancel stops the work that has a key.
func (p *Pool) Cancel(key Key) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t := p.tasks[key]; t != nil {
		t.cancel()
	}
}

// CancelAll stops all work.
func (p *Pool) CancelAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range p.tasks {
		t.cancel()
	}
}

// Pause interrupts all work. Only the scheduler of runs calls it, alternating with Resume.
func (p *Pool) Pause() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resumed = make(chan struct{})
	p.pause()
}

// Resume lets work go on.
func (p *Pool) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unpaused, p.pause = context.WithCancel(context.Background())
	close(p.resumed)
}
