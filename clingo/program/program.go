// Package program joins a clingo file with the files that it includes.
package program

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// MaxFiles is the most files that one program may have.
const MaxFiles = 1000

// Options say how to load a program.
type Options struct {
	// Provided names the includes that stand for generated input. They are not read.
	Provided []string
	// Parse replaces [syntax.Parse], for a caller that keeps parsed files.
	Parse func(*source.File) *syntax.File
}

// A Program is a main file with its includes resolved. It is immutable.
type Program struct {
	Files      []*syntax.File   // the main file first
	Statements []Statement      // in clingo's order: an #include, then what it brings in
	Includes   []Include        // those of a file name, in the same order
	Problems   []source.Problem // with the codes "syntax" and "include"

	paths []string
	ends  map[int]bool // an included file ends before the statements with these indexes
	roles func() map[Signature]Role
}

// A Statement is a rule or a directive, with its full stop.
type Statement struct {
	source.Location
	Kind syntax.Kind
	Node syntax.Node
	Part syntax.Node // the #program in force, this statement included; the zero Node in base
}

// An Include is the file name in an #include.
type Include struct {
	source.Location // with its quotes
	Path            string
	File            *syntax.File // nil if it is provided or could not be read
	Provided        bool
}

// Load parses a file and all that it includes. An include is looked up beside
// the including file, and each file is read once. With a nil reader no include
// is found.
func Load(main *source.File, read source.Reader, options Options) *Program {
	if read == nil {
		read = func(string) (*source.File, error) { return nil, fs.ErrNotExist }
	}
	if options.Parse == nil {
		options.Parse = syntax.Parse
	}
	p := &Program{ends: map[int]bool{}, paths: []string{main.Path}}
	p.roles = sync.OnceValue(p.findRoles)
	l := loader{Program: p, Options: options, read: read, loaded: map[string]*syntax.File{}}
	l.add(main)
	return p
}

// Paths returns every path that was read or looked for, the main file's first.
func (p *Program) Paths() []string { return p.paths }

// File returns the parse of one of the program's texts, or nil.
func (p *Program) File(text *source.File) *syntax.File {
	if i := slices.IndexFunc(p.Files, func(f *syntax.File) bool { return f.File == text }); i >= 0 {
		return p.Files[i]
	}
	return nil
}

type loader struct {
	*Program
	Options
	read     source.Reader
	loaded   map[string]*syntax.File // by identity
	part     syntax.Node
	provided []string // those that were included already
}

// identity is the same for all paths to one file, as it is for clingo.
func identity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (l *loader) add(text *source.File) *syntax.File {
	file := l.Parse(text)
	l.loaded[identity(file.Path)] = file
	l.Files = append(l.Files, file)
	l.Problems = append(l.Problems, file.Problems...)
	l.Statements = slices.Grow(l.Statements, file.Root().Len())
	for node := range file.Root().Children() {
		if node.Kind() == syntax.Program {
			l.part = node
		}
		l.Statements = append(l.Statements, Statement{node.Location(), node.Kind(), node, l.part})
		if node.Kind() == syntax.Include {
			l.include(node.Child(0))
		}
	}
	return file
}

func (l *loader) include(name syntax.Node) {
	at := name.Location()
	if name.Kind() == syntax.Name {
		if name.Text() != "incmode" {
			l.report(at, source.Error, "clingo has no <%s>; its only built-in file is <incmode>", name.Text())
		}
		return
	}
	written := syntax.Unquote(name.Text())
	path := filepath.Clean(written)
	provided := slices.Contains(l.Provided, path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(at.File.Path), path)
	}
	if !slices.Contains(l.paths, path) {
		if len(l.paths) >= MaxFiles {
			l.report(at, source.Error, "cannot include %s: a program may have at most %d files", at.Text(), MaxFiles)
			return
		}
		l.paths = append(l.paths, path)
	}
	index := len(l.Includes)
	l.Includes = append(l.Includes, Include{Location: at, Path: path, Provided: provided})
	if provided {
		l.provide(at, path)
		return
	}
	file := l.file(at, path)
	l.Includes[index].File = file
}

func (l *loader) provide(at source.Location, path string) {
	if _, err := l.read(path); err == nil {
		l.report(at, source.Warning, "%s stands for the generated facts; the file of that name is not read", at.Text())
	}
	if name := filepath.Base(path); !slices.Contains(l.provided, name) {
		l.provided = append(l.provided, name)
		l.endFile()
	}
}

func (l *loader) file(at source.Location, path string) *syntax.File {
	if file, ok := l.loaded[identity(path)]; ok {
		return file
	}
	text, err := l.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		l.report(at, source.Error, "cannot include %s: there is no file %s", at.Text(), path)
		return nil
	} else if err != nil {
		l.report(at, source.Error, "cannot include %s: %v", at.Text(), err)
		return nil
	}
	file := l.add(text)
	if file.Root().Child(0).Kind() == syntax.Aspif {
		l.report(at, source.Error, "cannot include %s: it is in the ground format aspif", at.Text())
	}
	l.endFile()
	return file
}

func (l *loader) endFile() { l.ends[len(l.Statements)], l.part = true, syntax.Node{} }

func (l *loader) report(at source.Location, severity source.Severity, format string, arguments ...any) {
	l.Problems = append(l.Problems, source.Problem{
		Location: at, Severity: severity, Code: "include", Message: fmt.Sprintf(format, arguments...),
	})
}
