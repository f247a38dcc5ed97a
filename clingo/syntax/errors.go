package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"nfa-lsp/source"
)

// maxProblems bounds the memory that a file of garbage can take.
const maxProblems = 1000

const (
	commaOrStop      = `"," or "."`
	semicolonOrBrace = `";" or "}"`
)

var keywords = strings.Fields(`#show #const #count #sum #sum+ #min #max #minimize #maximize #minimise #maximise #true #false
	#include #external #heuristic #project #program #defined #edge #script #theory #inf #infimum #sup #supremum`)

// A fault is the first error in a statement.
type fault struct {
	source.Span
	message string
	fixes   []source.Fix
	token   Token // the one that could not be consumed
}

func (p *parser) fail(span source.Span, message string, fixes ...source.Fix) {
	if p.fault == nil {
		p.fault = &fault{span, message, fixes, p.token}
		p.token = Token{EndOfFile, source.Span{Start: p.token.Start, End: p.token.Start}}
	}
}

func (p *parser) report(span source.Span, message string, fixes ...source.Fix) {
	if p.cutOff {
		return
	}
	p.file.Problems = append(p.file.Problems, source.Problem{
		Location: p.file.At(span), Severity: source.Error, Code: "syntax", Message: message, Fixes: fixes,
	})
}

func (p *parser) reportOpenComment(start int) {
	message := `unterminated comment: expected "*%"`
	if strings.Contains(p.text[start+2:], "*%") {
		message += ` (block comments nest, and within one a "%" hides the rest of its line)`
	}
	p.report(source.Span{Start: start, End: start + 2}, message)
	p.cutOff = true
}

// lastCharacter is where to mark something that is missing after it.
func (p *parser) lastCharacter() source.Span {
	return source.Span{Start: max(p.consumed-1, 0), End: p.consumed}
}

func (p *parser) expected(what string) {
	switch {
	case p.fault != nil:
	case p.at(EndOfFile):
		p.fail(p.lastCharacter(), "expected "+what+", found the end of the file")
	case p.at(Invalid) && p.word()[0] == '"':
		p.fail(p.token.Span, `a string ends with " on its own line, and its only escapes are \", \\ and \n`)
	default:
		p.fail(p.token.Span, "expected "+what+", found "+quote(p.word())+p.advice(), p.commaFix(what)...)
	}
}

// commaFix offers a comma if one could have stood here and the next item of a list follows.
func (p *parser) commaFix(expected string) []source.Fix {
	inCondition := expected == semicolonOrBrace && len(p.stack) > 0 && p.top().kind == Element && Node{p.file, p.top()}.Find(Condition).Len() > 0
	startsItem := p.startsLiteral() || expected == commaOrStop && (p.atAggregate() || p.at(Ampersand))
	isApart := p.token.Start > p.consumed || p.consumed > 0 && p.text[p.consumed-1] == ')'
	if startsItem && isApart && (inCondition || strings.HasPrefix(expected, `","`)) {
		return []source.Fix{p.insert("Add a comma", ",")}
	}
	return nil
}

func (p *parser) insert(title, sign string) source.Fix {
	return source.Fix{Title: title, Edits: []source.Edit{{Span: source.Span{Start: p.consumed, End: p.consumed}, Text: sign}}}
}

func quote(word string) string {
	if len(word) > 40 {
		word = strings.ToValidUTF8(word[:40], "") + "…"
	}
	if word[0] == '"' {
		return "a string"
	}
	if word == `\` {
		return `"\"`
	}
	return fmt.Sprintf("%q", word)
}

