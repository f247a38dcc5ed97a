package editor

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A question waits for an answer that comes through a code action.
type question struct {
	choices []string
	answer  chan string // Whoever takes the question from the editor sends once.
}

// Ask shows a question and returns the choice, or "" if the user made none. In
// an editor without dialogs, such as Helix, the choices become code actions.
func (e *Editor) Ask(ctx context.Context, text string, choices ...string) (string, error) {
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: Prose(text)}
	for _, choice := range choices {
		params.Actions = append(params.Actions, protocol.MessageActionItem{Title: Prose(choice)})
	}
	var chosen protocol.MessageActionItem
	err := e.Call(ctx, protocol.MethodWindowShowMessageRequest, params, &chosen)
	if refusal, ok := errors.AsType[*jsonrpc2.Error](err); ok && refusal.Code == jsonrpc2.MethodNotFound {
		return e.askByCodeActions(ctx, text, choices)
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return Prose(choice) == chosen.Title }); i >= 0 {
		return choices[i], err
	}
	return "", err
}

// askByCodeActions waits for [Editor.Answer]. It dismisses an earlier question that still waits.
func (e *Editor) askByCodeActions(ctx context.Context, text string, choices []string) (string, error) {
	q := &question{choices, make(chan string, 1)}
	earlier := e.question.Swap(q)
	if earlier != nil {
		earlier.answer <- ""
	}
	defer e.question.CompareAndSwap(q, nil)
	e.Show(protocol.MessageTypeInfo, text+" (Choose among the code actions.)")
	select {
	case choice := <-q.answer:
		return choice, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// Choices returns the choices of the question that waits for [Editor.Answer], if any does.
func (e *Editor) Choices() []string {
	if q := e.question.Load(); q != nil {
		return q.choices
	}
	return nil
}

// Answer ends the waiting question. What is not among its choices dismisses it.
func (e *Editor) Answer(choice string) {
	q := e.question.Swap(nil)
	if q == nil {
		return
	}
	if !slices.Contains(q.choices, choice) {
		choice = ""
	}
	q.answer <- choice
}
