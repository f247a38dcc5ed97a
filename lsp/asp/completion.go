package asp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/lsp/feature"
)

// A completer gathers the items for one cursor, the likeliest first.
type completer struct {
	*feature.Request
	analysis *analysis.Analysis
	cursor   analysis.Cursor
	snippets bool
	replaced protocol.Range
	items    []protocol.CompletionItem
}

func (l *language) completion(r *feature.Request) []protocol.CompletionItem {
	cursor := analysis.CursorAt(r.Syntax(r.File), r.Span.Start)
	word := r.File.At(cursor.Word).Text()
	before := r.File.Text[:r.Span.Start]
	// The editor asks after each "/" and quote, which start a completion only within a path.
	afterPathSign := strings.HasSuffix(before, "/") || strings.HasSuffix(before, `"`)
	if cursor.Wanted == analysis.Nothing || afterPathSign && cursor.Wanted != analysis.AnyFileName {
		return nil
	}
	c := &completer{Request: r, analysis: l.mainProgram(r), cursor: cursor, snippets: l.Editor.Can.Snippets, replaced: r.Range(cursor.Word)}
	switch {
	case cursor.Wanted == analysis.AnyFileName:
		c.files()
	case strings.HasPrefix(word, "#"):
		c.keywords()
	case cursor.Wanted == analysis.AnyArity:
		c.predicates(word)
	case cursor.Wanted == analysis.AnyTerm:
		c.variables()
		for _, name := range c.analysis.Constants(cursor) {
			c.add(protocol.CompletionItem{Label: name, Kind: protocol.CompletionItemKindConstant}, name, name)
		}
		c.keywords()
	default:
		c.predicates(word)
		c.variables()
		c.keywords()
	}
	return c.items
}

// add offers an item that inserts the snippet, or the plain text if the editor has no snippets.
func (c *completer) add(item protocol.CompletionItem, plain, snippet string) {
	if c.snippets && snippet != plain {
		plain, item.InsertTextFormat = snippet, protocol.InsertTextFormatSnippet
	}
	item.TextEdit = &protocol.TextEdit{Range: c.replaced, NewText: plain}
	item.SortText.Set(fmt.Sprintf("%06d", len(c.items)))
	c.items = append(c.items, item)
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

func (c *completer) variables() {
	for _, name := range c.cursor.Variables() {
		c.add(protocol.CompletionItem{Label: name, Kind: protocol.CompletionItemKindVariable}, name, name)
	}
}

func (c *completer) keywords() {
	for _, k := range keywords {
		if !c.allows(k.place) {
			continue
		}
		c.add(protocol.CompletionItem{Label: k.name, Kind: protocol.CompletionItemKindKeyword, Documentation: markdown(k.doc)}, k.name, k.snippet)
	}
}

// allows reports whether a kind of keyword can stand at the cursor.
func (c *completer) allows(where place) bool {
	switch where {
	case startsStatement:
		return c.cursor.Wanted == analysis.AnyHead
	case startsLiteral:
		// Even where a term is wanted, since an aggregate may follow a comparison.
		return len(c.cursor.Calls) == 0
	}
	return true
}

// maxPredicates is about as many as an editor can list. Only a generated program has more.
const maxPredicates = 2000

// isBeingTyped reports whether a predicate is known only from the unfinished
// word at the cursor, which the parser has read as an atom.
func (c *completer) isBeingTyped(p *analysis.Predicate, word string) bool {
	if p.Name != word || p.Input != nil || p.Output != nil {
		return false
	}
	return !p.Defined() || p.Definition.NameSpan() == c.cursor.Word
}

func (c *completer) predicates(word string) {
	rest := c.File.Text[c.cursor.Word.End:]
	negated := strings.HasSuffix(c.File.Text[:c.cursor.Word.Start], "-")
	typedSoFar := c.File.Text[c.cursor.Word.Start:c.Span.Start]
	mustFilter := len(c.analysis.Predicates) > maxPredicates
	for _, p := range c.analysis.Predicates {
		if len(c.items) == maxPredicates {
			return
		}
		if c.isBeingTyped(p, word) || mustFilter && !hasSubsequence(p.Name, typedSoFar) {
			continue
		}
		item := protocol.CompletionItem{Label: p.String(), Kind: protocol.CompletionItemKindFunction}
		item.Detail.Set(c.analysis.Pattern(p))
		item.FilterText.Set(p.Name)
		if doc := c.analysis.Doc(p); doc != "" {
			item.Documentation = markdown(commentToMarkdown(doc))
		}
		name := p.Name
		if negated {
			name = strings.TrimPrefix(name, "-")
		}
		switch {
		case strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "/"):
			c.add(item, name, name)
		case c.cursor.Wanted == analysis.AnyArity:
			signature := program.Signature{Name: name, Arity: p.Arity}.String()
			c.add(item, signature, signature)
		case p.Arity == 0:
			c.add(item, name, name)
		default:
			stops := slices.Clone(c.analysis.Parameters(p))
			for i, parameter := range stops {
				stops[i] = fmt.Sprintf("${%d:%s}", i+1, parameter)
			}
			c.add(item, name, name+"("+strings.Join(stops, ",")+")")
		}
	}
}

func (c *completer) files() {
	add := func(name string, kind protocol.CompletionItemKind) {
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(name)
		c.add(protocol.CompletionItem{Label: name, Kind: kind}, quoted, quoted)
	}
	provided := c.cursor.Folder == "" && len(c.analysis.Contract.Inputs) > 0
	if provided {
		add(facts.File, protocol.CompletionItemKindFile)
	}
	offered := map[string]bool{facts.File: provided}
	beside, working := program.Beside(c.File.Path, c.cursor.Folder), program.Join(c.WorkingDirectory(c.File.Path), c.cursor.Folder)
	for _, folder := range []string{beside, working} {
		entries, _ := c.ReadDir(folder) // A folder that cannot be listed offers nothing.
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name[0] == '.', filepath.Join(folder, name) == c.File.Path, offered[name]:
			case entry.IsDir():
				add(name+"/", protocol.CompletionItemKindFolder)
			case program.IsProgram(name):
				add(name, protocol.CompletionItemKindFile)
			}
			offered[entry.Name()] = true
		}
	}
}

func (l *language) signatureHelp(r *feature.Request) *protocol.SignatureHelp {
	a := l.mainProgram(r)
	predicates, call := a.Called(analysis.CursorAt(r.Syntax(r.File), r.Span.Start))
	if predicates == nil {
		return nil
	}
	active := slices.IndexFunc(predicates, func(p *analysis.Predicate) bool { return p.Arity > call.Argument })
	help := &protocol.SignatureHelp{ActiveSignature: new(uint32(max(active, 0))), ActiveParameter: protocol.NewNullable(uint32(call.Argument))}
	for _, p := range predicates {
		signature := protocol.SignatureInformation{Label: a.Pattern(p), Documentation: markdown(commentToMarkdown(a.Doc(p)))}
		// Parameters are given by their offsets, since one name may be a part of another. All names are ASCII.
		start := uint32(len(p.Name) + 1)
		for _, parameter := range a.Parameters(p) {
			end := start + uint32(len(parameter))
			signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: protocol.ParameterInformationLabelTuple{start, end}})
			start = end + 1
		}
		help.Signatures = append(help.Signatures, signature)
	}
	return help
}
