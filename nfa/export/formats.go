// Package export writes automata for people and for other programs.
package export

import (
	"context"
	"slices"

	"nfa-lsp/nfa"
)

// A Format is a kind of file that an automaton can be written as.
type Format struct {
	Name      string
	Extension string
	Title     string
	Write     writer
}

type writer = func(context.Context, *nfa.Automaton) ([]byte, error)

// Formats lists the formats.
var Formats = []Format{
	{"dot", ".dot", "Graphviz DOT", infallible(DOT)},
	{"svg", ".svg", "SVG picture", graphviz("svg")},
	{"png", ".png", "PNG picture", graphviz("png")},
	{"mermaid", ".mmd", "Mermaid flowchart", infallible(mermaid)},
	{"regex", ".regex", "regular expression", regexLine},
	{"jflap", ".jff", "JFLAP automaton", expanding(jflap)},
	{"mata", ".mata", "Mata automaton", expanding(mata)},
	{"att", ".att", "AT&T text for OpenFst", expanding(infallible(att))},
	{"syms", ".syms", "OpenFst symbol table", expanding(infallible(symbolTable))},
}

// Names returns the names of the formats.
func Names() []string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return names
}

// Lookup returns the format that has a name.
func Lookup(name string) (Format, bool) {
	if i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name }); i >= 0 {
		return Formats[i], true
	}
	return Format{}, false
}

func infallible(write func(*nfa.Automaton) string) writer {
	return func(_ context.Context, a *nfa.Automaton) ([]byte, error) { return []byte(write(a)), nil }
}

// expanding is for the formats whose readers know no classes. They get a transition for each member.
func expanding(write writer) writer {
	return func(ctx context.Context, a *nfa.Automaton) ([]byte, error) { return write(ctx, a.Expanded()) }
}
