package format

import "nfa-lsp/clingo/syntax"

// A spacing says on which sides a token wants a blank.
type spacing uint8

const (
	before spacing = 1 << iota
	after
	clings   // to the token before, though that wants a blank after it
	apart    // from the next token, though that clings
	operator // in a theory term
	around   = before | after
)

func spaced(left, right spacing) bool {
	return left&apart != 0 || right&clings == 0 && (left&after != 0 || right&before != 0)
}

// spacing is Potassco's: terms are written tightly, and all between them is set apart.
func (p *printer) spacing(token syntax.Token, owner, parent syntax.Node) spacing {
	kind := owner.Kind()
	switch token.Kind {
	case syntax.Dot:
		return clings | after
	case syntax.Comma:
		if kind == syntax.Arguments || kind == syntax.Terms || kind == syntax.TheoryTerm || kind == syntax.Program {
			return clings
		}
		return clings | after
	case syntax.Semicolon:
		if first := owner.Child(0); kind == syntax.Absolute || first.Kind() == syntax.Arguments && first.Len() < 2 {
			return clings
		}
		return clings | after
	case syntax.Colon, syntax.If, syntax.WeakIf:
		return around | apart
	case syntax.Relation:
		return when(kind != syntax.Include, around)
	case syntax.Bar:
		return when(kind == syntax.Disjunction, around)
	case syntax.OpenBrace, syntax.CloseBrace:
		return when(kind != syntax.TheoryTerm, around)
	case syntax.Keyword:
		return when(kind != syntax.Extreme, around)
	case syntax.Not:
		return around
	case syntax.TheoryOperator:
		// Before its operand it is written tightly, but two in a row would become one.
		unary := parent.Kind() == syntax.TheoryTerm && (parent.Child(0) == owner || p.last&operator != 0)
		if unary && p.tokens[0].Kind != syntax.TheoryOperator {
			return 0
		}
		if !unary && parent.Kind() == syntax.TheoryTerm && p.isTight(token) {
			return 0
		}
		return when(!unary, before) | after | operator
	}
	return 0
}

// isTight reports whether the writer set an operator of a theory term right
// between its operands. Its theory alone knows how strongly it binds, so that choice stays.
func (p *printer) isTight(token syntax.Token) bool {
	next := p.tokens[0]
	return p.done == token.Start && !p.wasComment && p.last&after == 0 && next.Start == token.End && next.Kind != syntax.Not
}

func when(condition bool, s spacing) spacing {
	if condition {
		return s
	}
	return 0
}
