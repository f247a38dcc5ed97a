package lsp

import (
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
)

// questions lets the user of an editor without dialogs answer through code actions.
func questions(host *feature.Host) feature.Feature {
	const command = "nfa.answer"
	return feature.Feature{
		CodeActions: func(r *feature.Request) (actions []protocol.CodeAction) {
			for _, choice := range host.Editor.Choices() {
				actions = append(actions, feature.Action(feature.Command("Answer: "+choice, command, r.File.Path, choice)))
			}
			if actions != nil {
				actions = append(actions, feature.Action(feature.Command("Dismiss the question", command, r.File.Path)))
			}
			return actions
		},
		Commands: map[string]feature.Handler{command: func(r *feature.Request) (any, error) {
			var choice string
			err := r.Scan(&choice)
			host.Editor.Answer(choice)
			return nil, err
		}},
	}
}
