package properties

import (
	"slices"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// numberingFacts give states their numbers.
var numberingFacts = []program.Signature{{Name: "pinned", Arity: 3}, {Name: "ranked", Arity: 2}, {Name: "distinct", Arity: 2}}

// symmetryOf returns the symmetry breaking that a program has inherited, and
// whether its other rules ignore the numbers of states.
func symmetryOf(p *program.Program, m *match) (symmetry Symmetry, ignoresNumbers bool) {
	rules := slices.DeleteFunc(slices.Clone(p.Statements), func(statement program.Statement) bool {
		return hasNoEffect(statement) || statement.Kind == syntax.Heuristic || m.usesSymmetry(statement)
	})
	states := domainOf(rules, stateColumns)
	clash := slices.IndexFunc(rules, func(rule program.Statement) bool { return !ignoresStateNumbers(p, rule.Node, states) })
	inherited := m.symmetryConstraints()
	switch {
	case clash >= 0 && len(inherited) > 0:
		return Symmetry{inherited, &rules[clash]}, false
	case clash >= 0:
		return symmetry, false
	case slices.ContainsFunc(m.others(), m.changesSymmetry):
		return symmetry, false // Whoever writes rules about the symmetry breaking has made it their own.
	}
	return Symmetry{Constraints: inherited}, true
}

func (m *match) symmetryConstraints() []program.Statement {
	return slices.DeleteFunc(slices.Clone(m.program.Statements), func(statement program.Statement) bool {
		role, matched := m.roles[statement]
		return !matched || role != symmetryBreaking || statement.Kind != syntax.Constraint
	})
}

// usesSymmetry reports whether a statement has a predicate of the symmetry breaking.
func (m *match) usesSymmetry(statement program.Statement) bool {
	return mentions(statement, func(o program.Occurrence) bool {
		for theirs, ours := range m.names {
			if ours == o.Signature && slices.Contains(m.family.symmetry, theirs.Name) {
				return true
			}
		}
		return slices.Contains(numberingFacts, o.Signature) && isFixed(m.program, o.Signature)
	})
}

func (m *match) changesSymmetry(statement program.Statement) bool {
	return statement.Kind != syntax.Heuristic && m.usesSymmetry(statement)
}

// ignoresStateNumbers reports whether a statement does nothing with states but
// pass them on, count them, test them for equality, and compare them with 0 or k.
func ignoresStateNumbers(p *program.Program, statement syntax.Node, states domain) bool {
	ignores := true
	walk(statement, func(node syntax.Node, above []syntax.Node) {
		at, isArgument := columnOf(node, above)
		switch {
		case isArgument && states.columns[at]:
			isAnyState := node.Kind() == syntax.Variable || node.Kind() == syntax.Anonymous
			survivesRenumbering := isAnyState || node.Text() == "0"
			ignores = ignores && !states.hasOtherKind(p, at) && survivesRenumbering
		case states.holds(statement, node):
			ignores = ignores && (isHarmlessComparison(node, above) || isCounted(node, above))
		}
	})
	return ignores
}

func isHarmlessComparison(state syntax.Node, above []syntax.Node) bool {
	other, isEquality := comparedWith(state, above)
	if other.Kind() == syntax.None {
		return false
	}
	isWithBound := other.Text() == "0" || other.Text() == "k"
	isWithState := isEquality && other.Kind() == syntax.Variable
	return isWithBound || isWithState
}

// isCounted reports whether a state only tells the tuples of an aggregate or a cost apart, and is no weight or priority.
func isCounted(state syntax.Node, above []syntax.Node) bool {
	tuple := above[len(above)-1]
	if tuple.Kind() != syntax.Terms {
		return false
	}
	text := state.File().Text
	if strings.HasSuffix(strings.TrimSpace(text[tuple.Span().Start:state.Span().Start]), ",") {
		return true
	}
	if len(above) < 3 || above[len(above)-3].Kind() != syntax.Aggregate {
		return false
	}
	opening, _, _ := strings.Cut(program.WithoutComments(above[len(above)-3]), "{")
	return strings.HasSuffix(strings.TrimSpace(opening), "#count")
}
