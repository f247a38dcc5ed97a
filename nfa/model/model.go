// Package model reads automata from files: our JSON, Graphviz's DOT and JFLAP's XML.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxSize is the most states, and the most transitions, that a file may
// describe. An exported automaton with so many would be past the limit on a file's size.
const maxSize = 4_000_000

var errTooLarge = fmt.Errorf("the automaton is too large. The limit is %d states, and as many transitions", maxSize)

// A Model is an automaton as a file gives it.
type Model struct {
	Automaton *nfa.Automaton
	// Symbols says how its words are split into symbols.
	Symbols sample.Mode
	// Warnings say where the file could mean something else, and how it was read.
	Warnings []string
}

// Options say how to read a file.
type Options struct {
	// Symbols decides whether a JFLAP label such as "ab" is two symbols or one.
	Symbols sample.Mode
}

// A format is a kind of file that holds an automaton.
type format struct {
	extensions []string
	recognize  func(text string) bool
	read       func(budget *nfa.Budget, text string, options Options) (Model, error)
}

var jsonFormat = format{[]string{".json"}, isJSON, readJSON}

var formats = []format{
	jsonFormat,
	{[]string{".dot", ".gv"}, isDOT, readDOT},
	{[]string{".jff"}, isJFLAP, readJFLAP},
}

// Recognize reports whether the content of a file is that of an automaton.
func Recognize(file *source.File) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return f.recognize(file.Text) })
}

// Read reads an automaton in the format that the file's content shows, or else
// its name. Its errors and warnings start with the file's path.
func Read(ctx context.Context, file *source.File, options Options) (Model, error) {
	f, known := formatOf(file)
	if !known {
		return Model{}, fmt.Errorf("%s: this is not an automaton. Give what `learn --format json` writes, a DOT file or a JFLAP file", file.Path)
	}
	m, err := f.read(nfa.NewBudget(ctx, nfa.DefaultSteps), file.Text, options)
	if errors.Is(err, nfa.ErrBudget) {
		err = errors.New("the automaton is too large once its transitions on the empty word are removed")
	}
	if err != nil {
		return Model{}, fmt.Errorf("%s: %w", file.Path, err)
	}
	for i, warning := range m.Warnings {
		m.Warnings[i] = file.Path + ": " + warning
	}
	m.Symbols = cmp.Or(m.Symbols, sample.ModeFor(m.Automaton.Classes.Expand(m.Automaton.Alphabet)))
	return m, nil
}

func formatOf(file *source.File) (format, bool) {
	for _, f := range formats {
		if f.recognize(file.Text) {
			return f, true
		}
	}
	extension := strings.ToLower(filepath.Ext(file.Path))
	for _, f := range formats {
		if slices.Contains(f.extensions, extension) {
			return f, true
		}
	}
	// If the file looks like JSON, that reader says best what is wrong with it.
	return jsonFormat, strings.HasPrefix(strings.TrimSpace(file.Text), "{")
}
