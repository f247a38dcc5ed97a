package editor

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"
)

// Capabilities holds the capabilities of a client that features check. Features ignore all others and
// answer in full, and [Editor.Adapt] removes what the client did not declare. The fields with a JSON
// name come from the client's experimental capabilities.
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
	// These are kept as the client sent them, for [Editor.Adapt].
	text    protocol.TextDocumentClientCapabilities
	symbols protocol.WorkspaceSymbolClientCapabilities
}

func read(client protocol.ClientCapabilities) (can Capabilities) {
	_ = json.Unmarshal(client.Experimental, &can) // Capabilities meant for other servers may have any shape.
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

// value returns what a pointer points to, or the zero value for nil.
func value[T any](optional *T) (v T) {
	if optional != nil {
		v = *optional
	}
	return v
}
