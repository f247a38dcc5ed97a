package editor

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/lsp/mapper"
)

// Adapt returns the answer to a request about a document in the forms that the
// client has declared. It may change the answer in place. It does not change
// what the answer's elements point to, which may be cached.
func (e *Editor) Adapt(document uri.URI, answer any) any {
	text := e.Can.text
	switch answer := answer.(type) {
	case *protocol.Hover:
		if markup, ok := answer.Contents.(*protocol.MarkupContent); ok {
			answer.Contents = inFormats(markup, value(text.Hover).ContentFormat)
		}
	case []protocol.CompletionItem:
		adaptCompletions(answer, value(text.Completion))
	case *protocol.SignatureHelp:
		answer.Signatures = adaptSignatures(answer.Signatures, value(value(text.SignatureHelp).SignatureInformation))
	case []protocol.CodeAction:
		e.adaptActions(answer)
	case []protocol.DocumentSymbol:
		can := value(text.DocumentSymbol)
		if !value(can.HierarchicalDocumentSymbolSupport) {
			return flatSymbols(answer, document, nil, can.SymbolKind)
		}
		return nestedSymbols(answer, can.SymbolKind)
	case []protocol.SymbolInformation:
		for i := range answer {
			answer[i].Kind = symbolKind(answer[i].Kind, e.Can.symbols.SymbolKind)
		}
	case []protocol.FoldingRange:
		if limit := value(text.FoldingRange).RangeLimit; limit != nil {
			return answer[:min(len(answer), int(*limit))]
		}
	case []protocol.DocumentLink:
		if !value(value(text.DocumentLink).TooltipSupport) {
			for i := range answer {
				answer[i].Tooltip = nil
			}
		}
	}
	return answer
}

func inFormats(markup *protocol.MarkupContent, formats []protocol.MarkupKind) *protocol.MarkupContent {
	if markup.Kind != protocol.MarkupKindMarkdown || slices.Contains(formats, protocol.MarkupKindMarkdown) {
		return markup
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: plainText(markup.Value)}
}

// documentation returns a bare string for a client without Markdown, because
// the oldest clients accept nothing else.
func documentation(doc protocol.InlayHintTooltip, formats []protocol.MarkupKind) protocol.InlayHintTooltip {
	if markup, ok := doc.(*protocol.MarkupContent); ok && !slices.Contains(formats, markup.Kind) {
		return protocol.String(inFormats(markup, nil).Value)
	}
	return doc
}

func adaptCompletions(items []protocol.CompletionItem, can protocol.CompletionClientCapabilities) {
	// A client that lists its kinds must cope with any other. One that does not knows only those up to Reference.
	allKinds := value(can.CompletionItemKind).ValueSet != nil
	formats := value(can.CompletionItem).DocumentationFormat
	for i := range items {
		item := &items[i]
		item.Documentation = documentation(item.Documentation, formats)
		switch {
		case allKinds || item.Kind <= protocol.CompletionItemKindReference:
		case item.Kind == protocol.CompletionItemKindFolder:
			item.Kind = protocol.CompletionItemKindFile
		default:
			item.Kind = protocol.CompletionItemKindValue
		}
	}
}

func adaptSignatures(signatures []protocol.SignatureInformation, can protocol.ClientSignatureInformationOptions) []protocol.SignatureInformation {
	offsets := value(value(can.ParameterInformation).LabelOffsetSupport)
	signatures = slices.Clone(signatures)
	for i := range signatures {
		signature := &signatures[i]
		signature.Documentation = documentation(signature.Documentation, can.DocumentationFormat)
		signature.Parameters = slices.Clone(signature.Parameters)
		for j := range signature.Parameters {
			parameter := &signature.Parameters[j]
			parameter.Documentation = documentation(parameter.Documentation, can.DocumentationFormat)
			if span, ok := parameter.Label.(protocol.ParameterInformationLabelTuple); ok && !offsets {
				parameter.Label = protocol.String(signature.Label[span[0]:span[1]]) // Names in a signature are ASCII.
			}
		}
	}
	return signatures
}

