package analysis

import (
	"fmt"
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// CanRename returns why a symbol cannot have any other name, or nil.
func (a *Analysis) CanRename(symbol Symbol) error {
	switch {
	case a.Fixed(symbol) != nil:
		return fmt.Errorf("%s cannot be renamed: it is part of the program's fixed input and output", symbol)
	case symbol.statement.Kind() == syntax.Broken, symbol.Kind != syntax.Variable && a.unfinished[positive(symbol.Signature).Name]:
		return fmt.Errorf("%s stands in a statement with a syntax error. Correct that first", symbol)
	case symbol.Kind == syntax.Variable:
		return nil
	case symbol.Kind == syntax.Atom && symbol.Signature == query && a.IncMode().Kind() != syntax.None:
		return fmt.Errorf("%s cannot be renamed: <incmode> sets it", symbol)
	}
	for _, include := range a.Includes {
		if include.File == nil && !include.Provided {
			return fmt.Errorf("%s may also stand in %s, which cannot be read. Correct the #include at %s first", symbol, include.Text(), include.Location)
		}
	}
	for _, p := range a.Predicates {
		isOther := positive(p.Signature) != positive(symbol.Signature)
		isSameAtPresent := positive(a.atPresent(p.Signature)) == positive(a.atPresent(symbol.Signature))
		if symbol.Kind == syntax.Atom && p.Roles != 0 && isOther && isSameAtPresent {
			return fmt.Errorf("%s cannot be renamed: for telingo, %s is the same predicate at another time step", symbol, p.Signature)
		}
	}
	return nil
}

// Rename returns the places where a new name must replace the symbol's, or why
// that would change what the program means.
func (a *Analysis) Rename(symbol Symbol, name string) ([]source.Location, error) {
	if err := a.CanRename(symbol); err != nil {
		return nil, err
	}
	want, letter := syntax.Identifier, "a lower-case"
	if symbol.Kind == syntax.Variable {
		want, letter = syntax.VariableName, "an upper-case"
	}
	if token := syntax.Lex(name); token.Kind != want || token.End < len(name) {
		return nil, fmt.Errorf(`%q cannot be the new name. It must start with %s letter, go on with ASCII letters, digits, _ or ', and not be "not"`, name, letter)
	}
	if name == symbol.Text() {
		return nil, nil
	}
	references := slices.Collect(a.References(symbol))
	if err := a.clash(symbol, name, references); err != nil {
		return nil, err
	}
	var places []source.Location
	for _, reference := range references {
		places = append(places, reference.Location)
	}
	if symbol.Kind == syntax.Atom {
		for _, doc := range a.docs()[positive(symbol.Signature)] {
			if len(references) > 0 && a.File(doc.name.File) != nil {
				places = append(places, doc.name)
			}
		}
	}
	return places, nil
}

// clash returns why a symbol cannot have one particular name, or nil.
func (a *Analysis) clash(symbol Symbol, name string, references []Reference) error {
	renamed := symbol
	renamed.Name = name
	// An optional input is harmless as the new name of what the program derives itself.
	if fixed := a.Fixed(renamed); fixed != nil && (!fixed.Optional || !a.Derives(symbol.Signature)) {
		return fmt.Errorf("%s is part of the program's fixed input and output", renamed)
	}
	var taken []Reference
	switch symbol.Kind {
	case syntax.Variable:
		taken = captured(symbol, name)
	case syntax.Constant:
		for _, statement := range a.Statements {
			program.Constants(statement.Node, func(n syntax.Node) {
				if n.Text() == name {
					taken = append(taken, Reference{Location: n.Location()})
				}
			})
		}
	default:
		taken = slices.Collect(a.References(renamed))
		for _, reference := range references {
			path := reference.Statement.File().PathTo(reference.Start)
			arities := 0
			program.Occurrences(path[len(path)-1], func(program.Occurrence) { arities++ })
			if arities > 1 {
				return fmt.Errorf("the pool at %s also stands for another predicate. Split it first", reference.Location)
			}
		}
	}
	if len(taken) > 0 {
		return fmt.Errorf("%s is already used at %s", renamed, taken[0].Location)
	}
	return nil
}

// captured returns the variables of a name that share a scope with a symbol.
func captured(symbol Symbol, name string) []Reference {
	uses, _, scope := symbol.variable()
	var taken []Reference
	for _, u := range uses {
		sharesScope := scope.Kind() == syntax.None || u.element.Kind() == syntax.None || u.element == scope
		if u.node.Text() == name && sharesScope {
			taken = append(taken, Reference{Location: u.node.Location()})
		}
	}
	return taken
}
