// Package feature is where language features plug into the server. A feature
// sets the functions that it has; the server asks all features and merges
// their answers.
package feature

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// A Host is what the server offers its features.
type Host struct {
	Editor   *editor.Editor     // messages, questions, edits, refreshes
	Store    *workspace.Store   // the newest snapshot
	Runs     *learn.Scheduler   // results, current samples, settings and the solver
	Work     *work.Pool         // slow work, which yields to learning
	Problems *publish.Publisher // the diagnostics of slow work
}

// A Feature is a set of optional functions, which may be called concurrently.
type Feature struct {
	// For limits the functions that take a [Request] or a file to one kind of
	// file, but not Commands and Requests. Zero is any kind.
	For workspace.Kind

	// Diagnostics runs after each change, for each open file. The fixes of its
	// problems become code actions.
	Diagnostics publish.Check

	Hover            func(*Request) (markdown string, at source.Span)
	CodeLenses       func(*Request) []protocol.CodeLens
	CodeActions      func(*Request) []protocol.CodeAction
	InlayHints       func(*Request) []protocol.InlayHint
	Completion       func(*Request) []protocol.CompletionItem
	Definition       func(*Request) []source.Location
	References       func(*Request) []source.Location
	Highlights       func(*Request) []protocol.DocumentHighlight
	Symbols          func(*Request) []protocol.DocumentSymbol
	WorkspaceSymbols func(r *Request, query string) []protocol.SymbolInformation
	Tokens           func(*Request) []mapper.Token
	Folding          func(*Request) []protocol.FoldingRange
	Links            func(*Request) []protocol.DocumentLink
	Format           func(*Request) []source.Edit

	// For the next three, only the answer of the first feature that has one is used.
	SignatureHelp func(*Request) *protocol.SignatureHelp
	PrepareRename func(*Request) (source.Span, error)
	Rename        func(r *Request, name string) (mapper.Changes, error)

	// CompletionTriggers are the characters after which the editor asks for completions.
	CompletionTriggers []string

	// Commands are by name. Their first argument, a URI, gives the request's file.
	Commands map[string]Handler
	// Requests are methods beyond LSP, by name. The params' uri and position
	// give the request's file and span.
	Requests map[string]Handler

	// Saved is called for a file that was saved in or outside the editor, once its runs are queued.
	// Learned is called for each run that has ended and is not out of date. Both must leave anything slow
	// to [Host.Work].
	Saved   func(*workspace.Snapshot, *source.File)
	Learned func(*workspace.Snapshot, *learn.Result)
	// Opened is called for any file that the editor has opened, and must be quick.
	Opened func(path string)
	// Closed is called for any file that the editor has closed. For a sample, the call comes only once it
	// has no result any more.
	Closed func(path string)
}

// A Handler returns a value for encoding/json, or an error for the user.
type Handler func(*Request) (any, error)

// ErrOtherFeature is what a handler returns for a file that a later feature with the same command serves.
var ErrOtherFeature = errors.New("this command does not apply to this file")

// A Request is one request of the editor, with the snapshot from the time when it arrived.
type Request struct {
	*workspace.Snapshot
	// Context ends when the editor cancels the request, or has its answer. A
	// function that sees it end may return anything, as the answer is then dropped.
	Context context.Context
	Map     mapper.Mapper
	// File is nil only for workspace symbols.
	File *source.File
	// Span is the range asked about, empty for a cursor, or else the whole file.
	Span source.Span
	// Declarations says that references include those that define the name.
	Declarations bool
	// Params are those of one of [Feature.Requests].
	Params protocol.LSPAny

	// Arguments are those of a command, after the URI.
	Arguments []protocol.LSPAny
}

// Range returns the range of a span in the request's file.
func (r *Request) Range(span source.Span) protocol.Range { return r.Map.Range(r.File.At(span)) }

// Scan decodes the arguments of a command. Targets past the last argument keep their values.
func (r *Request) Scan(targets ...any) error {
	for i, target := range targets[:min(len(targets), len(r.Arguments))] {
		if err := json.Unmarshal(r.Arguments[i], target); err != nil {
			return fmt.Errorf("%w: argument %d: %w", jsonrpc2.ErrInvalidParams, i+2, err)
		}
	}
	return nil
}

// Command returns a call of a command on a file, for a lens or an action.
func Command(title, name, path string, arguments ...any) protocol.Command {
	command := protocol.Command{Title: title, Command: name}
	for _, argument := range append([]any{mapper.URI(path)}, arguments...) {
		command.Arguments = append(command.Arguments, editor.JSON(argument))
	}
	return command
}

// Action returns a code action that runs a command. It has no kind, since
// editors hide the kind "source" from their usual menu.
func Action(command protocol.Command) protocol.CodeAction {
	return protocol.CodeAction{Title: command.Title, Command: command}
}
