package analysis

import (
	"slices"
	"strings"

	"nfa-lsp/clingo/syntax"
)

// safety finds the variables that get no value. Wherever some version of
// clingo might find one, the variable counts as bound: what is left is unsafe
// for every version.
type safety struct {
	variables
	analysis    *Analysis
	assignments []assignment
	// lifted is the only element of a head without bounds, whose condition clingo moves to the body.
	lifted syntax.Node
}

// An assignment binds the variables of a pattern once those of a value are bound.
type assignment struct{ pattern, value, element syntax.Node }

// maxUses bounds the work, which is quadratic. Larger statements are left to clingo.
const maxUses = 300

// check marks the bound variables of the collected statement, and reports
// whether the others are surely unsafe.
func (s *safety) check(statement syntax.Node) bool {
	if len(s.uses) > maxUses {
		return false
	}
	s.assignments, s.lifted = s.assignments[:0], syntax.Node{}
	switch head := statement.Child(0); {
	case head.Kind() == syntax.Aggregate && head.Len() == 1:
		s.lifted = head.Child(0)
	case head.Kind() == syntax.Disjunction:
		s.project(head)
	case statement.Kind() == syntax.External && statement.Find(syntax.Terms).Len() > 0:
		s.excuse(statement.Find(syntax.Terms)) // clingo checks its value only in part
	}
	// The atom of these two is looked up, not derived.
	headBinds := statement.Kind() == syntax.Heuristic || statement.Kind() == syntax.Project
	s.visit(statement, syntax.Node{}, !headBinds)
	if s.assign(); !slices.ContainsFunc(s.all, func(v variable) bool { return !v.bound }) {
		return true
	}
	if s.mayHaveRanges(statement) {
		statement.Walk(func(n syntax.Node) bool {
			kind := n.Kind()
			numeric := kind == syntax.Comparison || kind == syntax.Guard || kind == syntax.Binary && strings.Contains(n.Text(), "..")
			if numeric {
				s.excuse(n)
			}
			return !numeric
		})
		s.assign()
	}
	return !s.maySimplify(statement)
}

func (s *safety) visit(n, element syntax.Node, inHead bool) {
	switch n.Kind() {
	case syntax.Body, syntax.Condition:
		inHead = false
	case syntax.Element:
		element = n
	case syntax.Terms, syntax.Guard:
		return
	case syntax.Literal:
		switch inner := n.Child(0); inner.Kind() {
		case syntax.Atom:
			s.atom(inner, element, n.Negations(), inHead)
			return
		case syntax.Comparison:
			s.comparison(inner, element, n.Negations(), inHead)
			return
		case syntax.Aggregate:
			s.aggregate(inner, n.Negations())
		}
	}
	for i := range n.Len() {
		s.visit(n.Child(i), element, inHead)
	}
}

func (s *safety) atom(atom, element syntax.Node, negations int, inHead bool) {
	if negations == 0 && !inHead {
		s.bindAtom(atom, element)
	} else if negations > 0 {
		s.project(atom)
	}
}

// bindAtom knows that a pool stands for one rule for each alternative. If one
// of them lacks a variable that the rule needs, the atom does not bind it.
func (s *safety) bindAtom(atom, element syntax.Node) {
	var lacking []int
	for i := 0; atom.Len() > 1 && i < len(s.uses); i++ {
		needed := s.uses[i]
		if needed.inPool || needed.element != element || s.all[needed.variable].bound {
			continue
		}
		for alternative := range atom.Children() {
			if !slices.ContainsFunc(s.within(alternative), func(u use) bool { return u.variable == needed.variable }) {
				lacking = append(lacking, needed.variable)
				break
			}
		}
	}
	s.bind(atom, element)
	for _, variable := range lacking {
		s.all[variable].bound = false
	}
}

// project excuses the anonymous variables in a place where clingo projects them away.
func (s *safety) project(n syntax.Node) {
	for _, u := range s.within(n) {
		if u.node.Kind() == syntax.Anonymous {
			s.all[u.variable].bound = true
		}
	}
}

// equates reports whether an operator may act as "=". clingo negates a
// comparison in a head and moves it to the body.
func equates(operator string, negations int, inHead bool) bool {
	equal, unequal := operator == "=" || operator == "==", operator == "!=" || operator == "<>"
	if inHead {
		return equal || unequal
	}
	return equal && negations != 1 || unequal && negations == 1
}

