package analysis

import (
	"strings"

	"nfa-lsp/clingo/syntax"
)

// A literalContext says what a literal does where it stands.
type literalContext struct {
	binds          bool // a positive atom gives its variables values
	dropsAnonymous bool // an underscore is dropped, unless its atom is classically negated
	inverted       bool // a comparison moves to the body as its opposite
}

var (
	inBody           = literalContext{binds: true, dropsAnonymous: true}
	inHead           = literalContext{inverted: true}
	inDisjunction    = literalContext{dropsAnonymous: true, inverted: true}
	inChoice         = literalContext{}
	inLookedUpAtom   = literalContext{binds: true} // that of a #heuristic or a #project
	oppositeRelation = map[string]string{"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
)

// addStatement fills the scopes with what binds and what needs variables in one expansion of a statement.
func (s *safety) addStatement(statement syntax.Node) {
	kind, edges := statement.Kind(), 0
	for part := range statement.Children() {
		if kind == syntax.Edge && part.Kind() == syntax.Terms {
			edges++
		}
	}
	edge := s.choose(edges)
	for i := range statement.Len() {
		switch part := statement.Child(i); {
		case i < edges && i != edge, part.Kind() == syntax.Signature:
		case part.Kind() == syntax.Body:
			s.addBody(part)
		case part.Kind() == syntax.Literal && (kind == syntax.Heuristic || kind == syntax.Project):
			s.addLiteral(&s.top, part, inLookedUpAtom)
		case part.Kind() == syntax.Literal:
			s.addLiteral(&s.top, part, inHead)
		case part.Kind() == syntax.Disjunction:
			s.addDisjunction(part)
		case part.Kind() == syntax.Aggregate:
			s.addHeadAggregate(part)
		case part.Kind() == syntax.TheoryAtom:
			s.addTheoryAtom(part)
		case part.Kind() == syntax.Element:
			s.addCost(part, strings.HasPrefix(statement.Text(), "#max"))
		case part.Kind() == syntax.Terms && kind == syntax.External:
			s.addExternalValue(part)
		case part.Kind() == syntax.Terms:
			s.addTerms(&s.top, part)
		default:
			s.top.require(s.term(&s.top, part, termContext{}))
		}
	}
}

// require notes that the variables of a term must get values.
func (c *scope) require(t term) {
	c.occurring = c.occurring.or(t.variables)
	c.undefined = c.undefined || t.kind == undefinedTerm
}

func (s *safety) addTerms(c *scope, terms syntax.Node) {
	for n := range terms.Children() {
		c.require(s.term(c, n, termContext{}))
	}
}

// addExternalValue adds the value in the brackets of an #external. clingo does not check its variables.
func (s *safety) addExternalValue(terms syntax.Node) {
	var value scope
	s.addTerms(&value, terms)
	s.top.undefined = s.top.undefined || value.undefined
	s.top.inequalities = append(s.top.inequalities, value.inequalities...)
}

func (s *safety) addElement(element scope) {
	if !element.undefined {
		s.elements = append(s.elements, element)
	}
}

func (s *safety) condition(element syntax.Node) (c scope) {
	for literal := range element.Find(syntax.Condition).Children() {
		s.addLiteral(&c, literal, inBody)
	}
	return c
}

// element returns the scope of an aggregate's element.
func (s *safety) element(element syntax.Node, at literalContext) scope {
	c := s.condition(element)
	s.addTerms(&c, element.Find(syntax.Terms))
	if literal := element.Find(syntax.Literal); literal.Kind() != syntax.None {
		s.addLiteral(&c, literal, at)
	}
	return c
}

// addCost adds an element of #minimize, or with isNegated one of #maximize.
func (s *safety) addCost(element syntax.Node, isNegated bool) {
	c := s.condition(element)
	for i := range element.Child(0).Len() {
		t := s.term(&c, element.Child(0).Child(i), termContext{})
		if i == 0 && isNegated {
			t = negate(t, termContext{})
		}
		c.require(t)
	}
	s.addElement(c)
}

// addConditional adds a conditional literal. Its condition must also be safe without the literal before it.
func (s *safety) addConditional(element syntax.Node, at literalContext) {
	condition := s.condition(element)
	s.addElement(condition)
	var whole scope
	whole.add(condition)
	s.addLiteral(&whole, element.Child(0), at)
	s.addElement(whole)
}

func (s *safety) addDisjunction(disjunction syntax.Node) {
	for element := range disjunction.Children() {
		if element.Find(syntax.Condition).Len() > 0 {
			s.addConditional(element, inDisjunction)
			continue
		}
		var disjunct scope
		s.addLiteral(&disjunct, element.Child(0), inDisjunction)
		if !disjunct.undefined {
			s.top.add(disjunct)
		}
	}
}

func (s *safety) addHeadAggregate(aggregate syntax.Node) {
	first := len(s.elements)
	for part := range aggregate.Children() {
		if part.Kind() == syntax.Element {
			s.addElement(s.element(part, inChoice))
		} else {
			s.addGuard(part, false, variableSet{})
		}
	}
	// The condition of the only element of a head without bounds moves to the body.
	if len(s.elements) == first+1 && aggregate.Find(syntax.Guard).Kind() == syntax.None {
		s.top.add(s.elements[first])
		s.elements = s.elements[:first]
	}
}

func (s *safety) addBody(body syntax.Node) {
	for literal := range body.Children() {
		switch inner := literal.Child(0); {
		case literal.Kind() == syntax.Element:
			s.addConditional(literal, inBody)
		case inner.Kind() == syntax.Aggregate:
			s.addBodyAggregate(inner, literal.Negations())
		case inner.Kind() == syntax.TheoryAtom:
			s.addTheoryAtom(inner)
		default:
			s.addLiteral(&s.top, literal, inBody)
		}
	}
}

func (s *safety) addBodyAggregate(aggregate syntax.Node, negations int) {
	if aggregate.Find(syntax.Guard).Kind() == syntax.None {
		return // clingo drops an aggregate without bounds before it checks safety.
	}
	var inElements variableSet
	for part := range aggregate.Children() {
		if part.Kind() != syntax.Element {
			continue
		}
		element := s.element(part, inBody)
		s.addElement(element)
		if !element.undefined {
			inElements = inElements.or(element.occurring)
		}
	}
	for part := range aggregate.Children() {
		if part.Kind() == syntax.Guard {
			s.addGuard(part, negations == 0, inElements)
		}
	}
}

// addGuard lets "=" assign an aggregate's value once the global variables in its elements are bound.
func (s *safety) addGuard(guard syntax.Node, mayAssign bool, inElements variableSet) {
	operator := guard.Find(syntax.Operator)
	for n := range guard.Children() {
		if n == operator {
			continue
		}
		t := s.term(&s.top, n, termContext{})
		s.top.require(t)
		if mayAssign && operator.Kind() != syntax.None && relation(operator) == "=" {
			s.top.bindings = append(s.top.bindings, binding{needs: inElements, gives: t.matched})
		}
	}
}

// addTheoryAtom takes theory terms as they stand, since clingo does not simplify them.
func (s *safety) addTheoryAtom(atom syntax.Node) {
	if name := atom.Child(0); name.Kind() == syntax.Function {
		s.top.require(s.term(&s.top, name, termContext{}))
	}
	for part := range atom.Children() {
		switch part.Kind() {
		case syntax.Element:
			c := s.condition(part)
			c.occurring = c.occurring.or(s.variablesIn(part.Find(syntax.Terms)))
			s.addElement(c)
		case syntax.Guard:
			s.top.occurring = s.top.occurring.or(s.variablesIn(part))
		}
	}
}

func (s *safety) variablesIn(n syntax.Node) (set variableSet) {
	if n.Kind() != syntax.None {
		for _, u := range s.within(n) {
			set = set.or(setOf(u.variable))
		}
	}
	return set
}

func (s *safety) addLiteral(c *scope, literal syntax.Node, at literalContext) {
	switch inner := literal.Child(0); inner.Kind() {
	case syntax.Atom:
		t := s.function(c, inner, termContext{dropsAnonymous: at.dropsAnonymous && !inner.Negative()})
		c.require(t)
		if at.binds && literal.Negations() == 0 {
			c.bindings = append(c.bindings, binding{gives: t.matched})
		}
	case syntax.Comparison:
		s.addComparison(c, inner, at.inverted != (literal.Negations() == 1))
	}
}

// relation returns the usual spelling of an operator.
func relation(operator syntax.Node) string {
	switch text := operator.Text(); text {
	case "==":
		return "="
	case "<>":
		return "!="
	default:
		return text
	}
}

// addComparison adds a comparison. A negated chain, as in "not 1 < X < 3", stands for one rule for each of its links.
func (s *safety) addComparison(c *scope, comparison syntax.Node, isNegated bool) {
	links, only := comparison.Len()/2, 0
	if isNegated {
		only = s.choose(links)
	}
	var chain scope
	left := s.term(&chain, comparison.Child(0), termContext{})
	for link := range links {
		right := s.term(&chain, comparison.Child(2*link+2), termContext{})
		chain.undefined = chain.undefined || left.kind == undefinedTerm || right.kind == undefinedTerm
		switch operator := relation(comparison.Child(2*link + 1)); {
		case !isNegated:
			s.addRelation(&chain, left, operator, right)
		case link == only:
			s.addRelation(&chain, left, oppositeRelation[operator], right)
		}
		left = right
	}
	c.add(chain)
}

func (s *safety) addRelation(c *scope, left term, operator string, right term) {
	c.require(left)
	c.require(right)
	if operator == "=" {
		c.bindings = append(c.bindings, binding{right.variables, left.matched}, binding{left.variables, right.matched})
	}
	if s.withRanges {
		c.compare(s.side(left, operator), operator, s.side(right, operator))
	}
}

// side returns one side of a comparison as a sum. In an equation, clingo puts a
// new variable in the place of arithmetic that is not linear. Here all such terms
// with the same variables share one.
func (s *safety) side(t term, operator string) sum {
	if t.sum != nil || t.kind != arithmeticTerm || operator != "=" {
		return t.sum
	}
	if s.equated == nil {
		s.equated = map[variableSet]int{}
	}
	if _, known := s.equated[t.variables]; !known {
		s.equated[t.variables] = s.newVariable()
	}
	return sum{s.equated[t.variables]: 1}
}
