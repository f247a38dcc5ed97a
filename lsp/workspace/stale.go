package workspace

import (
	"nfa-lsp/encoding"
	"nfa-lsp/source"
)

// Sources are the texts from which a result was worked out, by path. A file that could not be read is nil.
type Sources map[string]*source.File

// SourcesOf returns the sources of an encoding, together with further files.
func SourcesOf(e *encoding.Encoding, further ...*source.File) Sources {
	sources := Sources{}
	if len(e.Paths()) > 0 {
		for _, file := range e.Program.Files {
			sources[file.Path] = file.File
		}
	}
	for _, file := range further {
		sources[file.Path] = file
	}
	return sources
}

// Stale reports whether any of the sources has another text by now, has gone or has appeared.
func (s *Snapshot) Stale(sources Sources) bool {
	for path, file := range sources {
		read := s.Newest
		if s.Kind(path) == Samples {
			read = s.Read // A result's marks stand in the sample's buffer, so that text counts.
		}
		now, err := read(path)
		if (err != nil) != (file == nil) || err == nil && now.Text != file.Text {
			return true
		}
	}
	return false
}
