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
	Write     func(context.Context, *nfa.Automaton) ([]byte, error)
}

// Formats lists the formats.
var Formats = []Format{
	{"dot", ".dot", "Graphviz DOT", infallible(DOT)},
	{"svg", ".svg", "SVG picture", graphviz("svg")},
	{"png", ".png", "PNG picture", graphviz("png")},
	{"mermaid", ".mmd", "Mermaid flowchart", infallible(mermaid)},
	{"regex", ".regex", "regular expression", regexLine},
	{"jflap", ".jff", "JFLAP automaton", jflap},
	{"mata", ".mata", "Mata automaton", mata},
	{"att", ".att", "AT&T text for OpenFst", infallible(att)},
	{"syms", ".syms", "OpenFst symbol table", infallible(symbolTable)},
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

func infallible(write func(*nfa.Automaton) string) func(context.Context, *nfa.Automaton) ([]byte, error) {
	return func(_ context.Context, a *nfa.Automaton) ([]byte, error) { return []byte(write(a)), nil }
}
