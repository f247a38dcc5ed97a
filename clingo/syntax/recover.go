package syntax

import (
	"fmt"
	"strings"

	"nfa-lsp/source"
)

func (p *parser) isFull() bool { return len(p.file.nodes)+len(p.stack) > MaxNodes }

// recover reports the error, and puts a Broken node in the statement's place.
func (p *parser) recover(start mark) {
	switch {
	case p.isFull():
		// All statements are dropped, because analysing them would take as much memory again.
		start = mark{}
		p.skipFile(fmt.Sprintf("this file is not examined, because it is past the limit of %d terms, atoms and rules", MaxNodes))
		p.stack = p.stack[:start.height]
	case len(p.file.Problems) >= maxProblems:
		p.skipFile(fmt.Sprintf("the rest of this file is not read, because there are more than %d syntax errors", maxProblems))
		p.stack = p.stack[:start.height]
	default:
		p.report(p.err.span, p.err.message, p.err.fixes...)
		p.token = p.err.token
		p.err, p.mode, p.inConst = nil, normalMode, false
		p.skipStatement()
		p.stack = p.stack[:start.height]
		p.salvage(start.offset, p.consumed)
	}
	p.finish(Broken, start)
}

// skipFile gives up the rest of the file, and says why.
func (p *parser) skipFile(reason string) {
	p.report(p.err.span, reason)
	p.consumed = len(p.text)
}

// skipStatement skips to where the next statement most likely starts, so that
// one typo gives one error.
func (p *parser) skipStatement() {
	start := p.statementStart
	if p.token.Start == start && p.atForeignComment() {
		p.setToken(Token{Invalid, source.Span{Start: start, End: lineEnd(p.text, start)}})
		p.next()
		return
	}
	if p.firstWord() == "#script" && !strings.Contains(p.text[start:p.token.Start], "#end") {
		// The script's code is still to come, and it is not made of clingo's tokens.
		end := len(p.text)
		if n := strings.Index(p.text[p.token.Start:], "#end"); n >= 0 {
			end = p.token.Start + n + len("#end")
		}
		p.setToken(Token{ScriptCode, source.Span{Start: p.token.Start, End: end}})
	}
	for isFirst := true; !p.at(EndOfFile); isFirst = false {
		last := p.token
		p.next()
		if p.endsBrokenStatement(last, isFirst) {
			return
		}
	}
}

// endsBrokenStatement guesses whether the token that was just skipped is the
// last of its statement. isFirst says that it is the one that caused the error.
func (p *parser) endsBrokenStatement(last Token, isFirst bool) bool {
	gap := p.text[last.End:p.token.Start]
	endsLine := strings.Contains(gap, "\n")
	switch {
	case last.Kind == Dot && p.at(OpenBracket):
		return false // An annotation follows.
	case last.Kind == Dot && isFirst:
		return endsLine // Within a line, this full stop is the typo.
	case last.Kind == Dot:
		return gap != ""
	case last.Kind == CloseBracket:
		return endsLine
	}
	// A string without its closing quote holds the full stop.
	return endsLine && strings.HasSuffix(strings.TrimSpace(p.file.At(last.Span).Text()), ".")
}

// salvage pushes the atoms and variables of a broken statement, so that
// navigation goes on working and their predicates do not seem to vanish.
func (p *parser) salvage(start, end int) {
	// A parser of its own sees only this statement, and its comments and errors are dropped.
	s := &parser{file: &File{File: p.file.File, nodes: p.file.nodes}, text: p.text[:end], stack: p.stack}
	s.token.End = start
	var body *mark
	s.next()
	for !s.at(EndOfFile) && !s.isFull() && s.word() != "#script" {
		startsDirective := s.at(Keyword) && s.token.Start == start && s.word() != "#external"
		// The atoms of a directive are used, as in a body. Only #external defines one.
		startsBody := s.at(If) || s.at(WeakIf) || startsDirective
		switch {
		case s.at(Identifier):
			s.statementStart = s.token.Start
			s.atom()
			if s.err != nil {
				s.salvageAtom()
			}
		case s.at(VariableName):
			s.leaf(Variable)
		case body == nil && startsBody:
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
	p.token, p.err = p.err.token, nil
}
