package encoding

import (
	"cmp"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/builtin"
	"nfa-lsp/encoding/properties"
	"nfa-lsp/nfa/backtrack"
	"nfa-lsp/source"
)

// Default names the encoding that is used when none is named.
const Default = "default"

// A Description tells users of one built-in encoding.
type Description struct {
	Name, Summary string
	method        *backtrack.Method // nil for the file builtin/NAME.lp
}

// BuiltIns lists the built-in encodings.
var BuiltIns = []Description{
	{Name: Default, Summary: "the fastest; finds the true minimum"},
	{Name: "plain", Summary: "the shortest correct one, to start a variant from"},
	{Name: "paper", Summary: "rules 11 to 24 of Wieczorek, Jastrzab and Unold; may need more states than the minimum"},
	{Name: "sat", Summary: "the paper's SAT model, constraints 25 to 29, as clauses"},
	{Name: "dfa", Summary: "the smallest complete DFA"},
	{"ra-ps1", "backtracking on many sets of final states at once, each with a random ordering", &backtrack.Method{Scheme: 1, Random: true}},
	{"ra-ps2", "backtracking with all orderings at once, on sets of final states in random order", &backtrack.Method{Scheme: 2, Random: true}},
	{"oa-ps1", "backtracking on many sets of final states at once, with the orderings in turn", &backtrack.Method{Scheme: 1}},
	{"oa-ps2", "backtracking with all orderings at once, on the smallest sets of final states first", &backtrack.Method{Scheme: 2}},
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
	if load := builtInLoaders[cmp.Or(name, Default)]; load != nil {
		return load()
	}
	return nil
}

// builtInLoaders parse each built-in encoding once, when it is first wanted.
var builtInLoaders = func() map[string]func() *Encoding {
	loaders := map[string]func() *Encoding{}
	for _, description := range BuiltIns {
		loaders[description.Name] = sync.OnceValue(description.load)
	}
	return loaders
}()

func (d Description) load() *Encoding {
	if d.method != nil {
		return &Encoding{Name: d.Name, BuiltIn: true, Properties: properties.OfMethod(), backend: methodBackend{*d.method}}
	}
	e := New(d.Name, program.Load(source.NewFile("<"+d.Name+">", builtin.Text(d.Name)), nil, program.Options{}))
	e.BuiltIn = true
	return e
}
