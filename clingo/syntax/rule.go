package syntax

// A place is where a literal stands, which decides what it may be.
type place uint8

const (
	inCondition place = iota // no aggregates or theory atoms
	inHead                   // these too, but not negated
	inBody
)

func (p *parser) head() {
	start := p.mark()
	if p.literal(inHead) {
		return
	}
	separator := func() bool { return p.at(Semicolon) || p.at(Bar) || p.at(Comma) }
	if !separator() && !p.at(Colon) {
		return
	}
	for element := start; ; p.literal(inCondition) {
		p.condition()
		if p.finish(Element, element); !separator() {
			break
		}
		if p.at(Comma) && p.text[p.consumed-1] == ':' {
			p.expected("a literal")
		}
		p.next()
		element = p.mark()
	}
	p.finish(Disjunction, start)
}

// body parses a body, which may be empty, and the full stop after it.
func (p *parser) body() {
	start := p.mark()
	for more := !p.at(Dot); more; {
		element := p.mark()
		if aggregate := p.literal(inBody); !aggregate && p.at(Colon) {
			p.condition()
			p.finish(Element, element)
			more = p.accept(Semicolon)
		} else {
			more = p.accept(Comma) || p.accept(Semicolon)
		}
	}
	p.finish(Body, start)
	p.stop(commaOrStop)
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

// literal reports whether it parsed an aggregate or a theory atom. In a head
// those are not wrapped in a Literal.
func (p *parser) literal(where place) (aggregate bool) {
	start := p.mark()
	negations := uint8(0)
	for negations < 2 && p.accept(Not) {
		negations++
	}
	allowed := where == inBody || where == inHead && negations == 0
	switch {
	case p.atBoolean():
		p.leaf(Boolean)
	case allowed && p.at(Ampersand):
		p.theoryAtom()
		aggregate = true
	case allowed && p.atAggregate():
		p.aggregate(p.mark(), where)
		aggregate = true
	case p.startsTerm():
		aggregate = p.literalFromTerm(where, allowed)
	case allowed && where == inHead:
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
		for p.term(); p.at(Relation); p.term() {
			p.leaf(Operator)
		}
		p.finish(Comparison, start)
	case p.fault == nil && !p.turnIntoAtom():
		p.notAnAtom(start.offset)
	}
	return false
}

// turnIntoAtom makes an Atom of the term on the stack, if it has that shape.
func (p *parser) turnIntoAtom() bool {
	term := *p.top()
	if term.kind == Unary && p.text[term.start] == '-' {
		term = p.file.nodes[term.first+1]
		term.tag = 1
	}
	if term.kind != Constant && term.kind != Function {
		return false
	}
	term.kind = Atom
	*p.top() = term
	return true
}

// atom parses a Literal that can only be an atom.
func (p *parser) atom() {
	literal := p.mark()
	negative := p.accept(Minus)
	start := p.mark()
	p.expect(Identifier, "an atom")
	p.arguments()
	p.finish(Atom, start).tag = flag(negative)
	p.finish(Literal, literal)
}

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
