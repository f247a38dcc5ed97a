package lsptest

import (
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

type buffer struct {
	*source.File
	version int32 // 0 if the file is not open
}

func (e *Editor) buffer(name string) buffer {
	e.t.Helper()
	e.mu.Lock()
	b, open := e.buffers[e.Path(name)]
	e.mu.Unlock()
	if !open {
		var err error
		b.File, err = source.Read(e.Path(name))
		if err != nil {
			e.t.Fatal(err)
		}
	}
	return b
}

func (e *Editor) setBuffer(file *source.File, version int32) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.buffers[file.Path] = buffer{file, version}
}

// Text returns a file's text: the buffer's if it is open.
func (e *Editor) Text(name string) string { return e.buffer(name).Text }

// TextAt returns the text of a range.
func (e *Editor) TextAt(name string, r protocol.Range) string {
	file := e.buffer(name).File
	return file.At(e.Map.Span(file, r)).Text()
}

// Document names a file in params.
func (e *Editor) Document(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: e.URI(name)}
}

// At returns the position of a place: the first occurrence of its text, at the
// ‸ in it or else at its start.
func (e *Editor) At(name, place string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	return e.atFrom(name, place, 0)
}

// atFrom is like [Editor.At], but searches from an offset on.
func (e *Editor) atFrom(name, place string, from int) protocol.TextDocumentPositionParams {
	e.t.Helper()
	offset := e.find(name, strings.Replace(place, "‸", "", 1), from).Start + max(0, strings.Index(place, "‸"))
	return protocol.TextDocumentPositionParams{TextDocument: e.Document(name), Position: e.Map.Position(e.buffer(name).File, offset)}
}

func (e *Editor) find(name, text string, from int) source.Span {
	e.t.Helper()
	start := strings.Index(e.Text(name)[from:], text)
	if start < 0 {
		e.t.Fatalf("%s does not hold %q", name, text)
	}
	return source.Span{Start: from + start, End: from + start + len(text)}
}

// Open opens files from disk.
func (e *Editor) Open(names ...string) {
	e.t.Helper()
	for _, name := range names {
		file := e.buffer(name).File
		e.setBuffer(file, 1)
		e.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: e.URI(name), Version: 1, Text: file.Text},
		})
	}
}

// Edit changes a buffer, which it opens if need be. It does not save.
func (e *Editor) Edit(name string, edit source.Edit) {
	e.t.Helper()
	if e.buffer(name).version == 0 {
		e.Open(name)
	}
	b := e.buffer(name)
	change := &protocol.TextDocumentContentChangePartial{Range: e.Map.Range(b.At(edit.Span)), Text: edit.Text}
	e.Notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.Document(name), Version: b.version + 1},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
	})
	// Last, so that a test that waits for the server's edit cannot overtake the notification.
	e.setBuffer(source.NewFile(b.Path, source.Apply(b.Text, []source.Edit{edit})), b.version+1)
}

// Replace replaces the first occurrence of a text.
func (e *Editor) Replace(name, old, text string) {
	e.t.Helper()
	e.Edit(name, source.Edit{Span: e.find(name, old, 0), Text: text})
}

// Append types at the end of a file.
func (e *Editor) Append(name, text string) {
	e.t.Helper()
	end := len(e.Text(name))
	e.Edit(name, source.Edit{Span: source.Span{Start: end, End: end}, Text: text})
}

// SetText replaces the whole text.
func (e *Editor) SetText(name, text string) {
	e.t.Helper()
	e.Replace(name, e.Text(name), text)
}

// ApplyEdits makes edits that the server has sent.
func (e *Editor) ApplyEdits(name string, edits []protocol.TextEdit) {
	e.t.Helper()
	file := e.buffer(name).File
	e.SetText(name, source.Apply(file.Text, e.sourceEdits(file, edits)))
}

func (e *Editor) sourceEdits(file *source.File, edits []protocol.TextEdit) (spans []source.Edit) {
	for _, edit := range edits {
		spans = append(spans, source.Edit{Span: e.Map.Span(file, edit.Range), Text: edit.NewText})
	}
	return spans
}

// Apply makes the changes of a workspace edit.
func (e *Editor) Apply(edit *protocol.WorkspaceEdit) {
	e.t.Helper()
	for document, edits := range edit.Changes {
		e.ApplyEdits(mapper.Path(document), edits)
	}
}

// Save writes a buffer to disk, and tells the server.
func (e *Editor) Save(name string) {
	e.t.Helper()
	e.WriteFile(name, e.Text(name))
	e.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: e.Document(name)})
}

// Close drops a buffer.
func (e *Editor) Close(name string) {
	e.mu.Lock()
	delete(e.buffers, e.Path(name))
	e.mu.Unlock()
	e.Notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.Document(name)})
}
