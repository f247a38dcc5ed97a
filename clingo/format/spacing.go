package format

import "nfa-lsp/clingo/syntax"

// A spacing says on which sides a token wants a blank.
type spacing uint8

const (
	before      spacing = 1 << iota // a blank before it
	after                           // a blank after it
	neverBefore                     // no blank before it, even if the token there wants one
	alwaysAfter                     // a blank after it, even if the token there has neverBefore
	operator                        // marks an operator in a theory term that a blank follows
	around      = before | after
)

// needsBlank reports whether a blank stands between two tokens.
func needsBlank(left, right spacing) bool {
	switch {
	case left&alwaysAfter != 0:
		return true
	case right&neverBefore != 0:
		return false
	}
	return left&after != 0 || right&before != 0
}

// spacing follows Potassco's style: there are no blanks within terms, and
// blanks around the signs between them. owner is the innermost node that holds
// the token, and parent is the node above it.
func (p *printer) spacing(token syntax.Token, owner, parent syntax.Node) spacing {
	kind := owner.Kind()
	switch token.Kind {
	case syntax.Dot:
		return neverBefore | after
	case syntax.Comma:
		switch kind {
		case syntax.Arguments, syntax.Terms, syntax.TheoryTerm, syntax.Program:
			return neverBefore
		}
		return neverBefore | after
	case syntax.Semicolon:
		first := owner.Child(0)
		poolsSingleTerms := first.Kind() == syntax.Arguments && first.Len() < 2
		if kind == syntax.Absolute || poolsSingleTerms {
			return neverBefore
		}
		return neverBefore | after
	case syntax.Colon, syntax.If, syntax.WeakIf:
		return around | alwaysAfter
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
		return p.theoryOperatorSpacing(token, owner, parent)
	}
	return 0
}

func (p *printer) theoryOperatorSpacing(token syntax.Token, owner, parent syntax.Node) spacing {
	inTerm := parent.Kind() == syntax.TheoryTerm
	isUnary := inTerm && (parent.Child(0) == owner || p.last&operator != 0)
	switch {
	case isUnary && p.tokens[0].Kind == syntax.TheoryOperator:
		return after | operator // Without a blank the two operators would become one.
	case isUnary, inTerm && p.isTight(token):
		return 0
	}
	return around | operator
}

// isTight reports whether the writer put no blanks around a binary theory
// operator. Only its theory knows how strongly it binds, so that choice is kept.
func (p *printer) isTight(token syntax.Token) bool {
	next := p.tokens[0]
	tightBefore := p.done == token.Start && !p.wasComment && p.last&after == 0
	tightAfter := next.Start == token.End && next.Kind != syntax.Not
	return tightBefore && tightAfter
}

func when(condition bool, s spacing) spacing {
	if condition {
		return s
	}
	return 0
}
