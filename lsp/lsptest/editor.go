// Package lsptest is a fake editor for the tests and benchmarks of the server.
// It waits for events and never sleeps. Files are named relative to its folder.
package lsptest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/lsp"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

// Patience is how long a test waits for one event before it fails.
const Patience = 90 * time.Second

// Files are texts by name.
type Files map[string]string

// A Config says how to start. The zero value is a capable client that counts in UTF-16.
type Config struct {
	Files Files
	// Settings are the initializationOptions.
	Settings map[string]any
	// Section is the answer to workspace/configuration.
	Section map[string]any
	// Choice is the answer to every question, if a choice contains it.
	Choice string
	// Typed are the answers to nfa/input, in turn. With none, the client does not declare that request.
	Typed []string
	// NoDialogs refuses questions, as Helix does.
	NoDialogs bool
	UTF8      bool
	// Plain leaves out all optional capabilities, and NoFolder the workspace folder.
	Plain, NoFolder bool
	// Capabilities replace those under the same top-level names.
	Capabilities map[string]any
	// Pictures sets experimental.nfaPicture and nfaComparison.
	Pictures bool
	// Connection, if set, leads to a server that the test has started.
	Connection io.ReadWriteCloser
	// Dir, if set, is the folder.
	Dir string
	// CacheDir, if set, is where the server keeps its results.
	CacheDir string
}

// An Editor is a client with a server of its own. Its methods fail the test when something goes wrong.
type Editor struct {
	Dir          string
	Map          mapper.Mapper
	Capabilities protocol.ServerCapabilities

	t      testing.TB
	config Config
	conn   jsonrpc2.Conn
	calls  atomic.Int32 // The library numbers requests from 1, so this is the last one's ID.
	panics bool

	mu      sync.Mutex
	buffers map[string]buffer // by path
	events  []Event
	arrived chan struct{} // closed at the next event
}

// An Event is a notification or a request from the server.
type Event struct {
	Method string
	Params protocol.LSPAny
}

// Start writes files to a new folder, and starts a server on it until the test ends.
func Start(t testing.TB, files Files) *Editor {
	t.Helper()
	return Config{Files: files}.Start(t)
}

// Start is like the function [Start].
func (c Config) Start(t testing.TB) *Editor {
	t.Helper()
	e := &Editor{Dir: c.Dir, Map: mapper.Mapper{UTF8: c.UTF8}, t: t, config: c, buffers: map[string]buffer{}, arrived: make(chan struct{})}
	if e.Dir == "" {
		e.Dir = t.TempDir()
	}
	for name, text := range c.Files {
		e.WriteFile(name, text)
	}
	if c.Connection == nil {
		c.Connection = serve(t, c.CacheDir)
	}
	e.conn = editor.NewConn(jsonrpc2.NewHeaderStream(c.Connection))
	e.conn.Go(context.Background(), e.handle)
	t.Cleanup(func() {
		_ = c.Connection.Close()
		for _, event := range e.Events(protocol.MethodWindowLogMessage) {
			if strings.Contains(string(event.Params), "internal error") && !e.panics {
				t.Errorf("the server panicked: %s", decode[protocol.LogMessageParams](e, event.Params).Message)
			}
		}
	})
	e.Capabilities = Call[protocol.InitializeResult](e, protocol.MethodInitialize, editor.JSON(e.initializeParams())).Capabilities
	e.Notify(protocol.MethodInitialized, struct{}{})
	return e
}

// Serve starts a server in this process, and returns the client's end of the connection.
func Serve(t testing.TB) io.ReadWriteCloser { return serve(t, "") }

func serve(t testing.TB, cacheDir string) io.ReadWriteCloser {
	client, server := net.Pipe()
	var served sync.WaitGroup
	served.Go(func() { _ = lsp.Serve(context.Background(), server, lsp.Options{Version: "test", CacheDir: cacheDir}) })
	t.Cleanup(func() {
		_ = client.Close()
		served.Wait()
	})
	return client
}

func (e *Editor) initializeParams() map[string]any {
	type object = map[string]any
	capabilities := object{}
	if !e.config.Plain {
		refresh := object{"refreshSupport": true}
		markdown, anyKind, legend := []string{"markdown"}, object{"valueSet": []int{1}}, mapper.Legend()
		capabilities = object{
			"experimental": object{"nfaResult": true, "nfaInput": e.config.Typed != nil, "nfaAnswers": true, "nfaPicture": e.config.Pictures, "nfaComparison": e.config.Pictures},
			"window":       object{"workDoneProgress": true, "showDocument": object{"support": true}},
			"workspace":    object{"configuration": true, "applyEdit": true, "codeLens": refresh, "inlayHint": refresh},
			"textDocument": object{
				"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{""}}}},
				"completion":         object{"completionItem": object{"snippetSupport": true, "documentationFormat": markdown}, "completionItemKind": anyKind},
				"documentSymbol":     object{"hierarchicalDocumentSymbolSupport": true, "symbolKind": anyKind},
				"hover":              object{"contentFormat": markdown},
				"publishDiagnostics": object{"relatedInformation": true, "versionSupport": true},
				"rename":             object{"prepareSupport": true},
				"semanticTokens":     object{"tokenTypes": legend.TokenTypes, "tokenModifiers": legend.TokenModifiers},
				"signatureHelp":      object{"signatureInformation": object{"documentationFormat": markdown, "parameterInformation": object{"labelOffsetSupport": true}}},
			},
		}
	}
	maps.Copy(capabilities, e.config.Capabilities)
	if e.config.UTF8 {
		capabilities["general"] = object{"positionEncodings": []string{"utf-8", "utf-16"}}
	}
	params := object{"capabilities": capabilities, "initializationOptions": e.config.Settings}
	if !e.config.NoFolder {
		params["workspaceFolders"] = []object{{"uri": uri.File(e.Dir), "name": "test"}}
	}
	return params
}

