package syntax

import "fmt"

// precedence is 0 for a token that is no binary operator.
var precedence = [256]uint8{
	Dots: 1, Caret: 2, Question: 3, Ampersand: 4, Plus: 5, Minus: 5, Star: 6, Slash: 6, Backslash: 6, Power: 7,
}

func (p *parser) startsTerm() bool {
	switch p.token.Kind {
	case Identifier, VariableName, Underscore, Digits, Quoted, OpenParen, Minus, Tilde, Bar, At:
		return true
	}
	return p.atExtreme()
}

func (p *parser) atExtreme() bool {
	if p.at(Keyword) {
		switch p.word() {
		case "#inf", "#infimum", "#sup", "#supremum":
			return true
		}
	}
	return false
}

func (p *parser) term() { p.operation(0) }

// operation parses a term whose operators bind more tightly than the given level.
func (p *parser) operation(above uint8) {
	start := p.mark()
	p.operand()
	for level := precedence[p.token.Kind]; level > above; level = precedence[p.token.Kind] {
		for precedence[p.token.Kind] == level {
			p.refuseInConst(Dots, "an interval")
			p.leaf(Operator)
			p.operation(level)
		}
		p.finish(Binary, start)
	}
}

func (p *parser) refuseInConst(kind TokenKind, what string) {
	if p.inConst && p.at(kind) {
		p.fail(p.token.Span, "#const takes a single value, not "+what)
	}
}

func (p *parser) operand() {
	p.descend()
	start := p.mark()
	switch p.token.Kind {
	case Identifier:
		p.function()
	case VariableName:
		p.refuseInConst(VariableName, "a variable")
		p.leaf(Variable)
	case Underscore:
		p.refuseInConst(Underscore, "a variable")
		p.leaf(Anonymous)
	case Digits:
		p.leaf(Number)
	case Quoted:
		p.leaf(String)
	case Minus, Tilde:
		p.leaf(Operator)
		p.operand()
		p.finish(Unary, start)
	case OpenParen:
		p.pool(true)
		p.finish(Tuple, start)
	case At:
		p.next()
		p.expect(Identifier, "the name of a script's function")
		p.arguments()
		p.finish(Call, start)
	case Bar:
		p.next()
		p.term()
		for p.acceptAlternative() {
			p.term()
		}
		p.expect(Bar, `the closing "|"`)
		p.finish(Absolute, start)
	default:
		if !p.atExtreme() {
			p.expected("a term")
		}
		p.leaf(Extreme)
	}
	p.depth--
}

// descend counts one more level of nesting. The limit protects the call stack.
func (p *parser) descend() {
	p.depth++
	if p.depth > MaxDepth {
		p.fail(p.token.Span, fmt.Sprintf("terms nest more than %d deep, which is the limit", MaxDepth))
	}
}

// function parses a Constant or a Function, from its name on.
func (p *parser) function() {
	start := p.mark()
	p.next()
	if p.arguments() {
		p.finish(Function, start)
	} else {
		p.finish(Constant, start)
	}
}

// arguments parses the parentheses after a name, and reports whether there are any.
func (p *parser) arguments() bool {
	if !p.at(OpenParen) {
		return false
	}
	p.pool(false)
	return true
}

// pool parses parentheses with lists of Arguments between semicolons.
func (p *parser) pool(inTuple bool) {
	p.next()
	for more := true; more; more = p.acceptAlternative() {
		start := p.mark()
		endsInComma := p.argumentList(inTuple)
		p.finish(Arguments, start).tag = tagOf(endsInComma)
	}
	p.expect(CloseParen, `"," or ")"`)
}

// argumentList parses terms between commas. Only in a tuple may the list end
// in a comma, as in (a,) and (,).
func (p *parser) argumentList(inTuple bool) (endsInComma bool) {
	atEnd := func() bool { return p.at(CloseParen) || p.at(Semicolon) }
	if atEnd() {
		return false
	}
	if inTuple && p.accept(Comma) {
		return true
	}
	p.term()
	for p.accept(Comma) {
		if inTuple && atEnd() {
			return true
		}
		p.term()
	}
	return false
}

func (p *parser) acceptAlternative() bool {
	p.refuseInConst(Semicolon, "a pool")
	return p.accept(Semicolon)
}
