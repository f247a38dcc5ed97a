package properties

import (
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// A column is one argument of a predicate.
type column struct {
	predicate program.Signature
	index     int
}

var (
	state    = program.Signature{Name: "q", Arity: 1}
	symbol   = program.Signature{Name: "symbol", Arity: 1}
	prefix   = program.Signature{Name: "prefix", Arity: 1}
	positive = program.Signature{Name: "positive", Arity: 1}
	negative = program.Signature{Name: "negative", Arity: 1}
	join     = program.Signature{Name: "join", Arity: 3}

	stateColumns  = []column{{state, 0}, {Delta, 0}, {Delta, 2}, {Final, 0}}
	symbolColumns = []column{{symbol, 0}, {Delta, 1}}
	prefixColumns = []column{{prefix, 0}, {positive, 0}, {negative, 0}, {join, 0}, {join, 2}}
)

// termIn returns the text of an atom's argument in this column, or "" for an atom of another predicate.
func (c column) termIn(atom syntax.Node) string {
	if signatureOf(atom, atom.Child(0)) != c.predicate {
		return ""
	}
	return atom.Child(0).Child(c.index).Text()
}

// A variable is a name within one statement.
type variable struct {
	statement syntax.Node
	name      string
}

// A domain is the columns and variables that can hold one kind of value, such as states.
type domain struct {
	known     []column
	columns   map[column]bool
	variables map[variable]bool
}

// domainOf follows values from the known columns through the statements' variables.
func domainOf(statements []program.Statement, known []column) domain {
	d := domain{known, map[column]bool{}, map[variable]bool{}}
	neighbours := map[any][]any{}
	connect := func(a, b any) {
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
	for _, statement := range statements {
		walk(statement.Node, func(node syntax.Node, above []syntax.Node) {
			if node.Kind() != syntax.Variable {
				return
			}
			here := variable{statement.Node, node.Text()}
			if at, isArgument := columnOf(node, above); isArgument {
				connect(here, at)
			} else if other, _ := comparedWith(node, above); other.Kind() == syntax.Variable {
				connect(here, variable{statement.Node, other.Text()})
			}
		})
	}
	var queue []any
	for _, c := range known {
		queue = append(queue, c)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0].(type) {
		case column:
			d.columns[next] = true
		case variable:
			d.variables[next] = true
		}
		queue = append(queue, neighbours[queue[0]]...)
		delete(neighbours, queue[0])
	}
	return d
}

// holds reports whether a node of a statement is a variable of the domain.
func (d domain) holds(statement, node syntax.Node) bool {
	return node.Kind() == syntax.Variable && d.variables[variable{statement, node.Text()}]
}

// hasOtherKind reports whether the domain has reached a column that is known to hold another kind of value.
func (d domain) hasOtherKind(p *program.Program, at column) bool {
	return isFixed(p, at.predicate) && d.columns[at] && !slices.Contains(d.known, at)
}

// columnOf returns the column of a term that is a whole argument of an atom.
func columnOf(term syntax.Node, above []syntax.Node) (at column, isArgument bool) {
	if len(above) < 2 || above[len(above)-2].Kind() != syntax.Atom {
		return at, false
	}
	atom, arguments := above[len(above)-2], above[len(above)-1]
	return column{signatureOf(atom, arguments), slices.Index(slices.Collect(arguments.Children()), term)}, true
}

// comparedWith returns the other side of a comparison of two terms, or the zero
// Node, and whether the comparison asks only if they are equal.
func comparedWith(term syntax.Node, above []syntax.Node) (other syntax.Node, isEquality bool) {
	comparison := above[len(above)-1]
	if comparison.Kind() != syntax.Comparison || comparison.Len() != 3 {
		return other, false
	}
	other = comparison.Child(0)
	if other == term {
		other = comparison.Child(2)
	}
	return other, slices.Contains([]string{"=", "==", "!=", "<>"}, comparison.Child(1).Text())
}
