package editor

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"
)

// Capabilities is what we need to know of what a client can do.
type Capabilities struct {
	Results       bool `json:"nfaResult"`
	Pictures      bool `json:"nfaPicture"`
	Comparisons   bool `json:"nfaComparison"`
	Answers       bool `json:"nfaAnswers"`
	Snippets      bool `json:"-"`
	Configuration bool `json:"-"`
	RefreshLenses bool `json:"-"`
	RefreshHints  bool `json:"-"`

	utf8, progress, showDocument bool
}

func read(client protocol.ClientCapabilities) (can Capabilities) {
	_ = json.Unmarshal(client.Experimental, &can) // Others' experiments may have any shape.
	window, workspace := value(client.Window), value(client.Workspace)
	can.Snippets = value(value(value(value(client.TextDocument).Completion).CompletionItem).SnippetSupport)
	can.Configuration = value(workspace.Configuration)
	can.utf8 = slices.Contains(value(client.General).PositionEncodings, protocol.PositionEncodingKindUTF8)
	can.progress = value(window.WorkDoneProgress)
	can.showDocument = value(window.ShowDocument).Support
	can.RefreshLenses = value(value(workspace.CodeLens).RefreshSupport)
	can.RefreshHints = value(value(workspace.InlayHint).RefreshSupport)
	return can
}

func value[T any](optional *T) (v T) {
	if optional != nil {
		v = *optional
	}
	return v
}
