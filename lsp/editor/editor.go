// Package editor sends the server's messages, requests and progress to its
// client. What the client cannot do is left out or replaced here, so callers need not check.
package editor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/mapper"
)

// maxWarnings is how many warnings are remembered as shown.
const maxWarnings = 1000

// An Editor is one client. It also owns the session's goroutines.
type Editor struct {
	// Map counts columns as this client does.
	Map mapper.Mapper
	Can Capabilities

	conn    jsonrpc2.Conn
	session context.Context
	outbox  *Serial
	lenses  *Job
	hints   *Job

	mu       sync.Mutex
	closed   bool
	running  sync.WaitGroup
	warned   *lru.Cache[string, bool] // keys of WarnOnce
	progress sync.Map                 // token to *Progress
	question atomic.Pointer[question]
}

// New returns the editor at the other end of a connection, for as long as the context lasts.
func New(session context.Context, conn jsonrpc2.Conn, capabilities protocol.ClientCapabilities) *Editor {
	e := &Editor{conn: conn, session: session, Can: read(capabilities)}
	e.warned, _ = lru.New[string, bool](maxWarnings) // It fails only for a size below 1.
	e.Map.UTF8 = e.Can.utf8
	e.outbox = e.NewSerial()
	e.lenses = e.NewJob(func() { _ = e.Call(session, protocol.MethodWorkspaceCodeLensRefresh, nil, nil) })
	e.hints = e.NewJob(func() { _ = e.Call(session, protocol.MethodWorkspaceInlayHintRefresh, nil, nil) })
	return e
}

// Session returns a context that ends with the session.
func (e *Editor) Session() context.Context { return e.session }

// Go runs a function in a goroutine that [Editor.Wait] waits for, and whose
// panic does not end the server. It reports false if the session is over.
func (e *Editor) Go(f func()) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.closed {
		e.running.Go(func() { _ = e.Guard(f) })
	}
	return !e.closed
}

// Wait waits for the session's goroutines, and lets no new one start.
func (e *Editor) Wait() {
	e.mu.Lock()
	e.closed = true
	e.mu.Unlock()
	e.running.Wait()
}

// Guard calls a function, and turns its panic into an error and a log message.
func (e *Editor) Guard(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v", cause)
			e.Log(fmt.Sprintf("%v\n%s", err, debug.Stack()))
			e.WarnOnce("panic", "nfa-lsp met an internal error and goes on. The editor's log has the details.")
		}
	}()
	f()
	return nil
}

// Notify sends a notification. Notifications keep their order and never
// block, so a caller may hold a lock.
func (e *Editor) Notify(method string, params any) {
	// A failed write ends the session anyway.
	e.outbox.Add(func() { _ = e.conn.Notify(e.session, method, params) })
}

// Call sends a request and waits for the answer. The handler of a
// notification must not call it, as it would keep the answer from being read.
func (e *Editor) Call(ctx context.Context, method string, params, result any) error {
	return protocol.Call(ctx, e.conn, method, params, result)
}

// Log writes to the editor's log.
func (e *Editor) Log(message string) {
	e.Notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
}

// Show shows a message.
func (e *Editor) Show(kind protocol.MessageType, message string) {
	e.Notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: Prose(message)})
}

// WarnOnce shows a warning, unless one with this key was shown before.
func (e *Editor) WarnOnce(key, message string) {
	shown, _ := e.warned.ContainsOrAdd(key, true)
	if !shown {
		e.Show(protocol.MessageTypeWarning, message)
	}
}

// ShowDocument opens a file in the editor or, if it cannot, names the file.
func (e *Editor) ShowDocument(ctx context.Context, path string) {
	var result protocol.ShowDocumentResult
	params := &protocol.ShowDocumentParams{URI: mapper.URI(path), TakeFocus: new(true)}
	if !e.Can.showDocument || e.Call(ctx, protocol.MethodWindowShowDocument, params, &result) != nil || !result.Success {
		e.Show(protocol.MessageTypeInfo, "See "+path)
	}
}

// Apply has the editor make edits, as one step that the user can undo.
func (e *Editor) Apply(ctx context.Context, label string, changes mapper.Changes) error {
	return e.ApplyEdit(ctx, label, *e.Map.WorkspaceEdit(changes))
}

// ApplyEdit is [Editor.Apply] for edits that are in the protocol's form.
func (e *Editor) ApplyEdit(ctx context.Context, label string, edit protocol.WorkspaceEdit) error {
	if !e.Can.ApplyEdits {
		return fmt.Errorf("%s: this editor takes no edits from a language server. Make the change by hand", label)
	}
	var result protocol.ApplyWorkspaceEditResult
	params := &protocol.ApplyWorkspaceEditParams{Label: &label, Edit: edit}
	if err := e.Call(ctx, protocol.MethodWorkspaceApplyEdit, params, &result); err != nil {
		return err
	}
	if !result.Applied {
		return errors.New("the editor did not make the change. If the file has changed meanwhile, try again")
	}
	return nil
}

// Refresh has the editor ask again for code lenses and inlay hints.
func (e *Editor) Refresh() {
	if e.Can.RefreshLenses {
		e.lenses.Trigger()
	}
	if e.Can.RefreshHints {
		e.hints.Trigger()
	}
}

// Picture marks the part of a hover that shows the automaton, for a client
// that can draw it instead.
func (e *Editor) Picture(markdown string) string {
	if !e.Can.Pictures {
		return markdown
	}
	return "<!--nfa-->\n\n" + markdown + "\n\n<!--/nfa-->"
}

// JSON encodes a value of ours with the standard library's rules.
func JSON(value any) protocol.LSPAny {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only a type that is no data, such as a channel, fails.
	}
	return data
}
