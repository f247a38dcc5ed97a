package lsptest

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

// Check runs one check on a file, as a marker does; see [RunMarkers].
//
// AT is a text in the file, with the cursor at its ‸ or else at its start. A
// PLACE is NAME:AT, where NAME is a file's name without its folder. Unless it
// says otherwise, a list must be the whole answer.
//
//	open FILE...                      opens further files
//	learned                           waits until the file's sample has a result
//	append TEXT                       types at the end of the file
//	diagnostics "CODE TEXT"...        each one's code, and the text that it marks
//	hover AT PART...                  the hover has each part; without parts, there is none
//	complete AT "LABEL OLD→NEW"...    these are among the items, and "-LABEL" is not; without any, there are none
//	type TEXT CHECK...                runs a check with the text on a new last line, and AT left out
//	signature AT LABEL ACTIVE COUNT   the first signature, its active parameter and how many it has
//	definition AT PLACE...            in any order
//	references AT PLACE...            in any order, with the declarations
//	highlights AT "read|write AT"...
//	links "TEXT→FILE"...
//	symbols "NAME TEXT"...            each one's name, and the text that it selects
//	search QUERY "NAME CONTAINER"...  the workspace symbols
//	folds "FIRST-LAST KIND"...        lines count from 1, without markers
//	tokens "TEXT TYPE"...             the semantic tokens
//	rename OLD NEW FILE...            would change these files, and in them each OLD to NEW
//	refuse AT NEW PART                a renaming is refused with an error that has the part
func (e *Editor) Check(file string, words ...string) {
	e.t.Helper()
	e.runMarker(marker{origin: file, file: file, words: words})
}

// A check has the editor and the marker that it runs on.
type check struct {
	e *Editor
	marker
}

func (e *Editor) runMarker(m marker) {
	e.t.Helper()
	c := check{e, m}
	switch arguments := m.words[1:]; m.words[0] {
	case "open":
		e.Open(arguments...)
	case "learned":
		e.Result(m.file)
	case "append":
		e.Append(m.file, arguments[0])
	case "type":
		c.whileTyping(arguments[0], arguments[1], arguments[2:])
	case "diagnostics":
		c.same(c.diagnostics(), arguments)
	case "hover":
		c.hover(c.at(arguments[0]), arguments[1:])
	case "complete":
		c.complete(c.at(arguments[0]), arguments[1:])
	case "signature":
		c.same(c.signature(c.at(arguments[0])), arguments[1:])
	case "definition", "references":
		c.same(c.locations("textDocument/"+m.words[0], c.at(arguments[0])), c.places(arguments[1:]))
	case "highlights":
		c.highlights(c.at(arguments[0]), arguments[1:])
	case "links":
		c.same(c.links(), arguments)
	case "symbols":
		c.same(c.symbols(), arguments)
	case "search":
		c.same(c.workspaceSymbols(arguments[0]), arguments[1:])
	case "folds":
		c.same(c.folds(), arguments)
	case "tokens":
		c.same(c.tokens(), arguments)
	case "rename":
		c.rename(arguments[0], arguments[1], arguments[2:])
	case "refuse":
		if _, err := c.requestRename(arguments[0], arguments[1]); err == nil || !strings.Contains(err.Error(), arguments[2]) {
			c.fail("got the error %v", err)
		}
	default:
		c.fail("there is no such check")
	}
}

func (c check) fail(format string, arguments ...any) {
	c.e.t.Helper()
	c.e.t.Errorf("%s: %q: %s", c.origin, c.words, fmt.Sprintf(format, arguments...))
}

func (c check) same(got, want []string) {
	c.e.t.Helper()
	if !slices.Equal(got, want) {
		c.fail("-want +got:\n%s", cmp.Diff(want, got))
	}
}

func (c check) at(text string) protocol.TextDocumentPositionParams {
	c.e.t.Helper()
	return c.e.atFrom(c.file, text, c.from)
}

func (c check) document() map[string]any { return map[string]any{"textDocument": c.e.Document(c.file)} }

func (c check) whileTyping(typed, name string, arguments []string) {
	c.e.t.Helper()
	before := c.e.Text(c.file)
	c.e.Append(c.file, "\n"+strings.Replace(typed, "‸", "", 1))
	c.e.runMarker(marker{c.origin, c.file, len(before), append([]string{name, typed}, arguments...)})
	c.e.SetText(c.file, before)
}

func (c check) diagnostics() (lines []string) {
	for _, d := range c.e.Diagnostics(c.file) {
		lines = append(lines, fmt.Sprintf("%v %s", d.Code, c.e.TextAt(c.file, d.Range)))
	}
	return lines
}

func (c check) hover(at protocol.TextDocumentPositionParams, parts []string) {
	c.e.t.Helper()
	text := ""
	if hover := Call[*protocol.Hover](c.e, protocol.MethodTextDocumentHover, at); hover != nil {
		text = hover.Contents.(*protocol.MarkupContent).Value
	}
	isMissing := func(part string) bool { return !strings.Contains(text, part) }
	if len(parts) == 0 && text != "" || slices.ContainsFunc(parts, isMissing) {
		c.fail("got %q", text)
	}
}

func (c check) complete(at protocol.TextDocumentPositionParams, wanted []string) {
	c.e.t.Helper()
	offered := map[string]string{}
	for _, item := range Call[[]protocol.CompletionItem](c.e, protocol.MethodTextDocumentCompletion, at) {
		edit := item.TextEdit.(*protocol.TextEdit)
		offered[item.Label] = c.e.TextAt(c.file, edit.Range) + "→" + edit.NewText
	}
	if len(wanted) == 0 && len(offered) > 0 {
		c.fail("got %v", offered)
	}
	for _, item := range wanted {
		label, edit, _ := strings.Cut(strings.TrimPrefix(item, "-"), " ")
		if offered[label] != edit {
			c.fail("%s is offered as %q", label, offered[label])
		}
	}
}

