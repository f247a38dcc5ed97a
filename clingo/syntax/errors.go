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

// A syntaxError is the first error in a statement.
type syntaxError struct {
	span    source.Span
	message string
	fixes   []source.Fix
	token   Token // the one that could not be consumed
}

// fail gives up the current statement: the parser sees EndOfFile until [parser.recover] has run.
func (p *parser) fail(span source.Span, message string, fixes ...source.Fix) {
	if p.err == nil {
		p.err = &syntaxError{span, message, fixes, p.token}
		p.token = Token{EndOfFile, source.Span{Start: p.token.Start, End: p.token.Start}}
	}
}

// report records a problem, and lets the parser go on.
func (p *parser) report(span source.Span, message string, fixes ...source.Fix) {
	if p.inOpenComment {
		return
	}
	p.file.Problems = append(p.file.Problems, source.Problem{
		Location: p.file.At(span), Severity: source.Error, Code: "syntax", Message: message, Fixes: fixes,
	})
}

func (p *parser) reportOpenComment(start int) {
	opening := source.Span{Start: start, End: start + len("%*")}
	message := `unterminated comment: expected "*%"`
	if strings.Contains(p.text[opening.End:], "*%") {
		message += `. Block comments nest, and within one a "%" hides the rest of its line`
	}
	p.report(opening, message)
	p.inOpenComment = true
}

// lastCharacter is where to mark something that is missing after it.
func (p *parser) lastCharacter() source.Span {
	return source.Span{Start: max(p.consumed-1, 0), End: p.consumed}
}

func (p *parser) expected(what string) {
	switch {
	case p.err != nil:
	case p.at(EndOfFile):
		p.fail(p.lastCharacter(), "expected "+what+", found the end of the file")
	case p.at(Invalid) && p.word()[0] == '"':
		p.fail(p.token.Span, malformedString(p.word()))
	default:
		p.fail(p.token.Span, "expected "+what+", found "+quote(p.word())+p.advice(), p.commaFix(what)...)
	}
}

// malformedString says what is wrong with an Invalid token that starts with a quote.
func malformedString(token string) string {
	withoutEscapes := strings.NewReplacer(`\\`, "", `\"`, "").Replace(token[1:])
	if !strings.HasSuffix(withoutEscapes, `"`) {
		return `this string has no closing quote. A string must end on the line where it starts`
	}
	return `this string has an unknown escape. The only escapes are \", \\ and \n`
}

// commaFix offers a comma if one could have stood here and the next item of a list follows.
func (p *parser) commaFix(expected string) []source.Fix {
	afterCondition := expected == semicolonOrBrace && p.followsCondition()
	commaAllowed := afterCondition || strings.HasPrefix(expected, `","`)
	startsAggregate := p.atAggregate() || p.at(Ampersand)
	startsItem := p.startsLiteral() || expected == commaOrStop && startsAggregate
	isApart := p.token.Start > p.consumed || strings.HasSuffix(p.text[:p.consumed], ")")
	if commaAllowed && startsItem && isApart {
		return []source.Fix{p.insert("Add a comma", ",")}
	}
	return nil
}

// followsCondition reports whether the last node is an Element whose condition has a literal.
func (p *parser) followsCondition() bool {
	if len(p.stack) == 0 || p.top().kind != Element {
		return false
	}
	return Node{p.file, p.top()}.Find(Condition).Len() > 0
}

// insert returns a fix that adds a sign after the last consumed token.
func (p *parser) insert(title, sign string) source.Fix {
	return source.Fix{Title: title, Edits: []source.Edit{{Span: source.Span{Start: p.consumed, End: p.consumed}, Text: sign}}}
}

