package asp

import (
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

func symbolAt(r *feature.Request, a *analysis.Analysis) (analysis.Symbol, bool) {
	return a.SymbolAt(a.File(r.File), r.Span.Start)
}

// places returns each place once that some of the wanted references have.
func places(references []analysis.Reference, wanted func(analysis.Reference) bool) (found []source.Location) {
	seen := map[source.Location]bool{}
	for _, reference := range references {
		if wanted(reference) && !seen[reference.Location] {
			seen[reference.Location] = true
			found = append(found, reference.Location)
		}
	}
	return found
}

func (l *language) definition(r *feature.Request) []source.Location {
	wholes := l.programs(r.Snapshot, r.File)
	if include, ok := includeAt(r, wholes[0]); ok && include.File != nil {
		return []source.Location{include.File.At(source.Span{})}
	}
	symbol, ok := symbolAt(r, wholes[0])
	if !ok {
		return nil
	}
	var found []analysis.Reference
	for _, a := range wholes {
		found = slices.Concat(found, a.References(symbol), a.DefinedInRelatives(symbol))
	}
	found = slices.DeleteFunc(found, func(reference analysis.Reference) bool { return !reference.Defines })
	return places(found[:min(len(found), maxMentions)], func(analysis.Reference) bool { return true })
}

func (l *language) highlights(r *feature.Request) (found []protocol.DocumentHighlight) {
	a := l.mainProgram(r)
	symbol, ok := symbolAt(r, a)
	if !ok {
		return nil
	}
	for _, reference := range a.References(symbol) {
		kind := protocol.DocumentHighlightKindRead
		if reference.Defines {
			kind = protocol.DocumentHighlightKindWrite
		}
		if reference.File == r.File {
			found = append(found, protocol.DocumentHighlight{Range: r.Range(reference.Span), Kind: kind})
		}
	}
	return found
}

func includeAt(r *feature.Request, a *analysis.Analysis) (program.Include, bool) {
	for _, include := range a.Includes {
		if include.Location.File == r.File && include.Contains(r.Span.Start) {
			return include, true
		}
	}
	return program.Include{}, false
}

func (l *language) links(r *feature.Request) (found []protocol.DocumentLink) {
	for _, include := range l.mainProgram(r).Includes {
		if include.Location.File == r.File && include.File != nil {
			name := source.Span{Start: include.Start + 1, End: include.End - 1}
			found = append(found, protocol.DocumentLink{Range: r.Range(name), Target: new(mapper.URI(include.Path))})
		}
	}
	return found
}