func (c check) signature(at protocol.TextDocumentPositionParams) []string {
	help := Call[protocol.SignatureHelp](c.e, protocol.MethodTextDocumentSignatureHelp, at)
	if len(help.Signatures) == 0 {
		return nil
	}
	active, _ := help.ActiveParameter.Get()
	return []string{help.Signatures[0].Label, fmt.Sprint(active), fmt.Sprint(len(help.Signatures[0].Parameters))}
}

func describe(name string, at protocol.Position) string {
	return fmt.Sprintf("%s:%d:%d", name, at.Line+1, at.Character+1)
}

func (c check) locations(method string, at protocol.TextDocumentPositionParams) (lines []string) {
	params := protocol.ReferenceParams{TextDocumentPositionParams: at, Context: protocol.ReferenceContext{IncludeDeclaration: true}}
	for _, found := range Call[[]protocol.Location](c.e, method, params) {
		lines = append(lines, describe(filepath.Base(mapper.Path(found.URI)), found.Range.Start))
	}
	slices.Sort(lines)
	return lines
}

func (c check) places(places []string) (lines []string) {
	c.e.t.Helper()
	names := slices.Collect(maps.Keys(c.e.config.Files))
	for _, place := range places {
		base, text, _ := strings.Cut(place, ":")
		matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return path.Base(name) != base })
		if len(matches) != 1 {
			c.e.t.Fatalf("%s: %d files have the name %s", c.origin, len(matches), base)
		}
		lines = append(lines, describe(base, c.e.At(matches[0], text).Position))
	}
	slices.Sort(lines)
	return lines
}

func (c check) highlights(at protocol.TextDocumentPositionParams, wanted []string) {
	c.e.t.Helper()
	kinds := map[protocol.DocumentHighlightKind]string{protocol.DocumentHighlightKindRead: "read", protocol.DocumentHighlightKindWrite: "write"}
	var got, want []string
	for _, found := range Call[[]protocol.DocumentHighlight](c.e, protocol.MethodTextDocumentDocumentHighlight, at) {
		got = append(got, describe(kinds[found.Kind], found.Range.Start))
	}
	for _, highlight := range wanted {
		kind, text, _ := strings.Cut(highlight, " ")
		want = append(want, describe(kind, c.e.At(c.file, text).Position))
	}
	c.same(got, want)
}

// nameOf is the inverse of [Editor.Path].
func (c check) nameOf(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, c.e.Dir+string(filepath.Separator)))
}

func (c check) links() (lines []string) {
	for _, link := range Call[[]protocol.DocumentLink](c.e, protocol.MethodTextDocumentDocumentLink, c.document()) {
		lines = append(lines, c.e.TextAt(c.file, link.Range)+"→"+c.nameOf(mapper.Path(*link.Target)))
	}
	return lines
}

func (c check) symbols() (lines []string) {
	for _, symbol := range Call[[]protocol.DocumentSymbol](c.e, protocol.MethodTextDocumentDocumentSymbol, c.document()) {
		lines = append(lines, symbol.Name+" "+c.e.TextAt(c.file, symbol.SelectionRange))
	}
	return lines
}

func (c check) workspaceSymbols(query string) (lines []string) {
	for _, symbol := range Call[[]protocol.SymbolInformation](c.e, protocol.MethodWorkspaceSymbol, map[string]string{"query": query}) {
		lines = append(lines, symbol.Name+" "+*symbol.ContainerName)
	}
	return lines
}

func (c check) folds() (lines []string) {
	for _, fold := range Call[[]protocol.FoldingRange](c.e, protocol.MethodTextDocumentFoldingRange, c.document()) {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d-%d %s", fold.StartLine+1, fold.EndLine+1, fold.Kind)))
	}
	return lines
}

func (c check) tokens() (lines []string) {
	const numbersPerToken = 5
	data := Call[protocol.SemanticTokens](c.e, protocol.MethodTextDocumentSemanticTokensFull, c.document()).Data
	var start protocol.Position
	for token := range slices.Chunk(data, numbersPerToken) {
		linesDown, columnsRight, length, tokenType := token[0], token[1], token[2], token[3]
		if linesDown > 0 {
			start = protocol.Position{Line: start.Line + linesDown}
		}
		start.Character += columnsRight
		end := protocol.Position{Line: start.Line, Character: start.Character + length}
		lines = append(lines, c.e.TextAt(c.file, protocol.Range{Start: start, End: end})+" "+mapper.Legend().TokenTypes[tokenType])
	}
	return lines
}

func (c check) requestRename(at, name string) (protocol.WorkspaceEdit, error) {
	c.e.t.Helper()
	return Try[protocol.WorkspaceEdit](c.e, protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: c.at(at), NewName: name})
}

func (c check) rename(old, name string, files []string) {
	c.e.t.Helper()
	edit, err := c.requestRename(old, name)
	if err != nil {
		c.fail("%v", err)
	}
	var changed []string
	for document, edits := range edit.Changes {
		file := c.e.buffer(mapper.Path(document)).File
		changed = append(changed, c.nameOf(file.Path))
		c.same([]string{source.Apply(file.Text, c.e.sourceEdits(file, edits))}, []string{strings.ReplaceAll(file.Text, old, name)})
	}
	c.same(slices.Sorted(slices.Values(changed)), slices.Sorted(slices.Values(files)))
}
