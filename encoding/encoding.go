// Package encoding is where automata and clingo meet: it loads an encoding,
// writes a sample as facts, solves for one size and decodes the answer.
package encoding

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa/backtrack"
	"nfa-lsp/source"
)

// The predicates from which the automaton is read.
var (
	Delta = program.Signature{Name: "delta", Arity: 3}
	Final = program.Signature{Name: "final", Arity: 1}
)

// An Encoding is a way to find an automaton of a given size: a logic program,
// or one of the built-in methods that need no solver. It is immutable.
type Encoding struct {
	// Name is a built-in's name, or a file's path as the user wrote it.
	Name    string
	BuiltIn bool
	Header
	// Program is nil for a method.
	Program *program.Program
	// Problems are those of the syntax, the includes and the header.
	Problems []source.Problem

	method *backtrack.Method
}

// Load returns a built-in encoding, or else reads a file whose path is relative
// to dir. The empty name is the default. Faults in the text are not an error.
func Load(name, dir string, read source.Reader) (*Encoding, error) {
	if e := BuiltIn(name); e != nil {
		return e, nil
	}
	file, err := read(Path(name, dir))
	if err != nil {
		return nil, fmt.Errorf("%q is neither a built-in encoding (%s) nor a file that can be read: %w", name, strings.Join(BuiltInNames(), ", "), err)
	}
	return New(name, program.Load(file, read, program.Options{Provided: []string{facts.File}})), nil
}

// Path returns the file that a name stands for in dir, or "" for a built-in.
func Path(name, dir string) string {
	switch {
	case name == "" || slices.Contains(BuiltInNames(), name):
		return ""
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// New returns the encoding of a program that was loaded with [facts.File] provided.
func New(name string, p *program.Program) *Encoding {
	e := &Encoding{Name: name, Program: p}
	header, problems := readHeader(p)
	e.Header, e.Problems = header, slices.Concat(p.Problems, problems, overlongComments(p))
	return e
}

// overlongComments finds files whose lines end in CR alone. For clingo, the
// first line comment in one hides all that follows.
func overlongComments(p *program.Program) (problems []source.Problem) {
	for _, file := range p.Files {
		for _, span := range file.Comments {
			if text := file.At(span).Text(); !strings.HasPrefix(text, "%*") && strings.Contains(strings.TrimSpace(text), "\r") {
				problems = append(problems, source.Problem{
					Location: file.At(file.Line(file.LineAt(span.Start))), Severity: source.Error, Code: "encoding",
					Message: "this comment hides the lines after it, because clingo ends no line at a CR alone; save the file with LF or CRLF",
				})
			}
		}
	}
	return problems
}

// Is reports whether a program derives an automaton, and so is an encoding.
func Is(p *program.Program) bool { return p.Derives(Delta) && p.Derives(Final) }

// IsDefault reports whether this is the built-in default, which alone may be
// helped by state merging, pruning and earlier automata.
func (e *Encoding) IsDefault() bool { return e.BuiltIn && e.Name == Default }

// Optimizes reports whether only optimal answer sets count.
func (e *Encoding) Optimizes() bool {
	return len(statements(e.Program, syntax.Optimize, syntax.WeakConstraint)) > 0
}

// TakesWordsOnDemand reports whether "no automaton" for some words holds for more words too.
func (e *Encoding) TakesWordsOnDemand() bool { return e.Lazy && !e.Optimizes() }

// AllowsErrors reports whether the encoding reads the fact errors/1.
func (e *Encoding) AllowsErrors() bool { return e.Gets(facts.Errors) }

// Paths returns the files on which the encoding depends, missing ones too.
func (e *Encoding) Paths() []string {
	if e.BuiltIn {
		return nil
	}
	return e.Program.Paths()
}

// Fingerprint is the same for encodings with the same name, files and texts.
func (e *Encoding) Fingerprint() [sha256.Size]byte {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %t", e.Name, e.BuiltIn)
	if e.Program != nil {
		for _, file := range e.Program.Files {
			fmt.Fprintf(hash, " %q %d %s", file.Path, len(file.Text), file.Text)
		}
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// Obstacles returns the errors that keep the encoding from running.
func (e *Encoding) Obstacles(allowScripts bool) []source.Problem {
	if e.Program == nil {
		return nil
	}
	errors := slices.DeleteFunc(slices.Clone(e.Problems), func(p source.Problem) bool { return p.Severity != source.Error })
	scripts := statements(e.Program, syntax.Script)
	if !allowScripts {
		for _, script := range scripts {
			errors = append(errors, source.Problem{
				Location: script.Location, Severity: source.Error, Code: "script",
				Message: "this script was not run; if you trust it, turn on the setting allowScripts or pass --allow-scripts",
			})
		}
	}
	for _, output := range []program.Signature{Delta, Final} {
		if len(errors) == 0 && len(scripts) == 0 && !e.Program.Derives(output) {
			errors = append(errors, e.problem("encoding", fmt.Sprintf("no rule derives %s; an encoding derives %s and %s", output, Delta, Final)))
		}
	}
	return errors
}

// problem returns an error about the encoding as a whole.
func (e *Encoding) problem(code, message string) source.Problem {
	main := e.Program.Files[0].File
	return source.Problem{Location: main.At(main.Line(0)), Severity: source.Error, Code: code, Message: message}
}

func statements(p *program.Program, kinds ...syntax.Kind) []program.Statement {
	if p == nil {
		return nil
	}
	var found []program.Statement
	for _, statement := range p.Statements {
		if slices.Contains(kinds, statement.Kind) {
			found = append(found, statement)
		}
	}
	return found
}
