package answers

import (
	"slices"
	"strconv"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Derivations returns the heads that may derive an atom, and the terms of the
// #show statements that may print it. It leaves out those whose written
// arguments differ from the atom's, so a fact leads to its own line.
func Derivations(p *program.Program, atom clingo.Term) (places []source.Location) {
	predicate := PredicateOf(atom)
	_, arguments := atom.Split()
	m := newMatcher(p)
	for _, statement := range p.Statements {
		if term := statement.Node.Child(0); showsTerm(statement) && m.mayEqual(term, atom) {
			places = append(places, term.Location())
		}
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			if o.Role == program.Derived && o.Signature == predicate && m.mayHaveArguments(o.Node, arguments) {
				places = append(places, o.Node.Location())
			}
		})
	}
	return places
}

// A matcher compares the terms of a program with values.
type matcher struct {
	hasConst map[string]bool // the names that a #const replaces
}

func newMatcher(p *program.Program) matcher {
	m := matcher{hasConst: map[string]bool{}}
	for _, statement := range p.Statements {
		if statement.Kind == syntax.Const {
			m.hasConst[statement.Node.Child(0).Text()] = true
		}
	}
	return m
}

// mayHaveArguments reports whether some alternative of an atom, a function or a tuple may have these arguments.
func (m matcher) mayHaveArguments(node syntax.Node, arguments []clingo.Term) bool {
	if node.Len() == 0 {
		return len(arguments) == 0
	}
	return slices.ContainsFunc(slices.Collect(node.Children()), func(alternative syntax.Node) bool {
		return slices.EqualFunc(slices.Collect(alternative.Children()), arguments, m.mayEqual)
	})
}

// mayEqual reports whether a written term may have a value. It says yes to what only grounding can tell.
func (m matcher) mayEqual(term syntax.Node, value clingo.Term) bool {
	switch term.Kind() {
	case syntax.Number:
		number, isNumber := value.Int()
		written, err := strconv.ParseInt(term.Text(), 0, 64)
		return isNumber && (err != nil || int(written) == number)
	case syntax.String:
		return term.Text() == string(value)
	case syntax.Constant:
		// Any name may stand for a number, through -c or as a program part's parameter.
		_, isNumber := value.Int()
		return isNumber || m.hasConst[term.Text()] || term.Text() == string(value)
	case syntax.Function:
		name, arguments := value.Split()
		return name == term.Name() && m.mayHaveArguments(term, arguments)
	}
	return true
}