func (e *Editor) adaptActions(actions []protocol.CodeAction) {
	preferred := value(value(e.Can.text.CodeAction).IsPreferredSupport)
	for i := range actions {
		actions[i].Title = Prose(actions[i].Title)
		actions[i].Diagnostics = e.adaptDiagnostics(actions[i].Diagnostics)
		if !preferred {
			actions[i].IsPreferred = nil
		}
	}
}

// symbolKind replaces a kind past Array, which a client that lists no kinds does not know.
func symbolKind(kind protocol.SymbolKind, can *protocol.ClientSymbolKindOptions) protocol.SymbolKind {
	if value(can).ValueSet == nil && kind > protocol.SymbolKindArray {
		return protocol.SymbolKindVariable
	}
	return kind
}

func nestedSymbols(symbols []protocol.DocumentSymbol, kinds *protocol.ClientSymbolKindOptions) []protocol.DocumentSymbol {
	symbols = slices.Clone(symbols)
	for i, symbol := range symbols {
		symbols[i].Kind, symbols[i].Children = symbolKind(symbol.Kind, kinds), nestedSymbols(symbol.Children, kinds)
	}
	return symbols
}

func flatSymbols(symbols []protocol.DocumentSymbol, document uri.URI, container *string, kinds *protocol.ClientSymbolKindOptions) (flat []protocol.SymbolInformation) {
	for _, symbol := range symbols {
		flat = append(flat, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKind(symbol.Kind, kinds), ContainerName: container},
			Location:              protocol.Location{URI: document, Range: symbol.Range},
		})
		flat = append(flat, flatSymbols(symbol.Children, document, &symbol.Name, kinds)...)
	}
	return flat
}

// AdaptTokens leaves out the types and modifiers that the client did not list.
func (e *Editor) AdaptTokens(tokens []mapper.Token) []mapper.Token {
	can, legend := e.Can.text.SemanticTokens, mapper.Legend()
	knownType := make([]bool, len(legend.TokenTypes))
	for i, name := range legend.TokenTypes {
		knownType[i] = slices.Contains(can.TokenTypes, name)
	}
	var knownModifiers mapper.Modifiers
	for bit, name := range legend.TokenModifiers {
		if slices.Contains(can.TokenModifiers, name) {
			knownModifiers |= 1 << bit
		}
	}
	for i := range tokens {
		tokens[i].Modifiers &= knownModifiers
	}
	return slices.DeleteFunc(tokens, func(token mapper.Token) bool { return !knownType[token.Type] })
}

// Publish sends the diagnostics of a file.
func (e *Editor) Publish(params protocol.PublishDiagnosticsParams) {
	if !value(value(e.Can.text.PublishDiagnostics).VersionSupport) {
		params.Version = protocol.Optional[int32]{}
	}
	params.Diagnostics = e.adaptDiagnostics(params.Diagnostics)
	e.Notify(protocol.MethodTextDocumentPublishDiagnostics, &params)
}

// adaptDiagnostics makes their messages prose. For a client that would not show related places, it moves them into the message.
func (e *Editor) adaptDiagnostics(diagnostics []protocol.Diagnostic) []protocol.Diagnostic {
	diagnostics = slices.Clone(diagnostics)
	for i := range diagnostics {
		d := &diagnostics[i]
		d.Message, d.RelatedInformation = protocol.String(Prose(fmt.Sprint(d.Message))), slices.Clone(d.RelatedInformation)
		for j, related := range d.RelatedInformation {
			d.RelatedInformation[j].Message = Prose(related.Message)
		}
	}
	if value(value(e.Can.text.PublishDiagnostics).RelatedInformation) {
		return diagnostics
	}
	for i, diagnostic := range diagnostics {
		lines := []string{fmt.Sprint(diagnostic.Message)}
		for _, related := range diagnostic.RelatedInformation {
			name := filepath.Base(mapper.Path(related.Location.URI))
			lines = append(lines, fmt.Sprintf("%s:%d: %s", name, related.Location.Range.Start.Line+1, related.Message))
		}
		diagnostics[i].Message, diagnostics[i].RelatedInformation = protocol.String(strings.Join(lines, "\n")), nil
	}
	return diagnostics
}
