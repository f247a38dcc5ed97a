package syntax

// clingo's parser switches its lexer's mode when it has already read one token
// ahead. The switches here happen at the same tokens.

func (p *parser) theoryAtom() {
	start := p.mark()
	p.next()
	if !p.at(Identifier) {
		p.expected("the name of a theory atom")
	}
	p.function()
	if p.at(OpenBrace) {
		p.nextIn(theoryMode)
		p.listUntil(CloseBrace, Semicolon, p.theoryElement)
		p.expect(CloseBrace, `";" or "}"`)
		if guard := p.mark(); p.atTheoryOperator() {
			p.leaf(Operator)
			p.theoryOperation()
			p.finish(Guard, guard)
		}
		p.mode = normalMode
	}
	p.finish(TheoryAtom, start)
}

func (p *parser) theoryElement() {
	start := p.mark()
	p.listUntil(Colon, Comma, p.theoryOperation)
	p.finish(Terms, start)
	p.mode = normalMode
	p.condition()
	p.mode = theoryMode
	p.finish(Element, start)
}

func (p *parser) atTheoryOperator() bool { return p.at(TheoryOperator) || p.at(Not) }

func (p *parser) theoryOperation() {
	start := p.mark()
	for more := true; more; more = p.atTheoryOperator() {
		for p.atTheoryOperator() {
			p.leaf(Operator)
		}
		p.theoryOperand()
	}
	p.finish(TheoryTerm, start)
}

func (p *parser) theoryOperand() {
	p.descend()
	start := p.mark()
	enclosed := func(closing TokenKind, what string) {
		p.listUntil(closing, Comma, p.theoryOperation)
		p.expect(closing, what)
		p.finish(TheoryTerm, start)
	}
	switch {
	case p.accept(OpenBrace):
		enclosed(CloseBrace, `"," or "}"`)
	case p.accept(OpenBracket):
		enclosed(CloseBracket, `"," or "]"`)
	case p.accept(OpenParen):
		if !p.at(CloseParen) {
			p.theoryOperation()
			if !p.accept(Comma) && !p.at(CloseParen) {
				p.expected(`"," or ")"`)
			}
		}
		enclosed(CloseParen, `"," or ")"`)
	case p.accept(Identifier):
		if p.accept(OpenParen) {
			enclosed(CloseParen, `"," or ")"`)
		} else {
			p.finish(Constant, start)
		}
	case p.at(VariableName), p.at(Digits), p.at(Quoted), p.atExtreme():
		p.operand()
	default:
		p.expected("a theory term")
	}
	p.depth--
}

// theory parses the rest of a #theory directive.
func (p *parser) theory() {
	p.expectLeaf(Identifier, Name, "the name of the theory")
	p.mode = definitionMode
	p.expect(OpenBrace, `"{"`)
	if !p.at(CloseBrace) {
		p.accept(Semicolon)
		p.list(Semicolon, func() {
			if p.accept(Ampersand) {
				p.atomDefinition()
			} else {
				p.termDefinition()
			}
		})
	}
	p.mode = normalMode
	p.expect(CloseBrace, `";" or "}"`)
	p.fullStop(`"."`)
}

func (p *parser) termDefinition() {
	p.expectLeaf(Identifier, Name, `the name of a kind of term, or "&"`)
	p.operators(Semicolon, `";" or "}"`, func() {
		p.definedOperator(definitionMode)
		p.expect(Colon, `":" and a priority`)
		p.expect(Digits, "a priority")
		p.expect(Comma, `","`)
		arity := p.oneOf("unary", "binary")
		if arity == "binary" {
			p.expect(Comma, `"," and left or right`)
			p.oneOf("left", "right")
		}
		p.mode = theoryMode
	})
}

func (p *parser) atomDefinition() {
	termKind := func() {
		p.expectLeaf(Identifier, Name, "the name of a kind of term")
		p.expect(Comma, `","`)
	}
	p.expectLeaf(Identifier, Name, "the name of a theory atom")
	p.expect(Slash, `"/" and the number of arguments`)
	p.expect(Digits, "the number of arguments")
	p.expect(Colon, `":"`)
	termKind()
	if p.at(OpenBrace) {
		p.operators(Comma, `"," or "}"`, func() { p.definedOperator(theoryMode) })
		p.expect(Comma, `","`)
		termKind()
	}
	p.oneOf("head", "body", "any", "directive")
}

// operators parses braces whose items start with a theory operator.
func (p *parser) operators(separator TokenKind, what string, item func()) {
	p.mode = theoryMode
	p.expect(OpenBrace, `"{"`)
	p.listUntil(CloseBrace, separator, item)
	p.mode = definitionMode
	p.expect(CloseBrace, what)
}

// definedOperator consumes an operator, and goes on in the given mode.
func (p *parser) definedOperator(then mode) {
	if !p.atTheoryOperator() {
		p.expected("an operator")
	}
	p.nextIn(then)
}
