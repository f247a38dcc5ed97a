package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/source"
)

// A query is a request about one file, with the features that serve it.
type query struct {
	*feature.Request
	params   *requestParams
	features []feature.Feature
	problems *publish.Publisher
	editor   *editor.Editor
}

var documentRequests = map[string]func(query) (any, error){
	protocol.MethodTextDocumentCodeAction:          query.codeActions,
	protocol.MethodTextDocumentCodeLens:            query.lenses,
	protocol.MethodTextDocumentCompletion:          list(func(f feature.Feature) lister[protocol.CompletionItem] { return f.Completion }),
	protocol.MethodTextDocumentDefinition:          locations(func(f feature.Feature) lister[source.Location] { return f.Definition }),
	protocol.MethodTextDocumentDocumentHighlight:   list(func(f feature.Feature) lister[protocol.DocumentHighlight] { return f.Highlights }),
	protocol.MethodTextDocumentDocumentLink:        list(func(f feature.Feature) lister[protocol.DocumentLink] { return f.Links }),
	protocol.MethodTextDocumentDocumentSymbol:      list(func(f feature.Feature) lister[protocol.DocumentSymbol] { return f.Symbols }),
	protocol.MethodTextDocumentFoldingRange:        list(func(f feature.Feature) lister[protocol.FoldingRange] { return f.Folding }),
	protocol.MethodTextDocumentFormatting:          query.format,
	protocol.MethodTextDocumentHover:               query.hover,
	protocol.MethodTextDocumentInlayHint:           list(func(f feature.Feature) lister[protocol.InlayHint] { return f.InlayHints }),
	protocol.MethodTextDocumentPrepareRename:       query.prepareRename,
	protocol.MethodTextDocumentReferences:          locations(func(f feature.Feature) lister[source.Location] { return f.References }),
	protocol.MethodTextDocumentRename:              query.rename,
	protocol.MethodTextDocumentSemanticTokensFull:  query.tokens,
	protocol.MethodTextDocumentSemanticTokensRange: query.tokens,
	protocol.MethodTextDocumentSignatureHelp:       query.signatureHelp,
}

type lister[T any] = func(*feature.Request) []T

// gather joins the answers of all features that have one function.
func gather[T any](q query, pick func(feature.Feature) lister[T]) (all []T) {
	for _, f := range q.features {
		if ask := pick(f); ask != nil {
			all = append(all, ask(q.Request)...)
		}
		if q.Context.Err() != nil {
			return nil // Nobody waits for it, so it is not worth mapping.
		}
	}
	return all
}

func list[T any](pick func(feature.Feature) lister[T]) func(query) (any, error) {
	return func(q query) (any, error) { return gather(q, pick), nil }
}

func locations(pick func(feature.Feature) lister[source.Location]) func(query) (any, error) {
	return func(q query) (any, error) {
		var mapped []protocol.Location
		for _, location := range gather(q, pick) {
			mapped = append(mapped, q.Map.Location(location))
		}
		return mapped, nil
	}
}

func (q query) hover() (any, error) {
	var parts []string
	var span source.Span
	for _, f := range q.features {
		if f.Hover == nil || q.Context.Err() != nil {
			continue
		}
		if markdown, at := f.Hover(q.Request); markdown != "" {
			parts, span = append(parts, strings.TrimSpace(markdown)), cmp.Or(span, at)
		}
	}
	if parts == nil {
		return nil, nil
	}
	contents := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(parts, "\n\n---\n\n")}
	return &protocol.Hover{Contents: contents, Range: new(q.Range(cmp.Or(span, q.Span)))}, nil
}

// codeActions offers the fixes of the problems on the lines asked about, then the features' own actions.
func (q query) codeActions() (any, error) {
	first, last := q.File.LineAt(q.Span.Start), q.File.LineAt(q.Span.End)
	lines := source.Span{Start: q.File.Line(first).Start, End: q.File.Line(last).End}
	var actions []protocol.CodeAction
	var offered []source.Fix // Two problems on a line may share a fix.
	for _, problem := range q.problems.Problems(q.Snapshot, q.File.Path) {
		if problem.Start <= lines.End && lines.Start <= problem.End && len(actions) < publish.Limit {
			problem.Fixes = slices.DeleteFunc(slices.Clone(problem.Fixes), func(fix source.Fix) bool {
				return slices.ContainsFunc(offered, func(old source.Fix) bool { return old.Title == fix.Title && slices.Equal(old.Edits, fix.Edits) })
			})
			offered, actions = append(offered, problem.Fixes...), append(actions, q.Map.QuickFixes(problem)...)
		}
	}
	actions = append(actions, gather(q, func(f feature.Feature) lister[protocol.CodeAction] { return f.CodeActions })...)
	slices.SortStableFunc(actions, func(a, b protocol.CodeAction) int {
		return cmp.Compare(rank(a), rank(b))
	})
	only := q.params.Context.Only
	actions = slices.DeleteFunc(actions, func(action protocol.CodeAction) bool {
		return len(only) > 0 && !slices.ContainsFunc(only, func(kind string) bool {
			return action.Kind != nil && strings.HasPrefix(string(*action.Kind)+".", kind+".")
		})
	})
	if !q.editor.Can.ActionLiterals {
		return q.asCommands(actions), nil
	}
	return actions, nil
}

// rank sorts the edits at the cursor, which have no command, before the commands for the whole file.
func rank(action protocol.CodeAction) int {
	if action.Command.Command == "" {
		return 0
	}
	return 1
}

func (q query) format() (any, error) {
	return q.Map.Edits(q.File, gather(q, func(f feature.Feature) lister[source.Edit] { return f.Format })), nil
}

func (q query) tokens() (any, error) {
	tokens := slices.DeleteFunc(gather(q, func(f feature.Feature) lister[mapper.Token] { return f.Tokens }), func(token mapper.Token) bool {
		return token.End <= q.Span.Start || token.Start >= q.Span.End
	})
	return &protocol.SemanticTokens{Data: q.Map.Tokens(q.File, q.editor.AdaptTokens(tokens))}, nil
}

func (q query) signatureHelp() (any, error) {
	for _, f := range q.features {
		if f.SignatureHelp == nil {
			continue
		}
		if help := f.SignatureHelp(q.Request); help != nil {
			return help, nil
		}
	}
	return nil, nil
}

func (q query) prepareRename() (any, error) {
	for _, f := range q.features {
		if f.PrepareRename == nil {
			continue
		}
		if span, err := f.PrepareRename(q.Request); err != nil || span.End > span.Start {
			return q.Range(span), err
		}
	}
	return nil, nil
}

func (q query) rename() (any, error) {
	for _, f := range q.features {
		if f.Rename == nil {
			continue
		}
		if changes, err := f.Rename(q.Request, q.params.NewName); err != nil || changes != nil {
			return q.Map.WorkspaceEdit(changes), err
		}
	}
	return nil, nil
}
