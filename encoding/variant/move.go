package variant

import (
	"path/filepath"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Moves has the new paths of files and folders, by their old ones.
type Moves map[string]string

// Apply returns where a file will be.
func (m Moves) Apply(path string) string {
	for old, next := range m {
		if rest, err := filepath.Rel(old, path); err == nil && filepath.IsLocal(rest) {
			return filepath.Join(next, rest)
		}
	}
	return path
}

// Encoding returns the edit, if any, after which a sample still names its encoding once either has moved.
func (m Moves) Encoding(document *sample.Document) []source.Edit {
	target := encoding.Path(document.Encoding, filepath.Dir(document.File.Path))
	folder := filepath.Dir(m.Apply(document.File.Path))
	if target == "" || encoding.Path(document.Encoding, folder) == m.Apply(target) {
		return nil
	}
	name := encodingName(m.Apply(target), folder)
	if filepath.IsAbs(document.Encoding) {
		name = m.Apply(target)
	}
	return []source.Edit{document.SetDirective("encoding", name)}
}

// Includes returns the edits after which a program's main file still includes the same files.
func (m Moves) Includes(p *program.Program) (edits []source.Edit) {
	main := p.Files[0].File
	for _, include := range p.Includes {
		if include.Location.File != main || include.File == nil {
			continue
		}
		written, target, from := syntax.Unquote(include.Text()), m.Apply(include.Path), m.Apply(main.Path)
		// A file that was found in the working directory or on CLINGOPATH is found there from anywhere.
		isFoundAnyway := target == include.Path && program.Beside(main.Path, written) != include.Path
		if isFoundAnyway || program.Beside(from, written) == target {
			continue
		}
		if !filepath.IsAbs(written) {
			target = relative(target, filepath.Dir(from))
		}
		edits = append(edits, source.Edit{Span: include.Span, Text: string(clingo.Quote(target))})
	}
	return edits
}

// encodingName returns a path as a sample in a folder names it, which is never as a built-in encoding.
func encodingName(path, folder string) string {
	name := relative(path, folder)
	if encoding.Path(name, folder) == "" {
		return "./" + name
	}
	return name
}

// relative returns a path as seen from a folder or, on another drive, in full.
func relative(path, folder string) string {
	path, _ = filepath.Abs(path) // It fails only if the working directory is gone, and then so does the write.
	folder, _ = filepath.Abs(folder)
	if short, err := filepath.Rel(folder, path); err == nil {
		path = short
	}
	return filepath.ToSlash(path)
}
