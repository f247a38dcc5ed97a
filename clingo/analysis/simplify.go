package analysis

import (
	"strconv"

	"nfa-lsp/clingo/syntax"
)

// A term is what clingo makes of one before it checks safety.
type term struct {
	kind      termKind
	number    int32 // of a numberTerm
	variables variableSet
	matched   variableSet // those that get a value when the term is matched with one
	sum       sum         // nil if the term is not linear, or ranges are not wanted
}

type termKind uint8

const (
	undefinedTerm termKind = iota // such as a+1 or 1/0
	numberTerm
	functionTerm   // also a name or a tuple
	textTerm       // a string, #inf or #sup
	variableTerm   // outside arithmetic, where it may be anything
	linearTerm     // a*X+b, which can be solved for X
	arithmeticTerm // any other
)

// A termContext says what surrounds a term.
type termContext struct {
	dropsAnonymous bool // an underscore is dropped
	inArithmetic   bool
	inConstant     bool // in the value of a #const
}

// unknownNumber stands for a constant that gets its value only when the program
// is run. It is a large prime, so that arithmetic is unlikely to make zero of it.
const unknownNumber = 1009

// term simplifies a term. An interval or a call in it adds a variable to the scope.
func (s *safety) term(c *scope, n syntax.Node, at termContext) term {
	operand := termContext{inArithmetic: true, inConstant: at.inConstant}
	switch n.Kind() {
	case syntax.Anonymous, syntax.Variable:
		if n.Kind() == syntax.Anonymous && at.dropsAnonymous {
			return term{kind: variableTerm}
		}
		return s.variable(s.within(n)[0].variable, at)
	case syntax.Number:
		value, _ := strconv.ParseUint(n.Text(), 0, 64) // It wraps around, as in clingo.
		return s.number(int32(value))
	case syntax.Constant:
		return s.constant(c, n, at)
	case syntax.Function, syntax.Tuple:
		return s.function(c, n, at)
	case syntax.Call:
		arguments := s.function(c, n, termContext{inConstant: at.inConstant})
		return s.computed(c, at, arguments)
	case syntax.Absolute:
		return s.unary("|", s.term(c, n.Child(s.choose(n.Len())), operand))
	case syntax.Unary:
		if operator := n.Child(0).Text(); operator != "-" {
			return s.unary(operator, s.term(c, n.Child(1), operand))
		}
		at.dropsAnonymous = false
		return negate(s.term(c, n.Child(1), at), at)
	case syntax.Binary:
		return s.operation(c, n, at)
	}
	return term{kind: textTerm}
}

func (s *safety) number(value int32) term {
	t := term{kind: numberTerm, number: value}
	if s.withRanges {
		t.sum = sum{constantPart: int64(value)}
	}
	return t
}

func (s *safety) variable(id int, at termContext) term {
	t := term{kind: variableTerm, variables: setOf(id), matched: setOf(id)}
	if at.inArithmetic {
		t.kind = linearTerm
	}
	if s.withRanges {
		t.sum = sum{id: 1}
	}
	return t
}

func (s *safety) newVariable() int {
	s.count++
	return s.count - 1
}

// computed returns the variable that takes the place of an interval or a call.
func (s *safety) computed(c *scope, at termContext, parts ...term) term {
	t := s.variable(s.newVariable(), at)
	b := binding{gives: t.variables}
	for _, part := range parts {
		if part.kind == undefinedTerm {
			return term{}
		}
		c.require(part)
		b.needs = b.needs.or(part.variables)
	}
	c.require(t)
	c.bindings = append(c.bindings, b)
	return t
}

func (s *safety) constant(c *scope, n syntax.Node, at termContext) term {
	name := n.Text()
	fixed, definition := s.analysis.FixedConstant(name), s.analysis.constants[name]
	switch {
	case !at.inConstant && declaringPart(s.statement, name).File != nil:
		return s.parameter(name, at)
	case fixed != nil && fixed.Positive:
		return s.number(unknownNumber)
	case fixed == nil && definition.Kind() != syntax.None && s.constantsLeft > 0:
		s.constantsLeft--
		at.inConstant = true
		return s.term(c, definition.Child(1), at)
	}
	// As it stands it is a name, but with -c it might be the end of a range.
	return term{kind: functionTerm, sum: s.number(unknownNumber).sum}
}

