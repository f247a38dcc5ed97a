// Package lsp is the language server. This package holds the protocol's life
// cycle and its routing; the work is done in the packages below it.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/asp"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/reading"
	"nfa-lsp/lsp/results"
	"nfa-lsp/lsp/samples"
	"nfa-lsp/lsp/settings"
	"nfa-lsp/lsp/setup"
	"nfa-lsp/lsp/solve"
	"nfa-lsp/lsp/watch"
	"nfa-lsp/lsp/workbench"
	"nfa-lsp/lsp/workspace"
)

// features are in the order in which their answers are shown.
var features = []func(*feature.Host) feature.Feature{questions, edits, setup.New, asp.New, results.New, reading.New, samples.New, solve.New, workbench.New}

// ErrNoShutdown means that the client sent exit before shutdown.
var ErrNoShutdown = errors.New("the client sent exit without shutdown")

// Options are what the command line tells the server.
type Options struct {
	Version string
	// Settings hold unless the client changes them.
	Settings settings.Settings
	// CacheDir is where results outlast the session. If it is empty, none do.
	CacheDir string
}

type phase int

const (
	starting phase = iota
	serving
	shutDown
)

// A server is one session. Its messages arrive one at a time; a request takes
// its snapshot and then lets the next message in.
type server struct {
	feature.Host // set by initialize

	options  Options
	session  context.Context
	end      context.CancelCauseFunc
	conn     jsonrpc2.Conn
	phase    phase
	started  atomic.Pointer[editor.Editor]
	features []feature.Feature
	watcher  *watch.Watcher
	roots    *editor.Serial // changes the watcher's roots
	config   *configuration
}

// Serve speaks to one client until it exits or is gone, or the context ends.
// When it returns, no clingo that it started is left.
func Serve(ctx context.Context, connection io.ReadWriteCloser, options Options) error {
	s := &server{options: options}
	s.session, s.end = context.WithCancelCause(ctx)
	s.conn = editor.NewConn(newStream(connection, func() { s.end(nil) }))
	cancellable := protocol.CancelHandler(s.handle)
	s.conn.Go(s.session, func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		// The library recycles ctx on return, while a child of it might still watch it.
		result, err := cancellable(context.WithoutCancel(ctx), request)
		if err != nil && !request.IsCall() {
			// An error for a notification would end the connection.
			if s.Editor != nil {
				s.Editor.Log(fmt.Sprintf("%s: %v", request.Method(), err))
			}
			return nil, nil
		}
		return result, withErrorCode(err)
	})

	<-s.session.Done()
	_ = connection.Close()
	if e := s.started.Load(); e != nil {
		e.Wait()
	}
	if err := context.Cause(s.session); errors.Is(err, ErrNoShutdown) {
		return err
	}
	return nil
}

// withErrorCode gives an error the code that LSP has for it.
func withErrorCode(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.Canceled) {
		return jsonrpc2.NewError(protocol.CodeRequestCancelled, "the work was cancelled")
	}
	code := jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)
	if known, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		code = known.Code
	}
	return jsonrpc2.NewError(code, editor.Prose(err.Error()))
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	method := request.Method()
	switch {
	case method == protocol.MethodExit && s.phase == shutDown:
		s.end(nil)
	case method == protocol.MethodExit:
		s.end(ErrNoShutdown)
	case s.phase == starting && method == protocol.MethodInitialize:
		return s.initialize(request.Params())
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == shutDown || method == protocol.MethodInitialize:
		return nil, fmt.Errorf("%w: %s is not allowed twice or after shutdown", jsonrpc2.ErrInvalidRequest, method)
	case method == protocol.MethodShutdown:
		s.phase = shutDown
		s.Runs.CancelAll()
	default:
		if panicked := s.Editor.Guard(func() { result, err = s.route(ctx, request) }); panicked != nil {
			return nil, panicked
		}
	}
	return result, err
}

func (s *server) route(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	if !request.IsCall() {
		return nil, s.notified(request.Method(), request.Params())
	}
	if request.Method() == protocol.MethodWorkspaceExecuteCommand {
		s.Store.Refresh() // A command acts on the disk as it is, whatever the watcher has yet to report.
	}
	snapshot := s.Store.Snapshot()
	jsonrpc2.Async(ctx)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.session, cancel)()
	return s.answer(&feature.Request{Snapshot: snapshot, Context: ctx, Map: s.Editor.Map}, request.Method(), request.Params())
}

// decodeAndCall decodes a message's params for its handler.
func decodeAndCall[P any](params []byte, handler func(*P)) error {
	var decoded P
	if err := protocol.Unmarshal(params, &decoded); err != nil {
		return fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
	}
	handler(&decoded)
	return nil
}

// featuresFor returns the features that serve a kind of file.
func (s *server) featuresFor(kind workspace.Kind) (found []feature.Feature) {
	for _, f := range s.features {
		if f.For == 0 || f.For == kind {
			found = append(found, f)
		}
	}
	return found
}
