// Package blame finds out why a program has no answer set. [Explain] gives a
// minimal set of constraints that cannot hold together, and [Corrections] the
// smallest sets whose removal lets an answer set through.
package blame

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// isConstraint reports whether a statement only rules answer sets out. Besides
// integrity constraints, those are the rules whose head is a theory atom, such
// as &diff, or a literal that cannot be derived, such as "not a" or "X = Y".
func isConstraint(statement program.Statement) bool {
	if statement.Kind != syntax.Rule {
		return statement.Kind == syntax.Constraint
	}
	head := statement.Node.Child(0)
	return head.Kind() == syntax.TheoryAtom || head.Kind() == syntax.Literal && !invoke.IsPositiveAtom(head)
}

// hasBounds reports whether a statement is a choice rule with bounds, which are a constraint on the choice.
func hasBounds(statement program.Statement) bool {
	head := statement.Node.Child(0)
	return statement.Kind == syntax.Rule && head.Kind() == syntax.Aggregate && head.Find(syntax.Guard).Kind() != syntax.None
}

// isIrrelevant reports whether a statement has no say in whether there is an answer set.
func isIrrelevant(statement program.Statement) bool {
	return statement.Kind == syntax.Optimize || statement.Kind == syntax.WeakConstraint || statement.Kind == syntax.Project
}

func headOf(statement program.Statement) string {
	if statement.Kind == syntax.Constraint {
		return ""
	}
	return program.WithoutComments(statement.Node.Child(0))
}

func bodyOf(statement program.Statement) syntax.Node { return statement.Node.Find(syntax.Body) }

// withoutConstraint returns what is left of a statement when it constrains nothing: a choice without its bounds, or else no text.
func withoutConstraint(statement program.Statement) string {
	if !hasBounds(statement) {
		return ""
	}
	var edits []source.Edit
	for guard := range statement.Node.Child(0).Children() {
		if guard.Kind() == syntax.Guard {
			edits = append(edits, source.Edit{Span: within(statement, guard)})
		}
	}
	return source.Apply(program.WithoutComments(statement.Node), edits) + "\n"
}

// within returns a node's span, counted from the start of its statement.
func within(statement program.Statement, node syntax.Node) source.Span {
	return source.Span{Start: node.Span().Start - statement.Start, End: node.Span().End - statement.Start}
}

// softened returns rules under which a constraint may be broken, if an atom says so.
func softened(statement program.Statement, broken string) string {
	body := bodyOf(statement)
	if statement.Kind == syntax.Constraint {
		return invoke.Rule(broken, body)
	}
	return invoke.Rule("{"+broken+"}", body) + conditioned(statement, "not "+broken)
}

// conditioned returns rules under which a constraint holds only where a literal does.
func conditioned(statement program.Statement, literal string) string {
	return invoke.Rule(headOf(statement), bodyOf(statement), literal) + withoutConstraint(statement)
}

// variablesOf returns the names of the variables that tell a statement's ground
// instances apart: those outside all aggregate elements and conditions. One
// that occurs only in a pool is left out, as some alternatives give it no value.
func variablesOf(statement program.Statement) (names []string) {
	statement.Node.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.Variable:
			if !slices.Contains(names, node.Text()) {
				names = append(names, node.Text())
			}
		case syntax.Element:
			return false
		case syntax.Atom, syntax.Function, syntax.Call, syntax.Tuple, syntax.Absolute:
			return node.Len() <= 1
		}
		return true
	})
	return names
}

// instantiate returns a statement on one line, with values in the place of the variables of [variablesOf].
func instantiate(statement program.Statement, values []clingo.Term) string {
	names := variablesOf(statement)
	var edits []source.Edit
	statement.Node.Walk(func(node syntax.Node) bool {
		if node.Kind() != syntax.Variable {
			return true
		}
		if i := slices.Index(names, node.Text()); i >= 0 && i < len(values) {
			edits = append(edits, source.Edit{Span: within(statement, node), Text: string(values[i])})
		}
		return false
	})
	var lines []string
	for line := range strings.Lines(source.Apply(program.WithoutComments(statement.Node), edits)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, " ")
}

// Lines names some statements for a reader of a file, as in "line 3 and line 5 of part.lp".
func Lines(statements []program.Statement, from *source.File) string {
	var names []string
	for _, statement := range statements {
		name := fmt.Sprintf("line %d", statement.Line())
		if statement.File != from {
			name += " of " + filepath.Base(statement.File.Path)
		}
		names = append(names, name)
	}
	return english.WordSeries(slices.Compact(names), "and")
}

func statementsWhere(p *program.Program, holds func(program.Statement) bool) (found []program.Statement) {
	for _, statement := range p.Statements {
		if holds(statement) {
			found = append(found, statement)
		}
	}
	return found
}