func (s *safety) comparison(comparison, element syntax.Node, negations int, inHead bool) {
	if inHead {
		s.excuse(comparison)
	}
	for i := 1; i < comparison.Len(); i += 2 {
		if left, right := comparison.Child(i-1), comparison.Child(i+1); equates(comparison.Child(i).Text(), negations, inHead) {
			s.assignments = append(s.assignments, assignment{left, right, element}, assignment{right, left, element})
		}
	}
}

func (s *safety) aggregate(aggregate syntax.Node, negations int) {
	if aggregate.Find(syntax.Guard).Kind() == syntax.None {
		s.excuse(aggregate) // clingo drops it unseen
	}
	for guard := range aggregate.Children() {
		if operator := guard.Find(syntax.Operator); guard.Kind() == syntax.Guard && guard.Len() == 2 && equates(operator.Text(), negations, false) {
			s.bind(guard, syntax.Node{})
		}
	}
}

func (s *safety) assign() {
	for progress := true; progress; {
		waiting := len(s.assignments)
		s.assignments = slices.DeleteFunc(s.assignments, func(a assignment) bool {
			ready := !slices.ContainsFunc(s.within(a.value), func(u use) bool { return !s.all[u.variable].bound })
			if ready {
				s.bind(a.pattern, a.element)
			}
			return ready
		})
		progress = len(s.assignments) < waiting
	}
}

func (s *safety) excuse(n syntax.Node) {
	for _, u := range s.within(n) {
		s.all[u.variable].bound = true
	}
}

// bind marks the variables that get a value when a term is matched. Within an
// element only its own local variables do.
func (s *safety) bind(term, element syntax.Node) {
	switch term.Kind() {
	case syntax.Variable, syntax.Anonymous:
		variable := &s.all[s.within(term)[0].variable]
		variable.bound = variable.bound || s.uses[variable.first].element == element || element == s.lifted && element.Kind() != syntax.None
		return
	case syntax.Absolute, syntax.Call:
		return
	case syntax.Unary:
		if term.Child(0).Text() != "-" {
			return
		}
	case syntax.Binary:
		if !s.solvable(term) {
			return
		}
	}
	for i := range term.Len() {
		s.bind(term.Child(i), element)
	}
}

// solvable reports whether clingo can solve an operation for a variable in it:
// only one operand has variables, and it is only added to or multiplied.
func (s *safety) solvable(operation syntax.Node) bool {
	open := 0
	for i := 0; i < operation.Len(); i += 2 {
		if len(s.within(operation.Child(i))) > 0 {
			open++
		}
		if operator := operation.Child(i - 1); open > 0 && i > 0 && !slices.Contains([]string{"+", "-", "*"}, operator.Text()) {
			return false
		}
	}
	return open == 1
}

// mayHaveRanges reports whether clingo 5.6 and later might work out ranges for
// variables from comparisons and intervals, as in 0 <= X, X < 3. That takes two
// limits, one of them on a single variable, or else a contradiction.
func (s *safety) mayHaveRanges(statement syntax.Node) bool {
	limits, anchored := 0, false
	limit := func(left, right syntax.Node, weight int) {
		uses := slices.Concat(s.within(left), s.within(right))
		distinct := map[int]bool{}
		for _, u := range uses {
			distinct[u.variable] = true
		}
		limits += weight
		if len(uses) == 0 || len(distinct) < len(uses) { // variables may cancel out
			limits, anchored = limits+2, true
		}
		anchored = anchored || len(distinct) == 1
	}
	statement.Walk(func(n syntax.Node) bool {
		for i := 1; n.Kind() == syntax.Binary && i < n.Len() && n.Child(i).Text() == ".."; i += 2 {
			limit(n.Child(i-1), n.Child(i+1), 1)
		}
		if comparison := n.Child(0); comparison.Kind() == syntax.Comparison {
			for i := 1; i < comparison.Len(); i += 2 {
				if operator := comparison.Child(i).Text(); equates(operator, n.Negations(), false) {
					limit(comparison.Child(i-1), comparison.Child(i+1), 2)
				} else if !equates(operator, 0, true) {
					limit(comparison.Child(i-1), comparison.Child(i+1), 1)
				}
			}
		}
		return true
	})
	return anchored && limits >= 2
}
