package samples

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxSections is how many sections an outline lists. Editors fold no more than some thousands either.
const maxSections = 2000

func tokens(r *feature.Request) []mapper.Token {
	document := r.Sample(r.File)
	entries := document.Within(r.Span)
	found := make([]mapper.Token, 0, 2*len(entries))
	types := map[sample.Label]mapper.TokenType{sample.Positive: mapper.String, sample.Negative: mapper.Regexp, sample.Query: mapper.Variable}
	for _, entry := range entries {
		found = append(found, mapper.Token{Span: entry.MarkSpan, Type: mapper.Operator}, mapper.Token{Span: entry.WordSpan, Type: types[entry.Label]})
	}
	for _, directive := range document.Directives {
		value := mapper.Token{Span: directive.ValueSpan, Type: mapper.EnumMember}
		if directive.Name == "states" || directive.Name == "errors" {
			value.Type = mapper.Number
		}
		found = append(found, mapper.Token{Span: directive.NameSpan, Type: mapper.Keyword}, value)
	}
	for _, comment := range document.Comments {
		found = append(found, mapper.Token{Span: comment, Type: mapper.Comment})
	}
	return found
}

func sections(r *feature.Request) []sample.Section {
	var found []sample.Section
	for section := range r.Sample(r.File).Sections() {
		found = append(found, section)
		if len(found) == maxSections {
			break
		}
	}
	return found
}

func outline(r *feature.Request) (symbols []protocol.DocumentSymbol) {
	symbol := func(name, detail string, kind protocol.SymbolKind, span source.Span) protocol.DocumentSymbol {
		s := protocol.DocumentSymbol{Name: cmp.Or(name, detail), Kind: kind, Range: r.Range(span)}
		s.SelectionRange = r.Range(source.Span{Start: span.Start, End: min(span.End, lineAt(r.File, span.Start).End)})
		if name != "" {
			s.Detail = &detail
		}
		return s
	}
	for _, directive := range r.Sample(r.File).Directives {
		symbols = append(symbols, symbol("@"+directive.Name, directive.Value, protocol.SymbolKindProperty, directive.Span()))
	}
	for _, section := range sections(r) {
		parent := symbol(section.Title, section.Count(), protocol.SymbolKindNamespace, section.Span)
		for _, group := range section.Runs() {
			parent.Children = append(parent.Children, symbol("", group.Count(), protocol.SymbolKindArray, group.Span))
		}
		symbols = append(symbols, parent)
	}
	slices.SortStableFunc(symbols, func(a, b protocol.DocumentSymbol) int { return cmp.Compare(a.Range.Start.Line, b.Range.Start.Line) })
	return symbols
}

func folding(r *feature.Request) (ranges []protocol.FoldingRange) {
	add := func(span source.Span) {
		first, last := uint32(r.File.LineAt(span.Start)), uint32(r.File.LineAt(span.End))
		// Editors keep one fold for each line.
		if first < last && (len(ranges) == 0 || ranges[len(ranges)-1].StartLine < first) {
			ranges = append(ranges, protocol.FoldingRange{StartLine: first, EndLine: last, Kind: protocol.FoldingRangeKindRegion})
		}
	}
	for _, section := range sections(r) {
		add(section.Span)
		for _, group := range section.Runs() {
			add(group.Span)
		}
	}
	return ranges
}

// format replaces only the lines from the first change to the last, so that the cursor stays where it can.
func format(r *feature.Request) []source.Edit {
	old, tidy := r.File.Text, r.Sample(r.File).Formatted()
	if old == tidy {
		return nil
	}
	head, tail := 0, 0
	for line := range strings.Lines(old) {
		if !strings.HasPrefix(tidy[head:], line) {
			break
		}
		head += len(line)
	}
	for n := r.File.Lines() - 1; n >= 0 && r.File.Line(n).Start >= head; n-- {
		line := old[r.File.Line(n).Start : len(old)-tail]
		if !strings.HasSuffix(tidy[head:len(tidy)-tail], line) {
			break
		}
		tail += len(line)
	}
	return []source.Edit{{Span: source.Span{Start: head, End: len(old) - tail}, Text: tidy[head : len(tidy)-tail]}}
}
