package samples

import (
	"path/filepath"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A completer gathers items that replace the text typed last.
type completer struct {
	*feature.Request
	items []protocol.CompletionItem
}

func (c *completer) add(typed, label, detail string, kind protocol.CompletionItemKind) {
	replaced := c.Range(source.Span{Start: c.Span.Start - len(typed), End: c.Span.Start})
	item := protocol.CompletionItem{Label: strings.TrimSpace(label), Kind: kind, TextEdit: &protocol.TextEdit{Range: replaced, NewText: label}}
	if detail != "" {
		item.Detail.Set(detail)
	}
	c.items = append(c.items, item)
}

func (f samples) completion(r *feature.Request) []protocol.CompletionItem {
	document, c := r.Sample(r.File), &completer{Request: r}
	if document.Format != sample.Samples {
		return nil
	}
	typed := strings.TrimLeftFunc(r.File.Text[lineAt(r.File, r.Span.Start).Start:r.Span.Start], unicode.IsSpace)
	name, value := typed, ""
	if i := strings.IndexFunc(typed, unicode.IsSpace); i >= 0 {
		name, value = typed[:i], strings.TrimLeftFunc(typed[i:], unicode.IsSpace)
	}
	switch {
	case name == typed && (name == "" || name[0] == '@'):
		for _, kind := range sample.DirectiveKinds {
			if set, ok := document.Directive(kind.Name); !ok || kind.TakesPattern || set.NameSpan.Contains(r.Span.Start) {
				c.add(typed, "@"+kind.Name+" ", kind.Doc, protocol.CompletionItemKindKeyword)
			}
		}
	case name == typed || strings.Contains(typed, " #"):
	case name == "@symbols":
		c.add(value, string(sample.Words), "blanks separate the symbols", protocol.CompletionItemKindEnumMember)
		c.add(value, string(sample.Chars), "each character is a symbol", protocol.CompletionItemKindEnumMember)
	case name == "@goal":
		c.add(value, string(sample.Smallest), "the fewest states", protocol.CompletionItemKindEnumMember)
		c.add(value, string(sample.Likeliest), "the automaton that best explains the words", protocol.CompletionItemKindEnumMember)
	case name == "@encoding":
		c.encodings(strings.TrimPrefix(value, `"`))
	case strings.Contains("+-?", name) && document.Symbols == sample.Words:
		if result := f.Runs.Result(r.Snapshot, r.File.Path); result != nil {
			for _, symbol := range result.Alphabet {
				c.add(value[strings.LastIndexAny(value, " \t")+1:], sample.Words.Spell(nfa.NewWord(symbol)), "", protocol.CompletionItemKindValue)
			}
		}
	}
	return c.items
}

// encodings offers the built-in names, and what lies in the folder typed so far.
func (c *completer) encodings(typed string) {
	folder, name := filepath.Split(typed)
	if folder == "" {
		for _, builtIn := range encoding.BuiltIns {
			c.add(name, builtIn.Name, builtIn.Summary, protocol.CompletionItemKindEnumMember)
		}
	}
	entries, _ := c.ReadDir(encoding.Path(folder+".", filepath.Dir(c.File.Path))) // A folder that cannot be listed offers nothing.
	for _, entry := range entries {
		switch {
		case entry.Name()[0] == '.':
		case entry.IsDir():
			c.add(name, entry.Name()+"/", "", protocol.CompletionItemKindFolder)
		case filepath.Ext(entry.Name()) == ".lp":
			c.add(name, entry.Name(), "", protocol.CompletionItemKindFile)
		}
	}
}

// definition leads from @encoding to its file.
func definition(r *feature.Request) []source.Location {
	directive, ok := r.Sample(r.File).Directive("encoding")
	path := encoding.Path(directive.Value, filepath.Dir(r.File.Path))
	if !ok || !directive.Span().Contains(r.Span.Start) || path == "" {
		return nil
	}
	file, err := r.Read(path)
	if err != nil {
		return nil
	}
	return []source.Location{file.At(source.Span{})}
}
