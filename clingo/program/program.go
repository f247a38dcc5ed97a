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

// maxIncludes bounds the search for files, which may be missing or named many times.
const maxIncludes = 10 * MaxFiles

// Options say how to load a program.
type Options struct {
	// Provided names the includes that stand for generated input. They are not read.
	Provided []string
	// Parse replaces [syntax.Parse], for a caller that keeps parsed files.
	Parse func(*source.File) *syntax.File
}

// A Program is one or more main files with their includes resolved. It is immutable.
type Program struct {
	Files      []*syntax.File   // in the order of reading, so the first main file is first
	Statements []Statement      // in clingo's order: an #include, then what it brings in
	Includes   []Include        // those of a file name, in the same order
	Problems   []source.Problem // with the codes "syntax" and "include"

	incMode  syntax.Node
	paths    []string
	fileEnds map[int]bool // a file ends before the statements with these indexes
	roles    func() map[Signature]Role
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

// Load parses a file and all that it includes, as [LoadAll] does.
func Load(main *source.File, read source.Reader, options Options) *Program {
	return LoadAll([]*source.File{main}, read, options)
}

// LoadAll parses one or more files as one program, as "clingo A.lp B.lp" does:
// each starts in the part base, and no file is read twice.
//
// An include is looked up in the working directory, then beside the including
// file, then in the folders of CLINGOPATH. The working directory is the one in
// which the reader finds relative paths; see [In]. With a nil reader no include is found.
func LoadAll(mains []*source.File, read source.Reader, options Options) *Program {
	if read == nil {
		read = func(string) (*source.File, error) { return nil, fs.ErrNotExist }
	}
	if options.Parse == nil {
		options.Parse = syntax.Parse
	}
	p := &Program{fileEnds: map[int]bool{}}
	p.roles = sync.OnceValue(p.findRoles)
	l := loader{Program: p, Options: options, read: read, loaded: map[string]*syntax.File{}}
	// All main files count as read before the first include is followed.
	var files []*syntax.File
	for _, main := range mains {
		if l.loaded[Identity(main.Path)] == nil {
			l.notePath(main.Path)
			files = append(files, l.parse(main))
		}
	}
	for i, file := range files {
		if i > 0 {
			l.endFile()
		}
		l.add(file)
	}
	return p
}

// Paths returns every path that was read or looked for, the main files' first.
func (p *Program) Paths() []string { return p.paths }

// IncMode returns the name in "#include <incmode>.", or the zero Node.
func (p *Program) IncMode() syntax.Node { return p.incMode }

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

func (l *loader) notePath(path string) {
	if !slices.Contains(l.paths, path) {
		l.paths = append(l.paths, path)
	}
}

func (l *loader) parse(text *source.File) *syntax.File {
	file := l.Parse(text)
	l.loaded[Identity(file.Path)] = file
	return file
}

func (l *loader) add(file *syntax.File) {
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
}

func (l *loader) include(name syntax.Node) {
	at := name.Location()
	if name.Kind() == syntax.Name {
		if name.Text() == "incmode" {
			l.incMode = name
		} else {
			l.report(at, source.Error, "clingo has no <%s>. Its only built-in file is <incmode>", name.Text())
		}
		return
	}
	if len(l.Includes) >= maxIncludes || len(l.loaded) >= MaxFiles {
		l.report(at, source.Error, "cannot include %s: a program may have at most %d files and %d includes", at.Text(), MaxFiles, maxIncludes)
		return
	}
	written := syntax.Unquote(name.Text())
	include := Include{Location: at, Path: Beside(at.File.Path, written)}
	if slices.Contains(l.Provided, filepath.Clean(written)) {
		include.Provided = true
		l.Includes = append(l.Includes, include)
		l.provide(at, include.Path)
		return
	}
	text, err := Find(written, at.File.Path, l.readAndNote)
	if err != nil {
		l.Includes = append(l.Includes, include)
		l.report(at, source.Error, "cannot include %s: %v", at.Text(), err)
		return
	}
	include.Path, include.File = text.Path, l.loaded[Identity(text.Path)]
	if include.File != nil {
		l.Includes = append(l.Includes, include)
		return
	}
	include.File = l.parse(text)
	l.Includes = append(l.Includes, include)
	l.add(include.File)
	if include.File.Root().Child(0).Kind() == syntax.Aspif {
		l.report(at, source.Error, "cannot include %s: it is in the ground format aspif", at.Text())
	}
	l.endFile()
}

// readAndNote reads a file, and adds the path that the reader gives it to [Program.Paths].
func (l *loader) readAndNote(path string) (*source.File, error) {
	text, err := l.read(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path = failure.Path
	} else if err == nil {
		path = text.Path
	}
	l.notePath(path)
	return text, err
}

// provide handles an include that stands for generated input.
func (l *loader) provide(at source.Location, path string) {
	if _, err := l.readAndNote(path); err == nil {
		l.report(at, source.Warning, "%s stands for the generated facts, so the file of that name is not read", at.Text())
	}
	if name := filepath.Base(path); !slices.Contains(l.provided, name) {
		l.provided = append(l.provided, name)
		l.endFile()
	}
}

// endFile records the end of a file, after which clingo goes back to the part base.
func (l *loader) endFile() {
	l.fileEnds[len(l.Statements)] = true
	l.part = syntax.Node{}
}

func (l *loader) report(at source.Location, severity source.Severity, format string, arguments ...any) {
	l.Problems = append(l.Problems, source.Problem{
		Location: at, Severity: severity, Code: "include", Message: fmt.Sprintf(format, arguments...),
	})
}