func (e *Editor) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	event := Event{strings.Clone(request.Method()), slices.Clone([]byte(request.Params()))}
	if request.IsCall() {
		jsonrpc2.Async(ctx) // A pipe has no buffer, so the reader must not wait to write.
	}
	switch event.Method {
	case protocol.MethodWorkspaceConfiguration:
		result = editor.JSON([]any{e.config.Section})
	case editor.InputMethod:
		result = editor.JSON(e.config.Typed[len(e.Events(editor.InputMethod))])
	case protocol.MethodWindowShowDocument:
		result = &protocol.ShowDocumentResult{Success: true}
	case protocol.MethodWindowShowMessageRequest:
		if e.config.NoDialogs {
			return nil, jsonrpc2.ErrMethodNotFound
		}
		actions := decode[protocol.ShowMessageRequestParams](e, event.Params).Actions
		if i := slices.IndexFunc(actions, func(a protocol.MessageActionItem) bool { return strings.Contains(a.Title, e.config.Choice) }); i >= 0 && e.config.Choice != "" {
			result = &actions[i]
		}
	case protocol.MethodWorkspaceApplyEdit:
		e.Apply(&decode[*protocol.ApplyWorkspaceEditParams](e, event.Params).Edit)
		result = &protocol.ApplyWorkspaceEditResult{Applied: true}
	}
	e.mu.Lock()
	e.events = append(e.events, event)
	close(e.arrived)
	e.arrived = make(chan struct{})
	e.mu.Unlock()
	return result, nil
}

func decode[T any](e *Editor, data []byte) (value T) {
	if err := protocol.Unmarshal(data, &value); err != nil {
		e.t.Errorf("decoding %s: %v", data, err)
	}
	return value
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Errorf("%s: %v", method, err)
	}
}

// Try sends a request that may fail.
func Try[T any](e *Editor, method string, params any) (result T, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	e.calls.Add(1)
	_, err = e.conn.Call(ctx, method, params, &result)
	return result, err
}

// Call sends a request.
func Call[T any](e *Editor, method string, params any) T {
	e.t.Helper()
	result, err := Try[T](e, method, params)
	if err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// Events returns what the server has sent so far with one method.
func (e *Editor) Events(method string) (events []Event) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, event := range e.events {
		if event.Method == method {
			events = append(events, event)
		}
	}
	return events
}

// Forget drops the events so far.
func (e *Editor) Forget() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.events = nil
}

// ExpectPanics keeps a panic that the server recovered from failing the test.
func (e *Editor) ExpectPanics() { e.panics = true }

// Await tries a condition now and after each event, until it holds.
func (e *Editor) Await(what string, holds func() bool) {
	e.t.Helper()
	deadline := time.After(Patience)
	for {
		e.mu.Lock()
		arrived, events := e.arrived, e.events
		e.mu.Unlock()
		if holds() {
			return
		}
		select {
		case <-arrived:
			continue
		case <-deadline:
		case <-e.conn.Done():
		}
		var last strings.Builder
		for _, event := range events[max(0, len(events)-25):] {
			fmt.Fprintf(&last, "\n%s %.600s", event.Method, string(event.Params))
		}
		e.t.Fatalf("waited in vain for %s; the last events:%s", what, &last)
	}
}

// AwaitEvent waits until some event has the method, and the text in its params.
func (e *Editor) AwaitEvent(method, text string) (event Event) {
	e.t.Helper()
	quoted, _ := json.Marshal(text)
	e.Await(method+" with "+text, func() bool {
		return slices.ContainsFunc(e.Events(method), func(candidate Event) bool {
			event = candidate
			return strings.Contains(string(event.Params), text) || strings.Contains(string(event.Params), string(quoted[1:len(quoted)-1]))
		})
	})
	return event
}

// AwaitMessage waits until the user has been shown a message that holds the text, and returns it.
func (e *Editor) AwaitMessage(text string) string {
	e.t.Helper()
	return decode[protocol.ShowMessageParams](e, e.AwaitEvent(protocol.MethodWindowShowMessage, editor.Prose(text)).Params).Message
}

// Path returns the path of a file. An absolute name stays as it is.
func (e *Editor) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.Dir, filepath.FromSlash(name))
}

// URI returns the URI of a file.
func (e *Editor) URI(name string) uri.URI { return mapper.URI(e.Path(name)) }

// WriteFile writes to disk as another program would.
func (e *Editor) WriteFile(name, text string) {
	e.t.Helper()
	path := e.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		e.t.Fatal(err)
	}
	if err := source.Write(path, text); err != nil {
		e.t.Fatal(err)
	}
}

// CallAndCancel sends a request, and cancels it if it has no answer after a
// while. It returns when the server has answered, with that answer's error.
func (e *Editor) CallAndCancel(method string, params any, after time.Duration) error {
	answered := make(chan error, 1)
	go func() {
		_, err := Try[protocol.LSPAny](e, method, params)
		answered <- err
	}()
	for {
		select {
		case err := <-answered:
			return err
		case <-time.After(after):
			e.Notify(protocol.MethodCancelRequest, &protocol.CancelParams{ID: protocol.Integer(e.calls.Load())})
		}
	}
}
