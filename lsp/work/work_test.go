package work

import (
	"context"
	"errors"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
)

func TestPool(t *testing.T) {
	stream, _ := jsonrpc2.NewChannelStreamPair(10)
	pool := NewPool(editor.New(t.Context(), editor.NewConn(stream), protocol.ClientCapabilities{}))
	key := Kind("test").On("file")
	steps := make(chan string, 10)
	waiting := func(name string) Func {
		return func(ctx context.Context, _ *editor.Progress) error {
			steps <- name + " starts"
			<-ctx.Done()
			steps <- name + " stops"
			return ctx.Err()
		}
	}
	expect := func(want string) {
		t.Helper()
		if got := <-steps; got != want {
			t.Fatalf("%s, but want: %s", got, want)
		}
	}

	pool.Go(key, "", waiting("first"))
	expect("first starts")
	pool.Pause()
	expect("first stops")
	pool.Resume()
	expect("first starts")

	pool.Pause()
	expect("first stops")
	pool.Go(key, "", waiting("second"))
	pool.Resume()
	expect("second starts")
	pool.CancelAll()
	expect("second stops")

	failure := errors.New("failure")
	if err := pool.Do(t.Context(), key, "", func(context.Context, *editor.Progress) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if err := pool.Do(t.Context(), key, "", func(context.Context, *editor.Progress) error { panic("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("after a panic: %v", err)
	}
}
