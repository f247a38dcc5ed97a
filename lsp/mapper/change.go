package mapper

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/source"
)

// Change returns a file after the editor's changes. Each is made on the lines
// that it touches, since one substitution may send a change for every line.
func (m Mapper) Change(file *source.File, changes []protocol.TextDocumentContentChangeEvent) *source.File {
	lines := split(file)
	for _, change := range changes {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			lines = split(source.NewFile("", change.Text))
		case *protocol.TextDocumentContentChangePartial:
			lines = m.replace(lines, change.Range, change.Text)
		}
	}
	return source.NewFile(file.Path, strings.Join(lines, ""))
}

func (m Mapper) replace(lines []string, r protocol.Range, text string) []string {
	// The line before takes part, as its CR may come to stand before an LF.
	first := max(min(int(r.Start.Line), int(r.End.Line), len(lines)-1)-1, 0)
	end := min(int(max(r.Start.Line, r.End.Line))+1, len(lines))
	r.Start.Line -= uint32(first)
	r.End.Line -= uint32(first)
	part := source.NewFile("", strings.Join(lines[first:end], ""))
	span := m.Span(part, r)
	changed := split(source.NewFile("", part.Text[:span.Start]+text+part.Text[span.End:]))
	if end < len(lines) {
		changed = changed[:len(changed)-1] // The part ends in a line break, not in an empty line.
	}
	return slices.Replace(lines, first, end, changed...)
}

// split returns the lines with their line breaks.
func split(file *source.File) []string {
	lines := make([]string, file.Lines())
	for n := range lines {
		lines[n] = file.Text[file.Line(n).Start:file.Line(n+1).Start]
	}
	return lines
}
