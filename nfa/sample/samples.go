package sample

import (
	"unicode/utf8"

	"nfa-lsp/source"
)

// readSamples reads the directives first, since @symbols holds for the lines above it too.
func (p *parser) readSamples() {
	var trailing []source.Span // the comments after directives
	for line := range p.lines() {
		if p.text[line.Start] == '@' && p.isText(line) {
			trailing = append(trailing, p.readDirective(line))
		}
	}
	p.readLines(source.Span{End: len(p.text)}, trailing)
}

// readLines reads the words and comments of a part of the text, given the comments after its directives.
func (p *parser) readLines(part source.Span, trailing []source.Span) {
	for line := range p.linesIn(part) {
		switch first := p.text[line.Start]; {
		case first == '#':
			p.Comments = append(p.Comments, line)
		case first == '@':
			if len(trailing) > 0 && trailing[0].End == line.End {
				p.comment(trailing[0])
				trailing = trailing[1:]
			}
		case p.isText(line):
			p.readEntry(line)
		}
	}
}

func (p *parser) comment(span source.Span) {
	if span.Start < span.End {
		p.Comments = append(p.Comments, span)
	}
}

// startsAsSamples holds for a file with nothing but comments, too.
func (p *parser) startsAsSamples() bool {
	first := p.firstLine()
	if first.Start == first.End {
		return true
	}
	return p.isPlainlySamples(first) && !p.isNamedTable() && !fastqRecord.MatchString(p.head())
}

// isMostlySamples reports whether the lines with no mark are few enough to be mistakes.
func (p *parser) isMostlySamples() bool {
	return !holdsForMost(p.firstLines(), func(line source.Span) bool {
		_, size := cutMark(p.at(line))
		return size == 0 && p.text[line.Start] != '@'
	})
}

// isPlainlySamples reports whether a line is a directive, or starts with a mark and a blank.
func (p *parser) isPlainlySamples(line source.Span) bool {
	_, size := cutMark(p.at(line))
	return p.text[line.Start] == '@' || size > 0 && p.after(line.Start+size, line).Start > line.Start+size
}

// hasMarks reports whether some line is a directive, or has a mark that stands apart, or whether all lines have marks.
func (p *parser) hasMarks() bool {
	all := true
	for line := range p.lines() {
		if p.isPlainlySamples(line) {
			return true
		}
		_, size := cutMark(p.at(line))
		all = all && (size > 0 || p.text[line.Start] == '#')
	}
	return all
}

// cutMark returns the label that a text starts with, and its length in bytes, which is 0 if there is none.
func cutMark(text string) (Label, int) {
	switch r, size := utf8.DecodeRuneInString(text); r {
	case '+', '＋':
		return Positive, size
	case '-', '‐', '‑', '‒', '–', '—', '−', '－':
		return Negative, size
	case '?', '？':
		return Query, size
	}
	return "", 0
}

func (p *parser) readEntry(line source.Span) {
	label, size := cutMark(p.at(line))
	if size == 0 {
		start := source.Span{Start: line.Start, End: line.Start}
		p.fail(line, "syntax", "a line starts with + (accept), - (reject), ? (ask), @ (directive) or # (comment)").Fixes = []source.Fix{
			fix("Make it a positive word", start, "+ "), fix("Make it a negative word", start, "- "), fix("Make it a comment", start, "# "),
		}
		return
	}
	mark := source.Span{Start: line.Start, End: line.Start + size}
	if _, size := cutMark(p.text[mark.End:line.End]); size > 0 {
		p.fail(line, "syntax", "a word that starts with +, - or ? needs a blank after the line's mark").Fixes = []source.Fix{
			fix("Make it a comment", source.Span{Start: line.Start, End: line.Start}, "# "),
			fix("Put a blank after the mark", source.Span{Start: mark.End, End: mark.End}, " "),
		}
		return
	}
	comment, ok := p.readTokens(source.Span{Start: mark.End, End: line.End}, true)
	p.comment(comment)
	if !ok {
		return
	}
	word := source.Span{Start: mark.End, End: mark.End}
	if len(p.tokens) > 0 {
		word = source.Span{Start: p.tokens[0].Start, End: p.tokens[len(p.tokens)-1].End}
	} else if p.at(comment) == "#" {
		p.report(comment, source.Warning, "ambiguous", `this is the empty word and an empty comment. If you mean the symbol, write "#"`).Fixes =
			[]source.Fix{fix("Quote the symbol", comment, `"#"`)}
	}
	p.addTokens(label, mark, word)
}

// readTokens cuts the rest of a line into p.tokens, and returns the comment after them.
// If hashStartsWord, a # with text attached starts the first token and not a comment.
func (p *parser) readTokens(span source.Span, hashStartsWord bool) (comment source.Span, ok bool) {
	p.tokens = p.tokens[:0]
	for rest := p.after(span.Start, span); rest.Start < rest.End && len(p.tokens) <= MaxWordLength; {
		first, others := p.field(rest)
		next := token{Span: first, text: p.at(first)}
		switch next.text[0] {
		case '#':
			mayBeWord := hashStartsWord && len(p.tokens) == 0
			standsAlone := next.text == "#" && first.Start > span.Start
			if !mayBeWord || standsAlone {
				return rest, true
			}
		case '"':
			next, ok = p.readQuoted(rest)
			if !ok {
				return source.Span{}, false
			}
			others = p.after(next.End, rest)
		}
		p.tokens, rest = append(p.tokens, next), others
	}
	return source.Span{Start: span.End, End: span.End}, true
}

func (p *parser) readQuoted(span source.Span) (token, bool) {
	end := span.Start + 1
	for ; end < span.End && p.text[end] != '"'; end++ {
		if p.text[end] == '\\' {
			end++
		}
	}
	if end >= span.End {
		p.fail(span, "syntax", `this quote is never closed. If you mean the symbol ", write "\""`)
		return token{}, false
	}
	quoted := source.Span{Start: span.Start, End: end + 1}
	text, err := unquote(p.at(quoted))
	switch {
	case err != nil:
		p.fail(quoted, "syntax", "%v", err)
	case quoted.End < span.End && p.after(quoted.End, span).Start == quoted.End:
		p.fail(span, "syntax", `text follows the closing quote. Put the quotes around all of it, and write \" for a quote inside`)
	default:
		return token{Span: quoted, text: text, quoted: true}, true
	}
	return token{}, false
}
