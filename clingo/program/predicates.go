package program

import (
	"strconv"

	"nfa-lsp/clingo/syntax"
)

// A Signature names a predicate. The name of a classically negated one starts with "-".
type Signature struct {
	Name  string
	Arity int
}

// String returns NAME/ARITY.
func (s Signature) String() string { return s.Name + "/" + strconv.Itoa(s.Arity) }

// A Role is what a statement does with a predicate. Roles combine as bits.
type Role uint8

// The roles.
const (
	Derived  Role = 1 << iota // in a head or an #external
	Used                      // in a body or a condition, or otherwise tested
	Listed                    // as NAME/ARITY in #show or #project
	Declared                  // in #defined
)

// An Occurrence is one mention of a predicate.
type Occurrence struct {
	Signature
	Role Role
	Node syntax.Node // an Atom or a Signature
}

// Derives reports whether the predicate stands in some head or #external.
func (p *Program) Derives(s Signature) bool { return p.roles()[s]&Derived != 0 }

// Uses reports whether some statement tests the predicate.
func (p *Program) Uses(s Signature) bool { return p.roles()[s]&Used != 0 }

func (p *Program) findRoles() map[Signature]Role {
	roles := map[Signature]Role{}
	for _, statement := range p.Statements {
		Occurrences(statement.Node, func(o Occurrence) { roles[o.Signature] |= o.Role })
	}
	return roles
}

// Occurrences visits the predicates of a statement in the order of the text.
// An atom with a pool is visited once for each arity that it has.
func Occurrences(statement syntax.Node, visit func(Occurrence)) {
	role := Used
	switch statement.Kind() {
	case syntax.Rule, syntax.External, syntax.Broken:
		role = Derived
	case syntax.Defined:
		role = Declared
	}
	occurrences(statement, role, visit)
}

func occurrences(n syntax.Node, role Role, visit func(Occurrence)) {
	switch n.Kind() {
	case syntax.Signature:
		if role != Declared {
			role = Listed
		}
		arity, _ := strconv.ParseInt(n.Child(0).Text(), 0, 32) // Too large a number gives the largest.
		visit(Occurrence{Signature{predicateName(n), int(arity)}, role, n})
		return
	case syntax.Atom:
		visitArities(n, role, visit)
		return
	case syntax.Terms, syntax.Guard, syntax.Comparison:
		return
	case syntax.Body, syntax.Condition:
		role = Used
	case syntax.Literal:
		if n.Negations() > 0 {
			role = Used
		}
	}
	for i := range n.Len() {
		occurrences(n.Child(i), role, visit)
	}
}

// visitArities visits an atom once for each arity in its pool.
func visitArities(atom syntax.Node, role Role, visit func(Occurrence)) {
	name := predicateName(atom)
	if atom.Len() <= 1 {
		visit(Occurrence{Signature{name, atom.Child(0).Len()}, role, atom})
		return
	}
	seen := map[int]bool{}
	for arguments := range atom.Children() {
		if arity := arguments.Len(); !seen[arity] {
			seen[arity] = true
			visit(Occurrence{Signature{name, arity}, role, atom})
		}
	}
}

func predicateName(n syntax.Node) string {
	if n.Negative() {
		return "-" + n.Name()
	}
	return n.Name()
}

// Constants visits the constants below a node. The name of a theory atom does not count.
func Constants(n syntax.Node, visit func(syntax.Node)) {
	for i := range n.Len() {
		if child := n.Child(i); child.Kind() != syntax.Constant {
			Constants(child, visit)
		} else if n.Kind() != syntax.TheoryAtom {
			visit(child)
		}
	}
}
