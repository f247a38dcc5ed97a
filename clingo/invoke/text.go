package invoke

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// Prefix returns a start for generated names that occurs nowhere in the program, nor in the further texts.
func Prefix(p *program.Program, further ...string) string {
	texts := slices.Clone(further)
	for _, file := range p.Files {
		texts = append(texts, file.Text)
	}
	prefix := "probe_"
	for slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, prefix) }) {
		prefix = "_" + prefix
	}
	return prefix
}

// Rules formats program text, with a prefix in the place of each $ of the format.
func Rules(prefix, format string, arguments ...any) string {
	return fmt.Sprintf(strings.ReplaceAll(format, "$", prefix), arguments...)
}

// Rule returns a rule with the literals of a Body, which may be the zero Node, and further ones.
func Rule(head string, body syntax.Node, further ...string) string {
	literals := slices.Clone(further)
	for literal := range body.Children() {
		literals = append(literals, program.WithoutComments(literal))
	}
	// Unlike a comma, a semicolon also ends the condition of a literal.
	return head + " :- " + strings.Join(literals, "; ") + ".\n"
}

// Pattern returns an atom of a predicate with a variable for each argument, such as edge(X1,X2).
func Pattern(predicate program.Signature) string {
	if predicate.Arity == 0 {
		return predicate.Name
	}
	variables := make([]string, predicate.Arity)
	for i := range variables {
		variables[i] = "X" + strconv.Itoa(i+1)
	}
	return predicate.Name + "(" + strings.Join(variables, ",") + ")"
}

// HeadAtom returns the head of a fact or a normal rule, as a Literal, and false for any other statement.
func HeadAtom(statement program.Statement) (syntax.Node, bool) {
	head := statement.Node.Child(0)
	return head, statement.Kind == syntax.Rule && IsPositiveAtom(head)
}

// IsPositiveAtom reports whether a node is a Literal that is an atom with no "not" before it.
func IsPositiveAtom(node syntax.Node) bool {
	return node.Kind() == syntax.Literal && node.Negations() == 0 && node.Child(0).Kind() == syntax.Atom
}

// IsFact reports whether a statement is an atom and nothing else.
func IsFact(statement program.Statement) bool {
	_, normal := HeadAtom(statement)
	return normal && statement.Node.Find(syntax.Body).Len() == 0
}
