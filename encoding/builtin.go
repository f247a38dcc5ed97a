package encoding

import (
	"cmp"
	"context"
	"embed"

	"nfa-lsp/clingo/program"
	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// Default names the encoding that is used when none is named.
const Default = "default"

//go:embed builtin/*.lp
var builtInFiles embed.FS

// A method finds an automaton of one size without clingo, on up to the given
// number of cores. A nil automaton with no error means that there is none.
type method func(ctx context.Context, instance Instance, jobs int) (*nfa.Automaton, error)

// A Description tells users of one built-in encoding.
type Description struct {
	Name, Summary string
	method        method // nil for the file builtin/NAME.lp
}

// BuiltIns lists the built-in encodings. Each one that has an answer at some
// size has one at every larger size too.
var BuiltIns = []Description{
	{Name: Default, Summary: "the fastest; finds the true minimum"},
	{Name: "plain", Summary: "the shortest correct one, to start a variant from"},
	{Name: "paper", Summary: "rules 11 to 24 of Wieczorek, Jastrzab and Unold; may need more states than the minimum"},
}

// BuiltInNames returns the names of [BuiltIns].
func BuiltInNames() []string {
	names := make([]string, len(BuiltIns))
	for i, description := range BuiltIns {
		names[i] = description.Name
	}
	return names
}

// BuiltIn returns a built-in encoding, or nil. The empty name is the default.
// Its text is Program.Files[0].Text.
func BuiltIn(name string) *Encoding {
	name = cmp.Or(name, Default)
	for _, description := range BuiltIns {
		if description.Name != name {
			continue
		}
		e := &Encoding{Name: name, method: description.method}
		if text, err := builtInFiles.ReadFile("builtin/" + name + ".lp"); err == nil {
			e = New(name, program.Load(source.NewFile("<"+name+">", string(text)), nil, program.Options{}))
		}
		e.BuiltIn = true
		return e
	}
	return nil
}
