package syntax

import (
	"slices"
	"strings"

	"nfa-lsp/source"
)

// statement parses the children of a statement, and returns its kind.
func (p *parser) statement() Kind {
	switch p.token.Kind {
	case If:
		p.next()
		p.body()
		return Constraint
	case WeakIf:
		p.next()
		p.body()
		p.annotation(`"[" and a weight`, p.weightedTuple)
		return WeakConstraint
	case Keyword:
		if kind := p.directive(); kind != None {
			return kind
		}
	}
	p.head()
	if p.accept(If) {
		p.body()
	} else {
		p.fullStop(`":-" or "."`)
	}
	return Rule
}

// directive returns None, and consumes nothing, at a keyword that starts no directive.
func (p *parser) directive() Kind {
	var kind Kind
	var rest func(*parser)
	switch p.word() {
	case "#show":
		kind, rest = Show, (*parser).show
	case "#const":
		kind, rest = Const, (*parser).constant
	case "#minimize", "#minimise", "#maximize", "#maximise":
		kind, rest = Optimize, (*parser).optimize
	case "#external":
		kind, rest = External, (*parser).external
	case "#heuristic":
		kind, rest = Heuristic, (*parser).heuristic
	case "#project":
		kind, rest = Project, (*parser).project
	case "#defined":
		kind, rest = Defined, (*parser).signature
	case "#edge":
		kind, rest = Edge, (*parser).edge
	case "#script":
		kind, rest = Script, (*parser).script
	case "#include":
		kind, rest = Include, (*parser).include
	case "#program":
		kind, rest = Program, (*parser).programPart
	case "#theory":
		kind, rest = Theory, (*parser).theory
	default:
		return None
	}
	p.next()
	rest(p)
	return kind
}

func (p *parser) show() {
	switch {
	case signatureFollows(p.text, p.consumed):
		p.signature()
	case p.accept(Dot):
	default:
		p.term()
		p.showCondition()
	}
}

// showCondition parses what follows the term of a #show. Unlike other bodies, this one may not be empty.
func (p *parser) showCondition() {
	if !p.accept(Colon) {
		p.fullStop(`":" or "."`)
		return
	}
	if p.at(Dot) {
		p.expected("a literal")
	}
	p.body()
}

func (p *parser) signature() {
	negative := p.accept(Minus)
	start := p.mark()
	p.expect(Identifier, "a predicate, as in p/2")
	p.arity(start, negative)
}

func (p *parser) arity(start mark, negative bool) {
	p.expect(Slash, `"/" and the number of arguments`)
	p.expectLeaf(Digits, Number, "the number of arguments")
	p.finish(Signature, start).tag = tagOf(negative)
	p.fullStop(`"."`)
}

func (p *parser) constant() {
	p.expectLeaf(Identifier, Constant, "the name of a constant")
	if p.word() != "=" && p.word() != "==" {
		p.expected(`"="`)
	}
	p.next()
	p.inConst = true
	p.term()
	p.inConst = false
	p.fullStop(`"."`)
	if p.accept(OpenBracket) {
		p.oneOf("default", "override")
		p.expect(CloseBracket, `"]"`)
	}
}

// oneOf parses a Name that must be one of some words, and returns it.
func (p *parser) oneOf(words ...string) string {
	word := p.word()
	if !slices.Contains(words, word) {
		p.expected(`"` + strings.Join(words, `" or "`) + `"`)
	}
	p.leaf(Name)
	return word
}

func (p *parser) optimize() {
	p.expect(OpenBrace, `"{"`)
	p.listUntil(CloseBrace, Semicolon, func() {
		start := p.mark()
		p.weightedTuple()
		p.finish(Terms, start)
		p.condition()
		p.finish(Element, start)
	})
	p.expect(CloseBrace, semicolonOrBrace)
	p.fullStop(`"."`)
}

func (p *parser) weight() {
	p.term()
	if p.accept(At) {
		p.term()
	}
}

func (p *parser) weightedTuple() {
	p.weight()
	for p.accept(Comma) {
		p.term()
	}
}

// annotation parses the square brackets after a full stop.
func (p *parser) annotation(what string, terms func()) {
	start := p.mark()
	p.expect(OpenBracket, what)
	terms()
	p.expect(CloseBracket, `"]"`)
	p.finish(Terms, start)
}

func (p *parser) external() {
	p.atom()
	p.optionalBody()
	if p.at(OpenBracket) {
		p.annotation(`"["`, p.term)
	}
}

func (p *parser) heuristic() {
	p.atom()
	p.optionalBody()
	p.annotation(`"[" with a weight and a modifier`, func() {
		p.weight()
		p.expect(Comma, `"," and a modifier such as sign or level`)
		p.term()
	})
}

func (p *parser) project() {
	start := p.mark()
	p.atom()
	if !p.at(Slash) {
		p.optionalBody()
		return
	}
	// The slash shows that this is a signature, which takes the place of the atom.
	atom := p.file.nodes[p.top().first]
	if atom.count > 0 {
		p.expected(`":" or "."`)
		return
	}
	p.stack = p.stack[:start.height]
	p.arity(mark{int(atom.start), start.height}, atom.tag != 0)
}

func (p *parser) edge() {
	p.expect(OpenParen, `"("`)
	p.list(Semicolon, func() {
		start := p.mark()
		p.term()
		p.expect(Comma, `","`)
		p.term()
		p.finish(Terms, start)
	})
	p.expect(CloseParen, `";" or ")"`)
	p.optionalBody()
}

func (p *parser) optionalBody() {
	if p.accept(Colon) {
		p.body()
	} else {
		p.fullStop(`":" or "."`)
	}
}

func (p *parser) script() {
	p.expect(OpenParen, `"(" and a language`)
	if !p.at(Not) && !p.at(Identifier) {
		p.expected("a language: python or lua")
	}
	p.leaf(Name)
	if !p.at(CloseParen) {
		p.expected(`")"`)
		return
	}
	header := source.Span{Start: p.statementStart, End: p.token.End}
	length := strings.Index(p.text[header.End:], "#end")
	if length < 0 {
		p.fail(header, `this script has no "#end."`)
		return
	}
	if strings.ContainsAny(p.text[header.Start+1:header.End], "%#") {
		p.fail(header, "a comment cannot stand between #script and its code")
		return
	}
	p.setToken(Token{ScriptCode, source.Span{Start: header.End, End: header.End + length + len("#end")}})
	p.leaf(Code)
	p.fullStop(`"."`)
}

func (p *parser) include() {
	if p.word() == "<" {
		p.next()
		p.expectLeaf(Identifier, Name, "incmode")
		if p.word() != ">" {
			p.expected(`">"`)
		}
		p.next()
	} else {
		p.expectLeaf(Quoted, String, "a file name in double quotes")
	}
	p.fullStop(`"."`)
}

func (p *parser) programPart() {
	p.expectLeaf(Identifier, Name, "the name of a program part")
	if p.accept(OpenParen) {
		p.listUntil(CloseParen, Comma, func() { p.expectLeaf(Identifier, Constant, "a parameter in lower case") })
		p.expect(CloseParen, `"," or ")"`)
	}
	p.fullStop(`"."`)
}