// parameter returns the variable that clingo puts in the place of a parameter of a program part.
func (s *safety) parameter(name string, at termContext) term {
	if s.parameters == nil {
		s.parameters = map[string]int{}
	}
	if _, known := s.parameters[name]; !known {
		s.parameters[name] = s.newVariable()
	}
	t := s.variable(s.parameters[name], at)
	s.given = s.given.or(t.variables)
	return t
}

// function simplifies an atom, a function, a tuple or the arguments of a call.
func (s *safety) function(c *scope, n syntax.Node, at termContext) term {
	arguments := n.Child(s.choose(n.Len()))
	if n.Kind() == syntax.Tuple && arguments.IsGroup() {
		return s.term(c, arguments.Child(0), at)
	}
	at.inArithmetic = false
	t := term{kind: functionTerm}
	for argument := range arguments.Children() {
		part := s.term(c, argument, at)
		t.variables, t.matched = t.variables.or(part.variables), t.matched.or(part.matched)
		if part.kind == undefinedTerm {
			t.kind = undefinedTerm
		}
	}
	return t
}

func (t term) isNumeric() bool {
	return t.kind != undefinedTerm && t.kind != functionTerm && t.kind != textTerm
}

func (t term) isZero() bool { return t.kind == numberTerm && t.number == 0 }

// negate puts a minus sign before a term. Outside arithmetic a function may have one too.
func negate(t term, at termContext) term {
	if t.kind == textTerm || t.kind == functionTerm && at.inArithmetic {
		return term{}
	}
	t.number, t.sum = -t.number, t.sum.times(-1)
	return t
}

func (s *safety) unary(operator string, t term) term {
	switch {
	case !t.isNumeric():
		return term{}
	case t.kind != numberTerm:
		return term{kind: arithmeticTerm, variables: t.variables}
	case operator == "~":
		return s.number(^t.number)
	}
	return s.number(max(t.number, -t.number))
}

// operation simplifies a row of operators of one precedence.
func (s *safety) operation(c *scope, n syntax.Node, at termContext) term {
	first, last := n.Child(1).Text(), n.Len()-1
	operand := termContext{inArithmetic: first != "..", inConstant: at.inConstant}
	if first == "**" { // the only one that groups to the right
		t := s.term(c, n.Child(last), operand)
		for i := last - 2; i >= 0; i -= 2 {
			t = s.binary(s.term(c, n.Child(i), operand), first, t)
		}
		return t
	}
	t := s.term(c, n.Child(0), operand)
	for i := 1; i < last; i += 2 {
		right := s.term(c, n.Child(i+1), operand)
		if first != ".." {
			t = s.binary(t, n.Child(i).Text(), right)
			continue
		}
		value := s.computed(c, at, t, right)
		c.compare(t.sum, "<=", value.sum)
		c.compare(value.sum, "<=", right.sum)
		t = value
	}
	return t
}

func (s *safety) binary(left term, operator string, right term) term {
	dividesByZero := right.isZero() && (operator == "/" || operator == `\`)
	switch {
	case !left.isNumeric(), !right.isNumeric(), dividesByZero:
		return term{}
	case left.kind == numberTerm && right.kind == numberTerm:
		return s.evaluate(left.number, operator, right.number)
	}
	t := term{kind: arithmeticTerm, variables: left.variables.or(right.variables), sum: left.sum.combine(operator, right.sum)}
	if staysLinear(left, operator, right) || staysLinear(right, operator, left) {
		t.kind, t.matched = linearTerm, t.variables
	}
	return t
}

// staysLinear reports whether an operation on a linear term and a number can still be solved for the variable.
func staysLinear(linear term, operator string, number term) bool {
	if linear.kind != linearTerm || number.kind != numberTerm {
		return false
	}
	if operator == "*" {
		return !number.isZero()
	}
	return operator == "+" || operator == "-"
}

func (s *safety) evaluate(a int32, operator string, b int32) term {
	switch operator {
	case "+":
		return s.number(a + b)
	case "-":
		return s.number(a - b)
	case "*":
		return s.number(a * b)
	case "/":
		return s.number(a / b)
	case `\`:
		return s.number(a % b)
	case "&":
		return s.number(a & b)
	case "?":
		return s.number(a | b)
	case "^":
		return s.number(a ^ b)
	}
	// Only "**" is left.
	if b < 0 && a == 0 {
		return term{}
	}
	return s.number(power(a, b))
}

func power(base, exponent int32) int32 {
	if exponent < 0 {
		return 0
	}
	result := int32(1)
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result *= base
		}
		base *= base
	}
	return result
}
