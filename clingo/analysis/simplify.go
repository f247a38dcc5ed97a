package analysis

import (
	"strconv"
	"strings"

	"nfa-lsp/clingo/syntax"
)

// maySimplify reports whether clingo might drop a statement, or a variable in
// it, before it checks safety: for #false, for undefined arithmetic such as
// a+1 or 1/0, or for 0*X.
func (s *safety) maySimplify(statement syntax.Node) bool {
	// clingo 5.4 does not check an #external with a pool.
	found := statement.Kind() == syntax.External && strings.Contains(statement.Child(0).Text(), ";")
	statement.Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case syntax.Boolean:
			found = true
		case syntax.Element: // the weights of #maximize are negated
			if weight := n.Child(0).Child(0); statement.Kind() == syntax.Optimize {
				found = found || weight.Kind() != syntax.Constant && !s.isPlain(weight)
			}
		case syntax.Unary, syntax.Binary, syntax.Absolute:
			found = found || !s.isPlain(n)
			return false
		}
		return !found
	})
	return found
}

// isPlain reports whether a term is arithmetic that is surely defined, and in
// which no factor or divisor can be a constant zero.
func (s *safety) isPlain(term syntax.Node) bool {
	switch term.Kind() {
	case syntax.Variable, syntax.Anonymous, syntax.Number, syntax.Operator:
		return true
	case syntax.Constant:
		return s.isPositive(term)
	case syntax.Tuple:
		return term.Len() == 1 && term.Child(0).IsGroup() && s.isPlain(term.Child(0).Child(0))
	case syntax.Unary, syntax.Binary, syntax.Absolute:
		operator := ""
		if term.Kind() == syntax.Binary {
			operator = term.Child(1).Text()
		}
		scales := operator == "*" || operator == "/" || operator == `\` || operator == "**"
		for operand := range term.Children() {
			switch {
			case operator == ".." && operand.Kind() == syntax.Constant:
			case !s.isPlain(operand):
				return false
			case scales && operand.Kind() != syntax.Operator && !s.isPositive(operand) && len(s.within(operand)) == 0:
				return false
			case scales && operator != "*" && operand.Kind() == syntax.Number && operand != term.Child(term.Len()-1):
				return false // 1/2*X is 0*X
			}
		}
		return true
	}
	return false
}

// isPositive reports whether a term is a small number above zero, or a constant that stands for one.
func (s *safety) isPositive(term syntax.Node) bool {
	if term.Kind() == syntax.Constant {
		if fixed := s.analysis.FixedConstant(term.Text()); fixed != nil {
			return fixed.Positive
		}
		term = s.analysis.constants[term.Text()].Child(1)
	}
	if term.Kind() != syntax.Number {
		return false
	}
	value, err := strconv.ParseInt(term.Text(), 0, 16)
	return err == nil && value > 0
}
