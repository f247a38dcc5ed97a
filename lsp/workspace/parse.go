package workspace

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Sample returns the parse of a sample.
func (s *Snapshot) Sample(file *source.File) *sample.Document {
	reading := s.Reading(file.Path)
	return PerFile(s, file, reading, func() *sample.Document {
		doc, open := s.open[file.Path]
		if !open || KindOf(file.Path) != Samples {
			return reading.Parse(file)
		}
		var parsed *sample.Document
		if earlier := doc.lastParse.Load(); earlier != nil {
			parsed = earlier.Reparse(file)
		} else {
			parsed = sample.Parse(file, sample.Options{})
		}
		doc.lastParse.Store(parsed)
		return parsed
	})
}

// Syntax returns the parse of one file of a program.
func (s *Snapshot) Syntax(file *source.File) *syntax.File {
	type key struct{}
	return PerFile(s, file, key{}, func() *syntax.File {
		if len(file.Text) > largeOpenText {
			runtime.GC() // A tree is one allocation, which can then reuse the memory of the last version's.
		}
		return syntax.Parse(file)
	})
}

// Program returns a file with all that it includes, read as an encoding is:
// "facts.lp" stands for the generated facts.
func (s *Snapshot) Program(file *source.File) *program.Program {
	type key struct{ *source.File }
	return Cached(s, key{file}, func() *program.Program {
		return program.Load(file, s.readerFor(file.Path, s.Read), program.Options{Provided: []string{facts.File}, Parse: s.Syntax})
	})
}

// Users returns the samples, open or not, that use a file, sorted.
func (s *Snapshot) Users(path string) []string {
	type key string
	return Cached(s, key(path), func() []string {
		return slices.DeleteFunc(slices.Clone(s.Paths(Samples)), func(sample string) bool { return !s.Uses(sample, path) })
	})
}

// Uses reports whether a file is a sample's encoding, or included by that.
func (s *Snapshot) Uses(sample, path string) bool {
	main := s.EncodingOf(sample)
	if main == "" {
		return false
	}
	type key struct{ main, path string }
	return Cached(s, key{main, path}, func() bool {
		paths := []string{main}
		if file, err := s.Read(main); err == nil {
			paths = s.Program(file).Paths()
		}
		target := Resolve(path)
		return slices.ContainsFunc(paths, func(used string) bool { return Resolve(used) == target })
	})
}

// EncodingOf returns the path of a sample's encoding, or "" for a built-in one.
func (s *Snapshot) EncodingOf(path string) string {
	return encoding.Path(s.header(path).encoding, filepath.Dir(path))
}

// ShowsFault reports whether a sample is one that verify has made to show a fault.
func (s *Snapshot) ShowsFault(path string) bool { return s.header(path).showsFault }

// Ordinary returns some samples without those that show a fault.
func (s *Snapshot) Ordinary(samples []string) []string {
	return slices.DeleteFunc(slices.Clone(samples), s.ShowsFault)
}

// A header is what the directives of a sample say of its encoding.
type header struct {
	encoding   string
	showsFault bool
}

func headerOf(document *sample.Document) header {
	return header{strings.Clone(document.Encoding), document.Fault != ""}
}

func (s *Snapshot) header(path string) header {
	type key string
	return Cached(s, key(path), func() header {
		if doc, ok := s.open[path]; ok {
			return headerOf(s.Sample(doc.File))
		}
		if s.mayRead(path) != nil {
			return header{}
		}
		return s.store.closedHeader(path)
	})
}

// A closedHeader is the header of one version of a closed sample.
type closedHeader struct {
	header
	file os.FileInfo
}

// closedHeader keeps nothing else of the file, since a workspace may hold hundreds of large samples.
func (s *Store) closedHeader(path string) header {
	info, err := os.Stat(path)
	if err != nil {
		return header{}
	}
	if known, _ := s.headers.Get(path); isUnchanged(known.file, info) {
		return known.header
	}
	read := closedHeader{file: info}
	if file, err := source.Read(path); err == nil && strings.Contains(file.Text, "@") {
		read.header = headerOf(sample.Parse(file, sample.Options{}))
	}
	s.headers.Add(path, read)
	return read.header
}
