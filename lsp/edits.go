package lsp

import (
	"errors"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
)

// applyEditCommand carries the edit of a code action, for a client whose actions can only be commands.
const applyEditCommand = "nfa.applyEdit"

// asCommands turns code actions into commands. Those with an edit are left out
// if the client would not take the edit either.
func (q query) asCommands(actions []protocol.CodeAction) (commands []protocol.Command) {
	version, _ := q.Version(q.File.Path)
	for _, action := range actions {
		switch {
		case action.Edit == nil:
			action.Command.Title = action.Title
			commands = append(commands, action.Command)
		case q.editor.Can.ApplyEdits:
			commands = append(commands, feature.Command(action.Title, applyEditCommand, q.File.Path, version, action.Title, action.Edit.Changes))
		}
	}
	return commands
}

// edits serves the commands that asCommands makes.
func edits(host *feature.Host) feature.Feature {
	if host.Editor.Can.ActionLiterals || !host.Editor.Can.ApplyEdits {
		return feature.Feature{}
	}
	apply := func(r *feature.Request) (any, error) {
		var version int32
		var label string
		var edit protocol.WorkspaceEdit
		if err := r.Scan(&version, &label, &edit.Changes); err != nil {
			return nil, err
		}
		if now, _ := r.Version(r.File.Path); now != version {
			return nil, errors.New("the file has changed since this action was offered. Ask for the actions again")
		}
		return nil, host.Editor.ApplyEdit(r.Context, label, edit)
	}
	return feature.Feature{Commands: map[string]feature.Handler{applyEditCommand: apply}}
}
