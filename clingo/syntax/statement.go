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
	if p.head(); p.accept(If) {
		p.body()
	} else {
		p.stop(`":-" or "."`)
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
		kind, rest = Program, (*parser).part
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
		if p.term(); !p.accept(Colon) {
			p.stop(`":" or "."`)
		} else if p.at(Dot) {
			p.expected("a literal")
		} else {
			p.body()
		}
	}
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
	p.finish(Signature, start).tag = flag(negative)
	p.stop(`"."`)
}

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func (p *parser) constant() {
	p.expectLeaf(Identifier, Constant, "the name of a constant")
	if p.word() != "=" && p.word() != "==" {
		p.expected(`"="`)
	}
	p.next()
	p.ground = true
	p.term()
	p.ground = false
	if p.stop(`"."`); p.accept(OpenBracket) {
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
	p.stop(`"."`)
}

func (p *parser) weight() {
	if p.term(); p.accept(At) {
		p.term()
	}
}

func (p *parser) weightedTuple() {
	for p.weight(); p.accept(Comma); {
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
	if p.optionalBody(); p.at(OpenBracket) {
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
	} else if atom := p.file.nodes[p.top().first]; atom.count > 0 {
		p.expected(`":" or "."`)
	} else {
		p.stack = p.stack[:start.height]
		p.arity(mark{int(atom.start), start.height}, atom.tag != 0)
	}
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
		p.stop(`":" or "."`)
	}
}

func (p *parser) script() {
	p.expect(OpenParen, `"(" and a language`)
	if !p.at(Not) && !p.at(Identifier) {
		p.expected("a language: python or lua")
	}
	if p.leaf(Name); !p.at(CloseParen) {
		p.expected(`")"`)
		return
	}
	header := source.Span{Start: p.start, End: p.token.End}
	length := strings.Index(p.text[header.End:], "#end")
	if length < 0 {
		p.fail(header, `this script has no "#end."`)
		return
	}
	if strings.ContainsAny(p.text[header.Start+1:header.End], "%#") {
		p.fail(header, "a comment cannot stand between #script and its code")
		return
	}
	p.read(Token{ScriptCode, source.Span{Start: header.End, End: header.End + length + len("#end")}})
	p.leaf(Code)
	p.stop(`"."`)
}

func (p *parser) include() {
	if p.word() == "<" {
		p.next()
		if p.expectLeaf(Identifier, Name, "incmode"); p.word() != ">" {
			p.expected(`">"`)
		}
		p.next()
	} else {
		p.expectLeaf(Quoted, String, "a file name in double quotes")
	}
	p.stop(`"."`)
}

func (p *parser) part() {
	if p.expectLeaf(Identifier, Name, "the name of a program part"); p.accept(OpenParen) {
		p.listUntil(CloseParen, Comma, func() { p.expectLeaf(Identifier, Constant, "a parameter in lower case") })
		p.expect(CloseParen, `"," or ")"`)
	}
	p.stop(`"."`)
}
