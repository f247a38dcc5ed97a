package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"nfa-lsp/process"
	"nfa-lsp/source"
)

// interruptGrace is how long an interrupted command has to print its best result so far.
const interruptGrace = 2 * time.Second

// errInterrupted is why a command's context ends.
var errInterrupted error = interruption{}

type interruption struct{}

func (interruption) Error() string { return "interrupted" }
func (interruption) Unwrap() error { return context.Canceled }

// interruptible returns a context that the first signal ends. A command that
// goes on, as one does that is parsing a huge file, is ended after a moment or
// by a second signal. No file is left half written.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup, a long run must survive the logout.
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel(errInterrupted)
		awaitGrace(signals)
		signal.Stop(signals) // A third signal waits for nothing.
		source.FinishWrites()
		fmt.Fprintln(os.Stderr, "nfa-lsp:", errInterrupted)
		os.Exit(int(errInput))
	}()
	return ctx
}

// awaitGrace counts only the time in which no child runs, since srun may take
// long to withdraw its job. Children have deadlines of their own.
func awaitGrace(signals <-chan os.Signal) {
	const step = 100 * time.Millisecond
	for left := interruptGrace; left > 0; {
		select {
		case <-signals:
			return
		case <-time.After(step):
		}
		if !process.Running() {
			left -= step
		}
	}
}

// plainCause replaces the bare "context canceled" by the reason for it.
func plainCause(ctx context.Context, err error) error {
	if ctx.Err() != nil && err.Error() == context.Canceled.Error() {
		return context.Cause(ctx)
	}
	return err
}

// unlessInterrupted waits for work that takes no context. After an interrupt
// the work runs on until the process ends, so it must change nothing.
func unlessInterrupted(ctx context.Context, work func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}
