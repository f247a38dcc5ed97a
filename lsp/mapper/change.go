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
	for len(changes) > 0 {
		done := 1
		switch change := changes[0].(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			lines = split(source.NewFile("", change.Text))
		case *protocol.TextDocumentContentChangePartial:
			line := int(change.Range.Start.Line)
			if line < len(lines) && withinLine(change) {
				lines[line], done = m.replaceInLine(lines[line], changes)
			} else {
				lines = m.replace(lines, change.Range, change.Text)
			}
		}
		changes = changes[done:]
	}
	return source.NewFile(file.Path, strings.Join(lines, ""))
}

// withinLine reports whether a change leaves all line breaks as they are. To
// empty a line would not, as that may bring a CR and an LF together.
func withinLine(change *protocol.TextDocumentContentChangePartial) bool {
	start, end := change.Range.Start, change.Range.End
	inOneLine := start.Line == end.Line && start.Character <= end.Character
	return inOneLine && change.Text != "" && !strings.ContainsAny(change.Text, "\r\n")
}

// replaceInLine makes the first change, and at once all further ones that go
// along the same line in one direction, as those of a renaming do. It returns
// how many it made. One at a time, they would take quadratic time in a long line.
func (m Mapper) replaceInLine(line string, changes []protocol.TextDocumentContentChangeEvent) (changed string, done int) {
	file := source.NewFile("", line)
	number := changes[0].(*protocol.TextDocumentContentChangePartial).Range.Start.Line
	var edits []source.Edit
	forwards, backwards := true, true
	growth := 0 // of the line by the edits so far
	for _, event := range changes {
		change, ok := event.(*protocol.TextDocumentContentChangePartial)
		if !ok || !withinLine(change) || change.Range.Start.Line != number {
			break
		}
		// spanAfter returns the span in the original line, if the text before the change has grown by so many columns.
		spanAfter := func(growth int) source.Span {
			offset := func(p protocol.Position) int {
				return m.Offset(file, protocol.Position{Character: uint32(max(int(p.Character)-growth, 0))})
			}
			return source.Span{Start: offset(change.Range.Start), End: offset(change.Range.End)}
		}
		span := spanAfter(0)
		if len(edits) > 0 {
			last := edits[len(edits)-1]
			backwards = backwards && span.End < last.Start
			if !backwards {
				span = spanAfter(growth)
			}
			forwards = forwards && !backwards && span.Start > last.End
		}
		if !forwards && !backwards {
			break
		}
		edits = append(edits, source.Edit{Span: span, Text: change.Text})
		growth += int(m.width(change.Text)) - int(m.width(line[span.Start:span.End]))
	}
	return source.Apply(line, edits), len(edits)
}

// replace makes any one change.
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
