package editor

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"
)

// Capabilities is what features need to know of what a client can do. For the
// rest they answer in full, and [Editor.Adapt] takes out what it did not declare.
type Capabilities struct {
	Results        bool `json:"nfaResult"`
	Pictures       bool `json:"nfaPicture"`
	Comparisons    bool `json:"nfaComparison"`
	Answers        bool `json:"nfaAnswers"`
	Replies        bool `json:"nfaReply"`
	Input          bool `json:"nfaInput"`
	Snippets       bool `json:"-"`
	Configuration  bool `json:"-"`
	RefreshLenses  bool `json:"-"`
	RefreshHints   bool `json:"-"`
	PrepareRename  bool `json:"-"`
	ActionLiterals bool `json:"-"`
	ApplyEdits     bool `json:"-"`

	utf8, progress, showDocument bool
	// The client's own words, for the answers to requests.
	text    protocol.TextDocumentClientCapabilities
	symbols protocol.WorkspaceSymbolClientCapabilities
}

func read(client protocol.ClientCapabilities) (can Capabilities) {
	_ = json.Unmarshal(client.Experimental, &can) // Others' experiments may have any shape.
	window, workspace := value(client.Window), value(client.Workspace)
	can.text, can.symbols = value(client.TextDocument), value(workspace.Symbol)
	can.Snippets = value(value(value(can.text.Completion).CompletionItem).SnippetSupport)
	can.Configuration = value(workspace.Configuration)
	can.utf8 = slices.Contains(value(client.General).PositionEncodings, protocol.PositionEncodingKindUTF8)
	can.progress = value(window.WorkDoneProgress)
	can.showDocument = value(window.ShowDocument).Support
	can.RefreshLenses = value(value(workspace.CodeLens).RefreshSupport)
	can.RefreshHints = value(value(workspace.InlayHint).RefreshSupport)
	can.PrepareRename = value(value(can.text.Rename).PrepareSupport)
	can.ActionLiterals = value(can.text.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
	can.ApplyEdits = value(workspace.ApplyEdit)
	return can
}

func value[T any](optional *T) (v T) {
	if optional != nil {
		v = *optional
	}
	return v
}
