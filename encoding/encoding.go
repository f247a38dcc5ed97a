// Package encoding connects automata and clingo. It loads an encoding,
// writes a sample as facts, solves for one size and decodes the answer.
package encoding

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/encoding/properties"
	"nfa-lsp/source"
)

// The predicates from which the automaton is read.
var (
	Delta = properties.Delta
	Final = properties.Final
)

// An Encoding is a way to find an automaton of a given size: a logic program,
// or one of the built-in methods that need no solver. It is immutable.
type Encoding struct {
	// Name is a built-in's name, or a file's path as the user wrote it.
	Name string
	// BuiltIn says that it has no file. What is true of it is in its Properties.
	BuiltIn bool
	Header
	Properties properties.Properties
	// Program is nil for a method.
	Program *program.Program
	// Problems are those of the syntax, the includes, the header and the symmetry breaking.
	Problems []source.Problem

	backend backend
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
	return program.Join(dir, name)
}

// New returns the encoding of a program that was loaded with [facts.File] provided.
func New(name string, p *program.Program) *Encoding {
	header, problems := readHeader(p)
	e := &Encoding{Name: name, Program: p, Header: header, Properties: properties.Of(p)}
	e.Problems = slices.Concat(p.Problems, problems, invoke.OverlongComments(p), incMode(p), symmetryProblems(e.Properties.Symmetry))
	e.backend = clingoBackend{e}
	return e
}

// symmetryProblems tells of a rule that clashes with the symmetry breaking of a built-in encoding.
func symmetryProblems(symmetry properties.Symmetry) []source.Problem {
	if symmetry.Clash == nil {
		return nil
	}
	problem := source.Problem{
		Location: symmetry.Clash.Location, Severity: source.Warning, Code: "symmetry",
		Message: "this rule depends on how the states are numbered, so it can clash with the symmetry breaking that was copied from a built-in encoding. " +
			"That symmetry breaking is left out, which can make solving slower. To keep it, remove this rule",
	}
	for _, constraint := range symmetry.Constraints {
		problem.Related = append(problem.Related, source.Note{Location: constraint.Location, Message: "this constraint is left out"})
	}
	return []source.Problem{problem}
}

// Is reports whether a program derives an automaton from the generated facts, and so is an encoding.
func Is(p *program.Program) bool { return derivesAutomaton(p.Derives) && ReadsFacts(p) }

// HasRules reports whether the encoding is a logic program, and not a method.
func (e *Encoding) HasRules() bool { return e.Program != nil }

// Optimizes reports whether only optimal answer sets count.
func (e *Encoding) Optimizes() bool {
	return len(statements(e.Program, syntax.Optimize, syntax.WeakConstraint)) > 0
}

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
	if e.HasRules() {
		for _, file := range e.Program.Files {
			fmt.Fprintf(hash, " %q %d %s", file.Path, len(file.Text), file.Text)
		}
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// Obstacles returns the errors that keep the encoding from running.
func (e *Encoding) Obstacles(allowScripts bool) []source.Problem {
	if !e.HasRules() {
		return nil
	}
	errors := slices.DeleteFunc(slices.Clone(e.Problems), func(p source.Problem) bool { return p.Severity != source.Error })
	errors = invoke.AddProblems(errors, invoke.Obstacles(e.Program, allowScripts)...)
	if len(errors) > 0 || len(statements(e.Program, syntax.Script)) > 0 {
		return errors
	}
	for _, output := range []program.Signature{Delta, Final} {
		if !e.Program.Derives(output) {
			message := fmt.Sprintf("no rule derives %s. An encoding derives %s and %s", output, Delta, Final)
			return []source.Problem{invoke.ProblemOf(e.Program, "encoding", message)}
		}
	}
	return nil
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
