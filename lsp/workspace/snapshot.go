// Package workspace holds the texts that the server works on: the editor's
// documents over the files on disk, as immutable snapshots.
package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"nfa-lsp/clingo/program"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Kind is the language of a file.
type Kind int

// The kinds of files.
const (
	Samples Kind = iota + 1
	ASP
)

// KindOf returns the kind that a file's name gives it, or 0.
func KindOf(path string) Kind {
	switch {
	case filepath.Ext(path) == ".samples":
		return Samples
	case program.IsProgram(path):
		return ASP
	}
	return 0
}

// A text is one version of a file with what has been derived from it.
type text struct {
	*source.File
	derived sync.Map
}

// A document is the immutable state of a file that the editor has open.
type document struct {
	*text
	kind        Kind
	version     int32
	target      string // the path with its links resolved
	onDisk      string // the text last known to be on disk
	edited      bool   // since it was opened or saved
	diskIsNewer bool   // another program has changed the file since then
	// lastParse is shared by all versions of a sample, so that each need read only what is new.
	lastParse *atomic.Pointer[sample.Document]
}

// A Snapshot is the workspace at one moment. It reads a file from disk when
// first asked, and keeps to that text.
type Snapshot struct {
	store         *Store
	open          map[string]document
	configuration configuration
	pins          map[string]string // by encoding, a sample
	recent        []string
	readings      map[string]sample.Reading // by path, what the user has said on how to read a file
	unsound       map[string]bool           // by the resolved path of an encoding
	folders       []string                  // the roots
	derived       sync.Map
}

// Read is a [source.Reader] that prefers the editor's text. It usually returns the same pointer as
// long as the text is the same.
func (s *Snapshot) Read(path string) (*source.File, error) {
	if doc, ok := s.document(path); ok {
		return doc.File, nil
	}
	return s.readDisk(path)
}

// Newest is like Read, but reads from disk if another program has changed the file and the buffer has
// no edits. Neovim does not reload such a buffer until it shows it again.
func (s *Snapshot) Newest(path string) (*source.File, error) {
	if doc, ok := s.document(path); ok && doc.diskIsNewer && !doc.edited {
		return s.readDisk(doc.Path)
	}
	return s.Read(path)
}

func (s *Snapshot) readDisk(path string) (*source.File, error) {
	type key string
	read, _ := s.derived.LoadOrStore(key(path), sync.OnceValues(func() (*source.File, error) {
		if err := s.mayRead(path); err != nil {
			return nil, err
		}
		s.store.watcher.Track(path)
		return s.store.disk.read(path)
	}))
	return read.(func() (*source.File, error))()
}

// document finds an open file, also under another name that leads to it.
func (s *Snapshot) document(path string) (document, bool) {
	if doc, ok := s.open[path]; ok {
		return doc, true
	}
	if !filepath.IsAbs(path) {
		return document{}, false
	}
	target := s.resolve(path)
	for _, doc := range s.open {
		if doc.target == target {
			return doc, true
		}
	}
	return document{}, false
}

func (s *Snapshot) resolve(path string) string {
	type key string
	return Cached(s, key(path), func() string { return Resolve(path) })
}

// Resolve returns the one name of a file that links give several.
func Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && filepath.IsAbs(path) {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// Kind returns the language of a file, or 0 for a closed file with a foreign name.
func (s *Snapshot) Kind(path string) Kind {
	if doc, ok := s.open[path]; ok {
		return doc.kind
	}
	return KindOf(path)
}

// Version returns the editor's number for a text, and whether the file is open.
func (s *Snapshot) Version(path string) (int32, bool) {
	doc, ok := s.open[path]
	return doc.version, ok
}

// IsOpen reports whether the editor has a file open.
func (s *Snapshot) IsOpen(path string) bool {
	_, open := s.open[path]
	return open
}

// Open returns the paths of the open documents, sorted.
func (s *Snapshot) Open() []string { return slices.Sorted(maps.Keys(s.open)) }

// Paths returns the files of one kind that are open or in a workspace folder, sorted.
func (s *Snapshot) Paths(kind Kind) []string {
	return Cached(s, kind, func() []string {
		paths := append(s.store.watcher.Files(), s.Open()...)
		paths = slices.DeleteFunc(paths, func(path string) bool { return s.Kind(path) != kind })
		slices.Sort(paths)
		return slices.Compact(paths)
	})
}

// Cached computes a value once for each snapshot. As with a context's values,
// the key should have a type of the caller's own.
func Cached[T any](s *Snapshot, key any, compute func() T) T { return once(&s.derived, key, compute) }

// PerFile computes a value once for each version of a file, across snapshots.
// It suits what depends on that file alone, such as its parse.
func PerFile[T any](s *Snapshot, file *source.File, key any, compute func() T) T {
	if doc, ok := s.open[file.Path]; ok && doc.File == file {
		return once(&doc.derived, key, compute)
	}
	if t := s.store.disk.get(file.Path).text; t != nil && t.File == file {
		return once(&t.derived, key, compute)
	}
	// The cache has no room for the file, but this snapshot holds it anyway.
	type perFile struct {
		file *source.File
		key  any
	}
	return once(&s.derived, perFile{file, key}, compute)
}

func once[T any](values *sync.Map, key any, compute func() T) T {
	value, _ := values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() T)()
}
