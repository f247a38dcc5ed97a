package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/results"
	"nfa-lsp/lsp/setup"
	"nfa-lsp/lsp/workspace"
)

// requestParams has what we read from the params of any request.
type requestParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	URI          uri.URI                         `json:"uri"`
	Position     *protocol.Position              `json:"position"`
	Range        *protocol.Range                 `json:"range"`
	NewName      string                          `json:"newName"`
	Query        string                          `json:"query"`
	Command      string                          `json:"command"`
	Arguments    []protocol.LSPAny               `json:"arguments"`
	Files        []protocol.FileRename           `json:"files"`
	Context      struct {
		IncludeDeclaration bool     `json:"includeDeclaration"`
		Only               []string `json:"only"`
	} `json:"context"`
}

// workspaceRequests are about no one document.
var workspaceRequests = []string{protocol.MethodWorkspaceSymbol, protocol.MethodWorkspaceExecuteCommand, protocol.MethodWorkspaceWillRenameFiles}

// answer routes a request, which runs beside later messages.
func (s *server) answer(r *feature.Request, method string, params []byte) (any, error) {
	ask := documentRequests[method]
	handler := s.handler(func(f feature.Feature) feature.Handler { return f.Requests[method] })
	if ask == nil && handler == nil && !slices.Contains(workspaceRequests, method) {
		return nil, fmt.Errorf("%w: %s", jsonrpc2.ErrMethodNotFound, method)
	}
	var p *requestParams
	if err := decodeAndCall(params, func(decoded *requestParams) { p = decoded }); err != nil {
		return nil, err
	}
	r.Params, r.Declarations = params, p.Context.IncludeDeclaration
	switch method {
	case protocol.MethodWorkspaceSymbol:
		symbols := s.workspaceSymbols(r, p.Query)
		return unlessCancelled(r, s.Editor.Adapt("", symbols), nil)
	case protocol.MethodWorkspaceExecuteCommand:
		return s.execute(r, p)
	case protocol.MethodWorkspaceWillRenameFiles:
		return unlessCancelled(r, willRename(r, p.Files), nil)
	}
	if err := setFileAndSpan(r, p); err != nil {
		return nil, err
	}
	s.awaitResult(r, method)
	if err := r.Context.Err(); err != nil {
		return nil, err
	}
	if handler != nil {
		result, err := call(handler, r)
		return unlessCancelled(r, result, err)
	}
	// Code actions take this lock when they get the diagnostics, and a rename may wait for the user.
	if method != protocol.MethodTextDocumentCodeAction && method != protocol.MethodTextDocumentRename {
		release, changed := r.LockIfLarge(r.Context, r.File.Path)
		defer release()
		if changed {
			return unlessCancelled(r, nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the file has changed"))
		}
	}
	result, err := ask(query{r, p, s.featuresFor(r.Kind(r.File.Path)), s.Problems, s.Editor})
	return unlessCancelled(r, s.Editor.Adapt(mapper.URI(r.File.Path), result), err)
}

// unlessCancelled drops the answer to a request that was cancelled. A feature
// may stop early then, and half a rename must not pass for a whole one.
func unlessCancelled(r *feature.Request, result any, err error) (any, error) {
	if r.Context.Err() != nil {
		return nil, context.Canceled
	}
	return result, err
}

// maxResultWait is how long a lens or a hint waits for a run, if the editor will not ask again.
const maxResultWait = 500 * time.Millisecond

// awaitResult delays a request briefly if it would otherwise be answered just before a result arrives.
func (s *server) awaitResult(r *feature.Request, method string) {
	switch can := s.Editor.Can; {
	case method == protocol.MethodTextDocumentCodeLens && !can.RefreshLenses, method == protocol.MethodTextDocumentInlayHint && !can.RefreshHints:
		ctx, cancel := context.WithTimeout(r.Context, maxResultWait)
		defer cancel()
		s.Runs.Await(ctx, r.Snapshot, r.File.Path)
	case r.Kind(r.File.Path) == workspace.Samples && s.Runs.Result(r.Snapshot, r.File.Path) == nil:
		s.Runs.Flush(r.Context) // It may have been opened just now.
	}
}

// setFileAndSpan gives a request its file and span.
func setFileAndSpan(r *feature.Request, p *requestParams) (err error) {
	document := cmp.Or(p.TextDocument.URI, p.URI)
	if document == "" {
		return fmt.Errorf("%w: the URI of a document is missing", jsonrpc2.ErrInvalidParams)
	}
	r.File, err = r.Read(mapper.Path(document))
	if err != nil {
		return err
	}
	switch {
	case p.Position != nil:
		r.Span = r.Map.Span(r.File, protocol.Range{Start: *p.Position, End: *p.Position})
	case p.Range != nil:
		r.Span = r.Map.Span(r.File, *p.Range)
	default:
		r.Span.End = len(r.File.Text)
	}
	return nil
}

// handler returns one that tries the features' handlers in turn, or nil if no feature has one.
func (s *server) handler(pick func(feature.Feature) feature.Handler) feature.Handler {
	var handlers []feature.Handler
	for _, f := range s.features {
		if handler := pick(f); handler != nil {
			handlers = append(handlers, handler)
		}
	}
	if handlers == nil {
		return nil
	}
	return func(r *feature.Request) (result any, err error) {
		for _, handler := range handlers {
			result, err = handler(r)
			if !errors.Is(err, feature.ErrOtherFeature) {
				break
			}
		}
		return result, err
	}
}

func call(handler feature.Handler, r *feature.Request) (any, error) {
	result, err := handler(r)
	return editor.JSON(result), err
}

func (s *server) execute(r *feature.Request, p *requestParams) (any, error) {
	handler := s.handler(func(f feature.Feature) feature.Handler { return f.Commands[p.Command] })
	switch {
	case handler == nil:
		return nil, fmt.Errorf("%w: there is no command %q", jsonrpc2.ErrInvalidParams, p.Command)
	case p.Command == setup.Install: // It is about no file.
		return call(handler, r)
	case len(p.Arguments) > 0:
		if err := decodeAndCall(p.Arguments[0], func(document *uri.URI) { p.URI = *document }); err != nil {
			return nil, err
		}
		r.Arguments = p.Arguments[1:]
	case p.Command == results.Cancel:
		s.Runs.CancelAll()
		return nil, nil
	}
	if err := setFileAndSpan(r, p); err != nil {
		return nil, err
	}
	return call(handler, r)
}

func (s *server) workspaceSymbols(r *feature.Request, name string) (symbols []protocol.SymbolInformation) {
	for _, f := range s.features {
		if f.WorkspaceSymbols != nil {
			symbols = append(symbols, f.WorkspaceSymbols(r, name)...)
		}
	}
	return symbols
}
