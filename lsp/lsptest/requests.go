package lsptest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/source"
)

// Hover returns the Markdown at a place (see [Editor.At]), or "".
func (e *Editor) Hover(name, place string) string {
	e.t.Helper()
	hover := Call[*protocol.Hover](e, protocol.MethodTextDocumentHover, &protocol.HoverParams{TextDocumentPositionParams: e.At(name, place)})
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

// Lenses returns a file's code lenses.
func (e *Editor) Lenses(name string) []protocol.CodeLens {
	e.t.Helper()
	return Call[[]protocol.CodeLens](e, protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: e.Document(name)})
}

// AwaitLens waits for a lens whose title or tooltip holds the text.
func (e *Editor) AwaitLens(name, text string) (lens protocol.CodeLens) {
	e.t.Helper()
	e.Await("a lens with "+text, func() bool {
		return slices.ContainsFunc(e.Lenses(name), func(candidate protocol.CodeLens) bool {
			lens = candidate
			tooltip := cmp.Or(lens.Command.Tooltip, &lens.Command.Title)
			return strings.Contains(lens.Command.Title, text) || strings.Contains(*tooltip, text)
		})
	})
	return lens
}

// Hints returns all inlay hints of a file.
func (e *Editor) Hints(name string) []protocol.InlayHint {
	e.t.Helper()
	file := e.buffer(name).File
	params := &protocol.InlayHintParams{TextDocument: e.Document(name), Range: e.Map.Range(file.At(source.Span{End: len(file.Text)}))}
	return Call[[]protocol.InlayHint](e, protocol.MethodTextDocumentInlayHint, params)
}

// Actions returns the code actions at a place.
func (e *Editor) Actions(name, place string) []protocol.CodeAction {
	e.t.Helper()
	at := e.At(name, place)
	params := &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}}
	if !e.config.Plain {
		return Call[[]protocol.CodeAction](e, protocol.MethodTextDocumentCodeAction, params)
	}
	var actions []protocol.CodeAction
	for _, command := range Call[[]protocol.Command](e, protocol.MethodTextDocumentCodeAction, params) {
		actions = append(actions, feature.Action(command))
	}
	return actions
}

// Act carries out the first code action at a place whose title holds the text.
func (e *Editor) Act(name, place, title string) {
	e.t.Helper()
	var titles []string
	for _, action := range e.Actions(name, place) {
		titles = append(titles, action.Title)
		if !strings.Contains(action.Title, editor.Prose(title)) {
			continue
		}
		if action.Edit != nil {
			e.Apply(action.Edit)
		}
		if action.Command.Command != "" {
			e.Run(action.Command)
		}
		return
	}
	e.t.Fatalf("no action %q among %q", title, titles)
}

// Run runs the command of a lens or an action.
func (e *Editor) Run(command protocol.Command) {
	e.t.Helper()
	Call[protocol.LSPAny](e, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments})
}

// Execute runs a command on a file, and returns its JSON or its error.
func (e *Editor) Execute(command, name string, arguments ...any) (protocol.LSPAny, error) {
	params := &protocol.ExecuteCommandParams{Command: command, Arguments: feature.Command("", command, e.Path(name), arguments...).Arguments}
	return Try[protocol.LSPAny](e, protocol.MethodWorkspaceExecuteCommand, params)
}

// Diagnostics waits for the diagnostics of an open file's present text. Those
// of slow work, or due to an edit elsewhere, may be yet to come.
func (e *Editor) Diagnostics(name string) []protocol.Diagnostic {
	e.t.Helper()
	return e.AwaitDiagnostics(name, func([]protocol.Diagnostic) bool { return true })
}

// AwaitDiagnostics waits until the diagnostics of a file's present text meet a condition.
func (e *Editor) AwaitDiagnostics(name string, holds func([]protocol.Diagnostic) bool) (diagnostics []protocol.Diagnostic) {
	e.t.Helper()
	document := editor.JSON(e.URI(name))
	e.Await("diagnostics of "+name, func() bool {
		e.mu.Lock()
		events, version := e.events, e.buffers[e.Path(name)].version
		e.mu.Unlock()
		for _, event := range slices.Backward(events) {
			if event.Method != protocol.MethodTextDocumentPublishDiagnostics || !bytes.Contains(event.Params, document) {
				continue
			}
			if params := decode[protocol.PublishDiagnosticsParams](e, event.Params); params.URI == e.URI(name) {
				published, _ := params.Version.Get()
				diagnostics = params.Diagnostics
				return (published == version || e.config.Plain) && holds(diagnostics)
			}
		}
		return false
	})
	return diagnostics
}

// AwaitCode waits until a file has diagnostics with a code, and returns those.
func (e *Editor) AwaitCode(name, code string) []protocol.Diagnostic {
	e.t.Helper()
	return WithCode(e.AwaitDiagnostics(name, func(all []protocol.Diagnostic) bool { return len(WithCode(all, code)) > 0 }), code)
}

// AwaitNoCode waits until a file has no diagnostic with a code.
func (e *Editor) AwaitNoCode(name, code string) {
	e.t.Helper()
	e.AwaitDiagnostics(name, func(all []protocol.Diagnostic) bool { return len(WithCode(all, code)) == 0 })
}

// WithCode returns the diagnostics that have a code.
func WithCode(diagnostics []protocol.Diagnostic, code string) []protocol.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d protocol.Diagnostic) bool { return d.Code != protocol.String(code) })
}

// Message returns a diagnostic's message.
func Message(d protocol.Diagnostic) string { return fmt.Sprint(d.Message) }

// Result waits until a sample, or an encoding's current sample, has the final
// result for the texts in the editor.
func (e *Editor) Result(name string) learn.Notice {
	e.t.Helper()
	return e.AwaitResult(name, func(r learn.Notice) bool { return !r.Running && !r.Stale })
}

// AwaitResult waits until the present result meets a condition.
func (e *Editor) AwaitResult(name string, holds func(learn.Notice) bool) learn.Notice {
	e.t.Helper()
	var notice *learn.Notice
	e.Await("a result for "+name, func() bool {
		notice = nil
		data := Call[protocol.LSPAny](e, "nfa/currentResult", map[string]any{"uri": e.URI(name)})
		return json.Unmarshal(data, &notice) == nil && notice != nil && holds(*notice)
	})
	return *notice
}

// Notices returns each nfa/result for a sample so far.
func (e *Editor) Notices(name string) (notices []learn.Notice) {
	e.t.Helper()
	for _, event := range e.Events(learn.Method) {
		var notice learn.Notice
		if err := json.Unmarshal(event.Params, &notice); err != nil {
			e.t.Fatal(err)
		}
		if notice.URI == e.URI(name) {
			notices = append(notices, notice)
		}
	}
	return notices
}
