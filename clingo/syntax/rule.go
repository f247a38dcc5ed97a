package syntax

// A place is where a literal stands, which decides what it may be.
type place uint8

const (
	inCondition place = iota // allows no aggregates or theory atoms
	inHead                   // allows them, unless they are negated
	inBody                   // allows all
)

func (p *parser) head() {
	start := p.mark()
	isAggregate := p.literal(inHead)
	isDisjunction := p.atHeadSeparator() || p.at(Colon)
	if isAggregate || !isDisjunction {
		return
	}
	p.condition()
	p.finish(Element, start)
	for p.atHeadSeparator() {
		afterEmptyCondition := p.text[p.consumed-1] == ':'
		if afterEmptyCondition && p.at(Comma) {
			p.expected("a literal")
		}
		p.next()
		element := p.mark()
		p.literal(inCondition)
		p.condition()
		p.finish(Element, element)
	}
	p.finish(Disjunction, start)
}

func (p *parser) atHeadSeparator() bool { return p.at(Semicolon) || p.at(Bar) || p.at(Comma) }

// body parses a body, which may be empty, and the full stop after it.
func (p *parser) body() {
	start := p.mark()
	for more := !p.at(Dot); more; {
		element := p.mark()
		isAggregate := p.literal(inBody)
		if !isAggregate && p.at(Colon) {
			p.condition()
			p.finish(Element, element)
			more = p.accept(Semicolon) // A comma would continue the condition.
		} else {
			more = p.accept(Comma) || p.accept(Semicolon)
		}
	}
	p.finish(Body, start)
	p.fullStop(commaOrStop)
}

// condition parses a colon and the literals after it, if there is a colon.
func (p *parser) condition() {
	start := p.mark()
	if !p.accept(Colon) {
		return
	}
	if p.startsLiteral() {
		p.list(Comma, func() { p.literal(inCondition) })
	}
	p.finish(Condition, start)
}

func (p *parser) startsLiteral() bool { return p.at(Not) || p.atBoolean() || p.startsTerm() }

func (p *parser) atBoolean() bool {
	return p.at(Keyword) && (p.word() == "#true" || p.word() == "#false")
}

func (p *parser) atAggregate() bool {
	if p.at(Keyword) {
		switch p.word() {
		case "#count", "#sum", "#sum+", "#min", "#max":
			return true
		}
	}
	return p.at(OpenBrace)
}

// literal parses a literal, and reports whether it is an aggregate or a theory
// atom. In a head those two are not wrapped in a Literal.
func (p *parser) literal(where place) (aggregate bool) {
	start := p.mark()
	const maxNegations = 2
	negations := uint8(0)
	for negations < maxNegations && p.accept(Not) {
		negations++
	}
	startsStatement := where == inHead && negations == 0
	aggregateAllowed := where == inBody || startsStatement
	switch {
	case p.atBoolean():
		p.leaf(Boolean)
	case aggregateAllowed && p.at(Ampersand):
		p.theoryAtom()
		aggregate = true
	case aggregateAllowed && p.atAggregate():
		p.aggregate(p.mark(), where)
		aggregate = true
	case p.startsTerm():
		aggregate = p.literalFromTerm(where, aggregateAllowed)
	case startsStatement:
		p.expected("a rule or a directive")
	default:
		p.expected("a literal")
	}
	if !aggregate || where == inBody {
		p.finish(Literal, start).tag = negations
	}
	return aggregate
}

// literalFromTerm parses a term, and sees from what follows whether that is an
// atom, the left side of a comparison, or the bound of an aggregate.
func (p *parser) literalFromTerm(where place, aggregateAllowed bool) (aggregate bool) {
	start := p.mark()
	p.term()
	compared := p.at(Relation)
	if compared {
		p.leaf(Operator)
	}
	switch {
	case aggregateAllowed && p.atAggregate():
		p.finish(Guard, start)
		p.aggregate(start, where)
		return true
	case compared:
		p.term()
		for p.at(Relation) {
			p.leaf(Operator)
			p.term()
		}
		p.finish(Comparison, start)
	case p.err == nil:
		p.turnIntoAtom(start.offset)
	}
	return false
}

// turnIntoAtom makes an Atom of the term on the stack, or fails if it has another shape.
func (p *parser) turnIntoAtom(start int) {
	term := *p.top()
	if term.kind == Unary && p.text[term.start] == '-' {
		term = p.file.nodes[term.first+1] // The operand follows the Operator.
		term.tag = tagOf(true)
	}
	if term.kind != Constant && term.kind != Function {
		p.notAnAtom(start)
		return
	}
	term.kind = Atom
	*p.top() = term
}

// atom parses a Literal that can only be an atom.
func (p *parser) atom() {
	literal := p.mark()
	negative := p.accept(Minus)
	start := p.mark()
	p.expect(Identifier, "an atom")
	p.arguments()
	p.finish(Atom, start).tag = tagOf(negative)
	p.finish(Literal, literal)
}

// aggregate parses an aggregate from its function or brace on. A left guard lies on the stack, after start.
func (p *parser) aggregate(start mark, where place) {
	hasTerms := p.accept(Keyword)
	p.expect(OpenBrace, `"{"`)
	p.listUntil(CloseBrace, Semicolon, func() {
		element := p.mark()
		if hasTerms {
			p.listUntil(Colon, Comma, p.term)
			p.finish(Terms, element)
		}
		if hasTerms && where == inHead {
			p.expect(Colon, `":" and the atom to derive`)
		}
		if !hasTerms || where == inHead {
			p.literal(inCondition)
		}
		p.condition()
		p.finish(Element, element)
	})
	p.expect(CloseBrace, semicolonOrBrace)
	if guard := p.mark(); p.at(Relation) || p.startsTerm() {
		if p.at(Relation) {
			p.leaf(Operator)
		}
		p.term()
		p.finish(Guard, guard)
	}
	p.finish(Aggregate, start)
}