// quote returns a token as a message shows it.
func quote(word string) string {
	const maxBytes = 40
	if len(word) > maxBytes {
		word = strings.ToValidUTF8(word[:maxBytes], "") + "…"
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
		return `. Negation is written "not"`
	case p.atForeignComment():
		return `. A comment starts with "%"`
	case p.at(Keyword) && !slices.Contains(keywords, p.word()):
		return suggestKeyword(p.word())
	case p.word() == "<" && strings.HasSuffix(before, "="):
		return `. Write "<="`
	case p.word() == ">" && strings.HasSuffix(before, "="):
		return `. Write ">="`
	case p.word() == "=" && strings.HasSuffix(before, `\`):
		return `. Write "!="`
	case p.at(Digits) && strings.HasSuffix(before, "0"):
		return ". A number cannot start with 0"
	case p.atDecimalPoint():
		return ". There are only whole numbers in clingo"
	case rest[0] >= utf8.RuneSelf:
		return ". Outside strings and comments only ASCII is allowed"
	case p.at(If) && strings.Contains(before[p.statementStart:], ":-"):
		return ". Is the rule before it unfinished?"
	}
	return ""
}

// suggestKeyword returns the advice for a misspelt keyword, or "" if none is like it.
func suggestKeyword(word string) string {
	const (
		tooLong        = 20 // No keyword is near this length, and the distance takes time.
		lettersPerTypo = 4
	)
	if len(word) >= tooLong {
		return ""
	}
	for _, keyword := range keywords {
		if levenshtein.ComputeDistance(strings.ToLower(word), keyword) <= len(keyword)/lettersPerTypo {
			return ". Did you mean " + keyword + "?"
		}
	}
	return ""
}

// atDecimalPoint reports whether the current token is a full stop between two digits.
func (p *parser) atDecimalPoint() bool {
	isDigit := func(i int) bool { return i >= 0 && skip(p.text, i, digitByte) > i }
	return p.at(Dot) && isDigit(p.token.Start-1) && isDigit(p.token.End)
}

// atForeignComment reports whether a comment of C or Python starts here.
func (p *parser) atForeignComment() bool {
	rest := p.text[p.token.Start:]
	return strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || p.word() == "#"
}

// notAnAtom reports a term that stands where a literal should.
func (p *parser) notAnAtom(start int) {
	span := source.Span{Start: start, End: p.consumed}
	if p.top().kind == Variable && !p.at(Invalid) {
		p.fail(span, "expected an atom or a comparison, found the variable "+quote(p.text[start:p.consumed])+
			". A predicate starts with a lower-case letter")
	}
	p.expected("a comparison after this term")
}

// fullStop consumes the full stop of a statement. If that is missing at the end of
// a line, the statement is kept and the next starts on the following line,
// unless the indentation says that the line goes on.
func (p *parser) fullStop(what string) {
	if p.accept(Dot) || p.err != nil {
		return
	}
	nextLine := strings.Contains(p.text[p.consumed:p.token.Start], "\n")
	addStop := p.insert("Add the full stop", ".")
	switch {
	case len(p.file.Problems) >= maxProblems:
		p.expected(what)
	case p.at(EndOfFile), p.at(OpenBracket) && p.takesAnnotation():
		p.report(p.lastCharacter(), `missing full stop: expected `+what, addStop)
	case !nextLine || !p.startsStatement():
		p.expected(what)
	case what == commaOrStop && p.column(p.token.Start) > p.column(p.statementStart):
		p.fail(p.lastCharacter(), `missing comma: expected `+what, p.insert("Add a comma", ","), addStop)
	default:
		p.report(p.lastCharacter(), `missing full stop: expected `+what, addStop)
	}
}

func (p *parser) startsStatement() bool {
	switch p.token.Kind {
	case Keyword, If, WeakIf, OpenBrace, Ampersand:
		return true
	}
	return p.startsLiteral()
}

// firstWord returns the text of the current statement's first token.
func (p *parser) firstWord() string {
	statement := p.text[p.statementStart:]
	return statement[:Lex(statement).End]
}

// takesAnnotation reports whether square brackets may follow the current statement's full stop.
func (p *parser) takesAnnotation() bool {
	switch p.firstWord() {
	case ":~", "#heuristic", "#external", "#const":
		return true
	}
	return false
}

func (p *parser) column(offset int) int { return offset - strings.LastIndexByte(p.text[:offset], '\n') }
