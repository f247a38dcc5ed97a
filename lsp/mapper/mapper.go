// Package mapper translates between the byte spans that the rest of the
// program uses and the positions, URIs and edits of LSP.
package mapper

import (
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/source"
)

// A Mapper counts columns as one client does. The zero value counts UTF-16
// code units, which is LSP's default.
type Mapper struct{ UTF8 bool }

// Path returns the name under which the server knows a document: its file's
// path or, for a buffer that has no file, the URI itself.
func Path(u uri.URI) string {
	const localhost = "file://localhost/"
	if len(u) >= len(localhost) && strings.EqualFold(string(u[:len(localhost)]), localhost) {
		u = "file:///" + u[len(localhost):]
	}
	if u.IsFile() {
		return filepath.Clean(u.FsPath())
	}
	return string(u)
}

// URI is the inverse of [Path].
func URI(path string) uri.URI {
	if filepath.IsAbs(path) {
		return uri.File(path)
	}
	return uri.URI(path)
}

// Position returns the position of a byte offset.
func (m Mapper) Position(file *source.File, offset int) protocol.Position {
	n := file.LineAt(offset)
	line := file.Line(n)
	offset = max(line.Start, min(offset, line.End)) // It may lie within the line break.
	return protocol.Position{Line: uint32(n), Character: m.column(file, line.Start, offset)}
}

// Offset returns the byte offset of a position. One past the end of its line
// or file means that end, and one inside a character means that character's start.
func (m Mapper) Offset(file *source.File, position protocol.Position) int {
	line := file.Line(int(position.Line))
	offset := m.skipTo(file, line, position.Character)
	column := m.column(file, line.Start, offset)
	for offset < line.End {
		_, size := utf8.DecodeRuneInString(file.Text[offset:line.End])
		column += m.width(file.Text[offset : offset+size])
		if column > position.Character {
			break
		}
		offset += size
	}
	return offset
}

// width returns how many columns a text takes.
func (m Mapper) width(text string) uint32 {
	if m.UTF8 {
		return uint32(len(text))
	}
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return uint32(units)
}

// Range returns the range of a location.
func (m Mapper) Range(at source.Location) protocol.Range {
	return protocol.Range{Start: m.Position(at.File, at.Start), End: m.Position(at.File, at.End)}
}

// Span returns the bytes of a range.
func (m Mapper) Span(file *source.File, r protocol.Range) source.Span {
	start, end := m.Offset(file, r.Start), m.Offset(file, r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

// Location returns a location with its URI.
func (m Mapper) Location(at source.Location) protocol.Location {
	return protocol.Location{URI: URI(at.File.Path), Range: m.Range(at)}
}

// Edits returns edits of one file.
func (m Mapper) Edits(file *source.File, edits []source.Edit) []protocol.TextEdit {
	mapped := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		mapped[i] = protocol.TextEdit{Range: m.Range(file.At(edit.Span)), NewText: edit.Text}
	}
	return mapped
}

// Changes are edits of several files.
type Changes map[*source.File][]source.Edit

// WorkspaceEdit returns edits of several files.
func (m Mapper) WorkspaceEdit(changes Changes) *protocol.WorkspaceEdit {
	mapped := map[uri.URI][]protocol.TextEdit{}
	for file, edits := range changes {
		mapped[URI(file.Path)] = m.Edits(file, edits)
	}
	return &protocol.WorkspaceEdit{Changes: mapped}
}

// Diagnostic returns the diagnostic of a problem.
func (m Mapper) Diagnostic(problem source.Problem) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    m.Range(problem.Location),
		Severity: protocol.DiagnosticSeverity(problem.Severity),
		Code:     protocol.String(problem.Code),
		Source:   protocol.NewOptional("nfa"),
		Message:  protocol.String(problem.Message),
	}
	for _, note := range problem.Related {
		related := protocol.DiagnosticRelatedInformation{Location: m.Location(note.Location), Message: note.Message}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related)
	}
	return diagnostic
}

// Action returns a code action of some kind that makes a fix's edits.
func (m Mapper) Action(kind protocol.CodeActionKind, file *source.File, fix source.Fix) protocol.CodeAction {
	return protocol.CodeAction{Title: fix.Title, Kind: &kind, Edit: m.WorkspaceEdit(Changes{file: fix.Edits})}
}

// QuickFixes returns a code action for each fix of a problem.
func (m Mapper) QuickFixes(problem source.Problem) []protocol.CodeAction {
	actions := make([]protocol.CodeAction, len(problem.Fixes))
	for i, fix := range problem.Fixes {
		actions[i] = m.Action(protocol.CodeActionKindQuickFix, problem.File, fix)
		actions[i].Diagnostics = []protocol.Diagnostic{m.Diagnostic(problem)}
	}
	return actions
}