// advice explains the current token if it comes from a habit of other languages.
func (p *parser) advice() string {
	before, rest := p.text[:p.token.Start], p.text[p.token.Start:]
	switch {
	case strings.HasPrefix(rest, `\+`), p.word() == "!":
		return `; negation is written "not"`
	case p.atForeignComment():
		return `; a comment starts with "%"`
	case p.at(Keyword) && !slices.Contains(keywords, p.word()):
		for _, keyword := range keywords {
			if len(p.word()) < 20 && levenshtein.ComputeDistance(strings.ToLower(p.word()), keyword) <= len(keyword)/4 {
				return "; did you mean " + keyword + "?"
			}
		}
	case p.word() == "<" && strings.HasSuffix(before, "="):
		return `; write "<="`
	case p.word() == ">" && strings.HasSuffix(before, "="):
		return `; write ">="`
	case p.word() == "=" && strings.HasSuffix(before, `\`):
		return `; write "!="`
	case p.at(Digits) && strings.HasSuffix(before, "0"):
		return "; a number cannot start with 0"
	case p.at(Dot) && skip(before, max(len(before)-1, 0), digitByte) == len(before) && skip(rest, 1, digitByte) > 1:
		return "; clingo has only whole numbers"
	case rest[0] >= utf8.RuneSelf:
		return "; outside strings and comments only ASCII is allowed"
	case p.at(If) && strings.Contains(before[p.start:], ":-"):
		return "; is the rule before it unfinished?"
	}
	return ""
}

func (p *parser) atForeignComment() bool {
	rest := p.text[p.token.Start:]
	return strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || p.word() == "#"
}

// notAnAtom reports a term that stands where a literal should.
func (p *parser) notAnAtom(start int) {
	span := source.Span{Start: start, End: p.consumed}
	if kind := p.top().kind; kind == Variable && !p.at(Invalid) {
		p.fail(span, "expected an atom or a comparison, found the variable "+quote(p.text[start:p.consumed])+
			"; a predicate starts with a lower-case letter")
	}
	p.expected("a comparison after this term")
}

// stop consumes the full stop of a statement. If that is missing at the end of
// a line, the statement is kept and the next starts on the following line,
// unless the indentation says that the line goes on.
func (p *parser) stop(what string) {
	if p.accept(Dot) || p.fault != nil {
		return
	}
	startsStatement := p.startsLiteral() || p.at(Keyword) || p.at(If) || p.at(WeakIf) || p.at(OpenBrace) || p.at(Ampersand)
	first := p.text[p.start:][:Lex(p.text[p.start:]).End]
	annotated := first == ":~" || first == "#heuristic" || first == "#external" || first == "#const"
	nextLine := strings.Contains(p.text[p.consumed:p.token.Start], "\n")
	fullStop := p.insert("Add the full stop", ".")
	switch {
	case len(p.file.Problems) >= maxProblems:
		p.expected(what)
	case p.at(EndOfFile), p.at(OpenBracket) && annotated:
		p.report(p.lastCharacter(), `missing full stop: expected `+what, fullStop)
	case !nextLine || !startsStatement:
		p.expected(what)
	case what == commaOrStop && p.column(p.token.Start) > p.column(p.start):
		p.fail(p.lastCharacter(), `missing comma: expected `+what, p.insert("Add a comma", ","), fullStop)
	default:
		p.report(p.lastCharacter(), `missing full stop: expected `+what, fullStop)
	}
}

func (p *parser) column(offset int) int { return offset - strings.LastIndexByte(p.text[:offset], '\n') }

func (p *parser) isFull() bool { return len(p.file.nodes)+len(p.stack) > MaxNodes }

// recover reports the fault, and puts a Broken node in the statement's place.
func (p *parser) recover(start mark) {
	fault := p.fault
	if len(p.file.Problems) >= maxProblems || p.isFull() {
		reason := fmt.Sprintf("more than %d syntax errors; the rest of the file is not read", maxProblems)
		if p.isFull() {
			// To analyse the statements so far would take as much memory again.
			reason, start = fmt.Sprintf("more than %d terms, atoms and rules, which is the limit; the file is not examined", MaxNodes), mark{}
		}
		p.report(fault.Span, reason)
		p.stack, p.consumed = p.stack[:start.height], len(p.text)
		p.finish(Broken, start)
		return
	}
	p.report(fault.Span, fault.message, fault.fixes...)
	p.fault, p.mode, p.ground, p.token = nil, normalMode, false, fault.token
	p.skipStatement()
	p.stack = p.stack[:start.height]
	p.salvage(start.offset, p.consumed)
	p.finish(Broken, start)
}

// skipStatement skips to where the next statement most likely starts, so that
// one typo gives one error.
func (p *parser) skipStatement() {
	if strings.HasPrefix(p.text[p.start:], "#script") {
		end := len(p.text)
		if n := strings.Index(p.text[p.token.Start:], "#end"); n >= 0 {
			end = p.token.Start + n + len("#end")
		}
		p.read(Token{ScriptCode, source.Span{Start: p.token.Start, End: end}})
	}
	if p.token.Start == p.start && p.atForeignComment() {
		p.read(Token{Invalid, source.Span{Start: p.start, End: lineEnd(p.text, p.start)}})
		p.next()
		return
	}
	for first := true; !p.at(EndOfFile); first = false {
		last := p.token
		p.next()
		gap := p.text[last.End:p.token.Start]
		endsLine := strings.Contains(gap, "\n")
		text := strings.TrimSpace(p.file.At(last.Span).Text())
		switch {
		case last.Kind == Dot && p.at(OpenBracket):
		case last.Kind == Dot && (endsLine || gap != "" && !first),
			endsLine && (last.Kind == CloseBracket || strings.HasSuffix(text, ".")):
			return
		}
	}
}

// salvage pushes the atoms and variables of a broken statement, so that
// navigation goes on working and their predicates do not seem to vanish.
func (p *parser) salvage(start, end int) {
	// A parser of its own sees only this statement, and its comments and errors are dropped.
	s := &parser{file: &File{File: p.file.File, nodes: p.file.nodes}, text: p.text[:end], stack: p.stack}
	s.token.End = start
	var body *mark
	for s.next(); !s.at(EndOfFile) && !s.isFull() && s.word() != "#script"; {
		switch {
		case s.at(Identifier):
			s.start = s.token.Start
			if s.atom(); s.fault != nil {
				s.salvageAtom()
			}
		case s.at(VariableName):
			s.leaf(Variable)
		case body == nil && (s.at(If) || s.at(WeakIf) || s.at(Keyword) && s.token.Start == start && s.word() != "#external"):
			s.next()
			body = new(s.mark())
		default:
			s.next()
		}
	}
	if body != nil {
		s.finish(Body, *body)
	}
	p.file.nodes, p.stack = s.file.nodes, s.stack
}

// salvageAtom replaces an unfinished atom by its name and variables.
func (p *parser) salvageAtom() {
	literal := *p.top()
	p.stack = append(p.stack[:len(p.stack)-1], node{kind: Name, start: literal.start, end: int32(skip(p.text, int(literal.start), nameByte))})
	Node{p.file, &literal}.Walk(func(n Node) bool {
		if n.Kind() == Variable && n.data.end > n.data.start {
			p.stack = append(p.stack, *n.data)
		}
		return true
	})
	p.token, p.fault = p.fault.token, nil
}
