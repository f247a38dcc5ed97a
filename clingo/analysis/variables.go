package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// variables are those of one statement. A variable that stands outside all
// elements is global; any other is local to each element that has it.
type variables struct {
	uses []use // in the order of the text
	all  []variable
	ids  map[scopedName]int
}

type scopedName struct {
	name    string
	element syntax.Node // the zero Node for a global variable
}

type variable struct {
	first int // the index of its first use
	count int // of its uses
}

// A use is one occurrence of a variable.
type use struct {
	node     syntax.Node
	variable int
	element  syntax.Node // the scope that it stands in, or the zero Node
	literal  syntax.Node // the innermost around it, or the zero Node
	inPool   bool
	inHead   bool // outside every Body and Condition
}

func (u use) isInPositiveAtom() bool {
	return u.literal.Child(0).Kind() == syntax.Atom && u.literal.Negations() == 0
}

// collect replaces the contents by those of a statement, and keeps the memory.
func (v *variables) collect(statement syntax.Node) {
	v.uses, v.all = v.uses[:0], v.all[:0]
	v.walk(statement, use{inHead: true}, syntax.None)
	if len(v.uses) == 0 {
		return
	}
	const smallMap = 8 // To clear a larger one is slower than to make a new one.
	if v.ids == nil || len(v.ids) > smallMap {
		v.ids = map[scopedName]int{}
	}
	clear(v.ids)
	// The global variables come first, so that a use in an element finds them.
	for _, global := range [...]bool{true, false} {
		for i, u := range v.uses {
			if global == (u.element.Kind() == syntax.None) {
				v.resolve(i)
			}
		}
	}
}

// walk records the uses below a node. place describes the surroundings of the node.
func (v *variables) walk(n syntax.Node, place use, parent syntax.Kind) {
	switch n.Kind() {
	case syntax.Variable, syntax.Anonymous:
		place.node = n
		v.uses = append(v.uses, place)
	case syntax.Element:
		if parent != syntax.Disjunction || n.Len() > 1 {
			place.element = n
		}
	case syntax.Literal:
		place.literal = n
	case syntax.Body, syntax.Condition:
		place.inHead = false
	case syntax.Atom, syntax.Function, syntax.Call, syntax.Tuple, syntax.Absolute:
		place.inPool = place.inPool || n.Len() > 1
	}
	for i := range n.Len() {
		if child := n.Child(i); child.Len() > 0 || child.Kind() == syntax.Variable || child.Kind() == syntax.Anonymous {
			v.walk(child, place, n.Kind())
		}
	}
}

// resolve finds or adds the variable of a use. Each underscore is a new variable.
func (v *variables) resolve(i int) {
	u := &v.uses[i]
	name := scopedName{name: u.node.Text()}
	id, known := v.ids[name]
	name.element = u.element
	if !known && u.element.Kind() != syntax.None {
		id, known = v.ids[name]
	}
	if !known {
		id = len(v.all)
		v.all = append(v.all, variable{first: i})
		if u.node.Kind() == syntax.Variable {
			v.ids[name] = id
		}
	}
	u.variable = id
	v.all[id].count++
}

// within returns the uses in a part of the statement.
func (v *variables) within(n syntax.Node) []use {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(v.uses, offset, func(u use, offset int) int { return cmp.Compare(u.node.Span().Start, offset) })
		return i
	}
	return v.uses[from(n.Span().Start):from(n.Span().End)]
}

func (a *Analysis) checkVariables() []source.Problem {
	var problems []source.Problem
	s := safety{analysis: a}
	for _, statement := range a.Statements {
		s.collect(statement.Node)
		if len(s.uses) == 0 || statement.Kind == syntax.Broken {
			continue
		}
		unsafe := s.unsafeVariables(statement)
		for id, variable := range s.all {
			switch first := s.uses[variable.first]; {
			case unsafe.has(id):
				problems = append(problems, s.explain(first))
			case variable.count == 1 && !strings.HasPrefix(first.node.Text(), "_"):
				problems = append(problems, singleton(first))
			}
		}
	}
	return problems
}

func singleton(u use) source.Problem {
	problem := source.Problem{
		Location: u.node.Location(), Severity: source.Hint, Code: "singleton",
		Message: fmt.Sprintf("%s is used only once", u.node.Text()),
	}
	// Elsewhere, as under "not", an underscore could mean something else.
	inAtom := !u.inHead && u.isInPositiveAtom()
	if inAtom && u.element.Child(0) != u.literal {
		problem.Message += ". Write _ if any value will do"
		problem.Fixes = []source.Fix{replace("Replace by _", problem.Span, "_")}
	}
	return problem
}
