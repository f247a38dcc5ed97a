package asp

import (
	"iter"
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

// A placeList gathers up to maxMentions places, each once.
type placeList struct {
	places []source.Location
	seen   map[source.Location]bool
}

func (l *placeList) isFull() bool { return len(l.places) >= maxMentions }

func (l *placeList) add(references iter.Seq[analysis.Reference], wanted func(analysis.Reference) bool) {
	if l.seen == nil {
		l.seen = map[source.Location]bool{}
	}
	for reference := range references {
		if l.isFull() {
			return
		}
		if wanted(reference) && !l.seen[reference.Location] {
			l.seen[reference.Location] = true
			l.places = append(l.places, reference.Location)
		}
	}
}

func (l *language) definition(r *feature.Request) []source.Location {
	programs := l.programs(r.Snapshot, r.File)
	if include, ok := includeAt(r, programs[0]); ok && include.File != nil {
		return []source.Location{include.File.At(source.Span{})}
	}
	symbol, ok := symbolAt(r, programs[0])
	if !ok {
		return nil
	}
	var found placeList
	defines := func(reference analysis.Reference) bool { return reference.Defines }
	for _, a := range programs {
		found.add(a.References(symbol), defines)
		found.add(slices.Values(a.DefinedInRelatives(symbol)), defines)
	}
	return found.places
}

// maxColoured is how many bytes of a large file are coloured for one request, and
// highlighted on each side of the cursor. That is far more than a screen shows.
const maxColoured = 1 << 20

func (l *language) highlights(r *feature.Request) (found []protocol.DocumentHighlight) {
	a := l.mainProgram(r)
	symbol, ok := symbolAt(r, a)
	if !ok {
		return nil
	}
	for reference := range a.References(symbol) {
		if r.Context.Err() != nil {
			return nil
		}
		kind := protocol.DocumentHighlightKindRead
		if reference.Defines {
			kind = protocol.DocumentHighlightKindWrite
		}
		if reference.File == r.File && max(reference.Start-r.Span.Start, r.Span.Start-reference.Start) <= maxColoured {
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
