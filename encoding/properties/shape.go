package properties

import (
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/source"
)

// A shape is a rule without what a user may change freely: blanks, comments,
// the order of the body, and the names of variables and of the rule's own predicates.
type shape struct {
	text string
	// predicates are those that the text has left unnamed, in its order.
	predicates []program.Signature
}

// shapeOf returns the zero shape, which matches nothing, for anything but a rule or a constraint.
func shapeOf(p *program.Program, statement program.Statement) (s shape) {
	if statement.Kind != syntax.Rule && statement.Kind != syntax.Constraint {
		return s
	}
	type part struct {
		node syntax.Node
		key  string
	}
	var body []part
	for literal := range statement.Node.Find(syntax.Body).Children() {
		body = append(body, part{literal, new(shape).spell(p, literal, func(string) int { return 0 })})
	}
	slices.SortStableFunc(body, func(a, b part) int { return strings.Compare(a.key, b.key) })

	var variables []string
	number := func(name string) int {
		if !slices.Contains(variables, name) {
			variables = append(variables, name)
		}
		return slices.Index(variables, name)
	}
	texts := []string{""}
	if statement.Kind == syntax.Rule {
		texts[0] = s.spell(p, statement.Node.Child(0), number)
	}
	for _, literal := range body {
		texts = append(texts, s.spell(p, literal.node, number))
	}
	s.text = strings.Join(texts, "\n") + "."
	return s
}

// spell returns the text of a head or a literal, and notes the predicates that it leaves unnamed.
func (s *shape) spell(p *program.Program, part syntax.Node, number func(variable string) int) string {
	var edits []source.Edit
	replace := func(node syntax.Node, text string) {
		name, start := node.NameSpan(), part.Span().Start
		edits = append(edits, source.Edit{Span: source.Span{Start: name.Start - start, End: name.End - start}, Text: text})
	}
	part.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.Variable:
			replace(node, "$"+strconv.Itoa(number(node.Text()))+"$")
		case syntax.Atom:
			if predicate := signatureOf(node, node.Child(0)); !isFixed(p, predicate) {
				s.predicates = append(s.predicates, predicate)
				replace(node, "?")
			}
		}
		return true
	})
	return strings.Join(strings.Fields(source.Apply(program.WithoutComments(part), edits)), "")
}

// isFixed reports whether a predicate's name has a meaning outside the program.
func isFixed(p *program.Program, predicate program.Signature) bool {
	if predicate == Delta || predicate == Final {
		return true
	}
	fact, isFact := facts.Lookup(predicate)
	return isFact && fact.IsGivenTo(p)
}
