package analysis

import (
	"iter"
	"slices"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Symbol is something with a name: a predicate, a constant or a variable.
type Symbol struct {
	// Kind is syntax.Atom, syntax.Constant or syntax.Variable.
	Kind syntax.Kind
	// Signature has an arity only for a predicate.
	program.Signature
	// Location is the name that the symbol was found by.
	source.Location

	statement syntax.Node
	part      source.Location // the #program that has a constant as its parameter
}

// A Reference is one mention of a symbol.
type Reference struct {
	source.Location // of the name alone
	// Defines is set for a head, #defined or #const, a parameter of #program,
	// and a variable in a positive atom of a body or condition.
	Defines   bool
	Statement syntax.Node
}

// SymbolAt returns the symbol whose name a cursor touches.
func (a *Analysis) SymbolAt(file *syntax.File, offset int) (Symbol, bool) {
	for _, at := range [...]int{offset, offset - 1} {
		if path := file.PathTo(at); len(path) > 1 {
			if symbol, ok := a.symbol(path); ok && symbol.Contains(offset) {
				return symbol, true
			}
		}
	}
	return Symbol{}, false
}

func (a *Analysis) symbol(path []syntax.Node) (Symbol, bool) {
	node, parent := path[len(path)-1], path[len(path)-2]
	symbol := Symbol{Kind: node.Kind(), Signature: program.Signature{Name: node.Name()}, Location: nameAt(node), statement: path[0]}
	switch node.Kind() {
	case syntax.Variable:
	case syntax.Constant:
		i := slices.IndexFunc(a.Statements, func(s program.Statement) bool { return s.Node == path[0] })
		symbol.part = declaringPart(a.Statements[i], symbol.Name)
		return symbol, parent.Kind() != syntax.TheoryAtom
	case syntax.Atom, syntax.Signature:
		symbol.Kind = syntax.Atom
		program.Occurrences(node, func(o program.Occurrence) { symbol.Signature = o.Signature })
	default:
		return Symbol{}, false
	}
	return symbol, true
}

// declaringPart returns the #program in force at a statement, if that has the name as a parameter.
func declaringPart(statement program.Statement, name string) source.Location {
	for parameter := range statement.Part.Children() {
		if parameter.Kind() == syntax.Constant && parameter.Text() == name {
			return statement.Part.Location()
		}
	}
	return source.Location{}
}

// References yields all mentions of a symbol in the program. Those of a
// predicate include its classical negation. The symbol may come from another
// program that shares its file.
func (a *Analysis) References(symbol Symbol) iter.Seq[Reference] {
	if symbol.Kind == syntax.Variable {
		return slices.Values(variableReferences(symbol))
	}
	return referencesIn(a.Statements, symbol)
}

// DefinedInRelatives returns where the program's relatives define a symbol.
// Of the facts in one file it returns only the first.
func (a *Analysis) DefinedInRelatives(symbol Symbol) (definitions []Reference) {
	if !symbol.IsShared() {
		return nil
	}
	var statements []program.Statement
	for _, node := range a.Contract.Family.Relatives {
		statements = append(statements, program.Statement{Location: node.Location(), Kind: node.Kind(), Node: node})
	}
	hasFact := map[*source.File]bool{}
	for reference := range referencesIn(statements, symbol) {
		isFact := reference.Statement.IsFact()
		isFurtherFact := isFact && hasFact[reference.File]
		if reference.Defines && !isFurtherFact {
			definitions = append(definitions, reference)
			hasFact[reference.File] = hasFact[reference.File] || isFact
		}
	}
	return definitions
}

func referencesIn(statements []program.Statement, symbol Symbol) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		more := true
		for i := 0; more && i < len(statements); i++ {
			visitReferences(statements[i], symbol, func(reference Reference) { more = more && yield(reference) })
		}
	}
}

func visitReferences(statement program.Statement, symbol Symbol, visit func(Reference)) {
	switch signature := positive(symbol.Signature); {
	case !strings.Contains(statement.Text(), signature.Name):
	case symbol.Kind == syntax.Atom:
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			if positive(o.Signature) == signature {
				defines := o.Role&defining != 0 && o.Signature == symbol.Signature
				visit(Reference{nameAt(o.Node), defines, statement.Node})
			}
		})
	case samePlace(declaringPart(statement, symbol.Name), symbol.part):
		program.Constants(statement.Node, func(n syntax.Node) {
			if n.Text() == symbol.Name {
				defines := statement.Kind == syntax.Program || statement.Kind == syntax.Const && n == statement.Node.Child(0)
				visit(Reference{n.Location(), defines, statement.Node})
			}
		})
	}
}

// samePlace compares by path, since two programs may have read one file each.
func samePlace(a, b source.Location) bool {
	if a.File == nil || b.File == nil {
		return a == b
	}
	return a.File.Path == b.File.Path && a.Span == b.Span
}

// IsVariable reports whether the symbol is a variable, and so lives in a single statement.
func (s Symbol) IsVariable() bool { return s.Kind == syntax.Variable }

// IsShared reports whether other files can mention the symbol. They cannot
// mention a variable, or a parameter of a #program.
func (s Symbol) IsShared() bool { return !s.IsVariable() && s.part.File == nil }

// IsLocal reports whether a variable belongs to one element of an aggregate, or to a conditional literal.
func (s Symbol) IsLocal() bool {
	_, _, scope := s.variable()
	return scope.Kind() != syntax.None
}

// variable returns the uses of all variables in the symbol's statement, its own
// number among them, and the element that it is local to.
func (s Symbol) variable() (uses []use, id int, scope syntax.Node) {
	var v variables
	v.collect(s.statement)
	id = v.uses[slices.IndexFunc(v.uses, func(u use) bool { return u.node.Span() == s.Span })].variable
	return v.uses, id, v.uses[v.all[id].first].element
}

// IsReplaced reports whether a value takes the place of a constant in a statement.
func (a *Analysis) IsReplaced(statement program.Statement, name string) bool {
	return a.constants[name].Kind() != syntax.None || a.FixedConstant(name) != nil || declaringPart(statement, name).File != nil
}

func variableReferences(symbol Symbol) []Reference {
	uses, id, scope := symbol.variable()
	var references []Reference
	for _, u := range uses {
		if u.variable == id {
			defines := !u.inHead && u.element == scope && u.isInPositiveAtom()
			references = append(references, Reference{u.node.Location(), defines, symbol.statement})
		}
	}
	return references
}

// Fixed returns what the contract says of a symbol, or nil.
func (a *Analysis) Fixed(symbol Symbol) *Fixed {
	if symbol.Kind == syntax.Constant && symbol.part.File == nil {
		return a.FixedConstant(symbol.Name)
	}
	if p := a.predicates[positive(symbol.Signature)]; symbol.Kind == syntax.Atom && p != nil {
		if p.Input != nil {
			return p.Input
		}
		return p.Output
	}
	return nil
}

// String returns the name, with the arity for a predicate.
func (s Symbol) String() string {
	if s.Kind == syntax.Atom {
		return s.Signature.String()
	}
	return s.Name
}
