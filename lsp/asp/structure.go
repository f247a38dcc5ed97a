package asp

import (
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/source"
)

const maxWorkspaceSymbols = 500

func symbolKind(d analysis.Definition) protocol.SymbolKind {
	switch d.Statement.Kind() {
	case syntax.Const:
		return protocol.SymbolKindConstant
	case syntax.Program, syntax.Theory:
		return protocol.SymbolKindNamespace
	}
	return protocol.SymbolKindFunction
}

func symbols(r *feature.Request) (found []protocol.DocumentSymbol) {
	for _, d := range analysis.Outline(r.Syntax(r.File).Root().Children()) {
		found = append(found, protocol.DocumentSymbol{
			Name: d.Name, Kind: symbolKind(d), Range: r.Range(d.Statement.Span()), SelectionRange: r.Range(d.At),
		})
	}
	return found
}

// workspaceSymbols returns the names that hold the query, and then those that hold its letters in order.
func workspaceSymbols(r *feature.Request, query string) []protocol.SymbolInformation {
	var exact, loose []protocol.SymbolInformation
	query = strings.ToLower(query)
	for _, summary := range r.Summaries(r.Context) {
		file := summary.Syntax.File
		for _, d := range analysis.Outline(slices.Values(summary.Statements)) {
			name, list := strings.ToLower(d.Name), &loose
			if strings.Contains(name, query) {
				list = &exact
			}
			if len(*list) < maxWorkspaceSymbols && hasSubsequence(name, query) {
				symbol := protocol.SymbolInformation{Location: r.Map.Location(file.At(d.At))}
				symbol.Name, symbol.Kind, symbol.ContainerName = d.Name, symbolKind(d), new(filepath.Base(file.Path))
				*list = append(*list, symbol)
			}
		}
	}
	return slices.Concat(exact, loose)[:min(len(exact)+len(loose), maxWorkspaceSymbols)]
}

// hasSubsequence reports whether a name has some letters in their order, with any others between them.
func hasSubsequence(name, letters string) bool {
	for _, letter := range letters {
		_, rest, found := strings.Cut(name, string(letter))
		if !found {
			return false
		}
		name = rest
	}
	return true
}

// folding folds statements, program parts and groups of comments.
func folding(r *feature.Request) (ranges []protocol.FoldingRange) {
	fold := func(span source.Span, kind protocol.FoldingRangeKind) {
		if first, last := r.File.LineAt(span.Start), r.File.LineAt(span.End); last > first {
			ranges = append(ranges, protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last), Kind: kind})
		}
	}
	file := r.Syntax(r.File)
	var part source.Span
	for statement := range file.Root().Children() {
		fold(statement.Span(), "")
		if statement.Kind() == syntax.Program {
			fold(part, protocol.FoldingRangeKindRegion)
			part = statement.Span()
		} else if part.End > 0 {
			part.End = statement.Span().End
		}
	}
	fold(part, protocol.FoldingRangeKindRegion)
	var group source.Span
	for _, comment := range file.Comments {
		gap := file.Text[group.End:comment.Start]
		if group.End == 0 || strings.TrimSpace(gap) != "" || strings.Count(gap, "\n") > 1 {
			fold(group, protocol.FoldingRangeKindComment)
			group.Start = comment.Start
		}
		group.End = comment.End
	}
	fold(group, protocol.FoldingRangeKindComment)
	return ranges
}
