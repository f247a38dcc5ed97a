package asp

import (
	"errors"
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

// related returns the symbol at the cursor and every program that shares it:
// those of the request's file, and those of each file that mentions the symbol.
func related(r *feature.Request) (symbol analysis.Symbol, wholes []*analysis.Analysis, ok bool) {
	wholes = slices.Clone(programs(r.Snapshot, r.File, all))
	if symbol, ok = symbolAt(r, wholes[0]); !ok || symbol.IsVariable() {
		return symbol, wholes[:1], ok
	}
	seen := map[*source.File]bool{r.File: true}
	for i := 0; i < len(wholes); i++ {
		if len(wholes[i].Files) == 1 {
			continue
		}
		for _, reference := range wholes[i].References(symbol) {
			if seen[reference.File] {
				continue
			}
			seen[reference.File] = true
			for _, other := range programs(r.Snapshot, reference.File, all) {
				if !slices.ContainsFunc(wholes, func(a *analysis.Analysis) bool { return a.File(other.Files[0].File) != nil }) {
					wholes = append(wholes, other)
				}
			}
		}
	}
	return symbol, wholes, true
}

// mentions returns each place once that some programs have for a symbol, and that is wanted.
func mentions(wholes []*analysis.Analysis, symbol analysis.Symbol, wanted func(analysis.Reference) bool) []source.Location {
	var places []source.Location
	seen := map[source.Location]bool{}
	for _, a := range wholes {
		for _, reference := range a.References(symbol) {
			if wanted(reference) && !seen[reference.Location] {
				seen[reference.Location] = true
				places = append(places, reference.Location)
			}
		}
	}
	return places
}

func definition(r *feature.Request) []source.Location {
	wholes := programs(r.Snapshot, r.File, nearest)
	if include, ok := includeAt(r, wholes[0]); ok && include.File != nil {
		return []source.Location{include.File.At(source.Span{})}
	}
	symbol, ok := symbolAt(r, wholes[0])
	if !ok {
		return nil
	}
	return mentions(wholes, symbol, func(reference analysis.Reference) bool { return reference.Defines })
}

func references(r *feature.Request) []source.Location {
	symbol, wholes, ok := related(r)
	if !ok {
		return nil
	}
	return mentions(wholes, symbol, func(reference analysis.Reference) bool {
		return r.Declarations || !reference.Defines || symbol.IsVariable()
	})
}

func highlights(r *feature.Request) (found []protocol.DocumentHighlight) {
	a := mainProgram(r)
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

var errNoName = errors.New("only a predicate, a constant or a variable can be renamed")

func prepareRename(r *feature.Request) (source.Span, error) {
	a := mainProgram(r)
	symbol, ok := symbolAt(r, a)
	if !ok {
		return source.Span{}, nil
	}
	return symbol.Span, a.CanRename(symbol)
}

func rename(r *feature.Request, name string) (mapper.Changes, error) {
	symbol, wholes, ok := related(r)
	if !ok {
		return nil, errNoName
	}
	changes, seen := mapper.Changes{}, map[source.Location]bool{}
	for _, a := range wholes {
		places, err := a.Rename(symbol, name)
		if err != nil {
			return nil, err
		}
		for _, place := range places {
			if !seen[place] {
				seen[place] = true
				changes[place.File] = append(changes[place.File], source.Edit{Span: place.Span, Text: name})
			}
		}
	}
	return changes, nil
}

func includeAt(r *feature.Request, a *analysis.Analysis) (program.Include, bool) {
	for _, include := range a.Includes {
		if include.Location.File == r.File && include.Contains(r.Span.Start) {
			return include, true
		}
	}
	return program.Include{}, false
}

func links(r *feature.Request) (found []protocol.DocumentLink) {
	for _, include := range mainProgram(r).Includes {
		if include.Location.File == r.File && include.File != nil {
			name := source.Span{Start: include.Start + 1, End: include.End - 1}
			found = append(found, protocol.DocumentLink{Range: r.Range(name), Target: new(mapper.URI(include.Path))})
		}
	}
	return found
}
