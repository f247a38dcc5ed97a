package sample

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"nfa-lsp/source"
)

// A piece is a part of a word between blanks, or in quotes.
type piece struct {
	source.Span
	text   string // without quotes and escapes
	quoted bool
}

// readSamples reads the directives first, since @symbols holds for the lines above it too.
func (p *parser) readSamples() {
	var others []source.Span
	for line := range p.lines() {
		if p.text[line.Start] == '@' && p.isText(line) {
			others = append(others, p.readDirective(line))
		}
	}
	for line := range p.lines() {
		switch first := p.text[line.Start]; {
		case first == '#':
			p.Comments = append(p.Comments, line)
		case first == '@':
			if len(others) > 0 && others[0].End == line.End {
				p.comment(others[0])
				others = others[1:]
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
	comment, ok := p.readPieces(source.Span{Start: mark.End, End: line.End}, true)
	p.comment(comment)
	if !ok {
		return
	}
	word := source.Span{Start: mark.End, End: mark.End}
	if len(p.pieces) > 0 {
		word = source.Span{Start: p.pieces[0].Start, End: p.pieces[len(p.pieces)-1].End}
	} else if p.at(comment) == "#" {
		p.report(comment, source.Warning, "ambiguous", `this is the empty word and an empty comment; the symbol is written "#"`).Fixes =
			[]source.Fix{fix("Quote the symbol", comment, `"#"`)}
	}
	if p.joinPieces(word) {
		p.add(label, mark, word)
	}
}

// readPieces cuts the rest of a line into p.pieces, and returns the comment after them.
// If hashStartsWord, a # with text attached starts the first piece and not a comment.
func (p *parser) readPieces(span source.Span, hashStartsWord bool) (comment source.Span, ok bool) {
	p.pieces = p.pieces[:0]
	for rest := p.after(span.Start, span); rest.Start < rest.End && len(p.pieces) <= MaxWordLength; {
		first, others := p.field(rest)
		next := piece{Span: first, text: p.at(first)}
		switch next.text[0] {
		case '#':
			if isWord := hashStartsWord && len(p.pieces) == 0 && (next.text != "#" || first.Start == span.Start); !isWord {
				return rest, true
			}
		case '"':
			if next, ok = p.readQuoted(rest); !ok {
				return source.Span{}, false
			}
			others = p.after(next.End, rest)
		}
		p.pieces, rest = append(p.pieces, next), others
	}
	return source.Span{Start: span.End, End: span.End}, true
}

func (p *parser) readQuoted(span source.Span) (piece, bool) {
	end := span.Start + 1
	for ; end < span.End && p.text[end] != '"'; end++ {
		if p.text[end] == '\\' {
			end++
		}
	}
	if end >= span.End {
		p.fail(span, "syntax", `this quote is never closed; the symbol " is written "\""`)
		return piece{}, false
	}
	quoted := source.Span{Start: span.Start, End: end + 1}
	text, err := strconv.Unquote(p.at(quoted))
	switch {
	case err != nil:
		p.fail(quoted, "syntax", `unknown escape; in quotes, write \\ for a backslash and \" for a quote`)
	case strings.Contains(text, "\x00") || !utf8.ValidString(text):
		p.fail(quoted, "charset", "a symbol is UTF-8 text without NUL")
	case quoted.End < span.End && p.after(quoted.End, span).Start == quoted.End:
		p.fail(span, "syntax", `text follows the closing quote; put the quotes around all of it, and write \" for a quote inside`)
	default:
		return piece{Span: quoted, text: text, quoted: true}, true
	}
	return piece{}, false
}

// joinPieces turns p.pieces into p.symbols.
func (p *parser) joinPieces(word source.Span) bool {
	p.symbols = p.symbols[:0]
	if len(p.pieces) == 1 && !p.pieces[0].quoted && p.pieces[0].text == epsilon {
		return true
	}
	for _, piece := range p.pieces {
		before := len(p.symbols)
		p.symbols = p.Symbols.split(p.symbols, piece.text)
		if len(p.pieces) > 1 && len(p.symbols) > before+1 {
			p.failOnLongPiece(word, piece)
			return false
		}
		if !piece.quoted && !isPrintableASCII(piece.text) {
			p.warnOfLookalikes(piece)
		}
	}
	switch {
	case p.Symbols == Words || len(p.symbols) < 2:
	case len(p.pieces) > 1 && p.spaced.End == 0:
		p.spaced = word
	case len(p.pieces) == 1 && !p.pieces[0].quoted && p.joined.End == 0:
		p.joined = word
	}
	return true
}

func (p *parser) failOnLongPiece(word source.Span, long piece) {
	p.fail(word, "symbols", "%s is more than one character: add `@symbols words` if blanks separate the symbols, or quote the word if they are symbols",
		excerpt(long.text)).Fixes = []source.Fix{p.wordsFix(), fix("Quote the word", word, strconv.Quote(p.at(word)))}
}

func (p *parser) wordsFix() source.Fix {
	return source.Fix{Title: "Add `@symbols words`", Edits: []source.Edit{p.SetDirective("symbols", string(Words))}}
}

// warnOfLookalikes points at characters that count as symbols though the writer may not have meant them to.
func (p *parser) warnOfLookalikes(piece piece) {
	if i := strings.IndexFunc(piece.text, isInvisible); i >= 0 {
		r, size := utf8.DecodeRuneInString(piece.text[i:])
		span := source.Span{Start: piece.Start + i, End: piece.Start + i + size}
		p.report(span, source.Warning, "ambiguous", "the invisible character %U is part of this word; quote the word if that is meant", r).Fixes =
			[]source.Fix{fix("Remove the invisible character", span, "")}
	} else if piece.text == epsilon {
		p.report(piece.Span, source.Warning, "ambiguous", `beside other symbols ε is a symbol, not the empty word; write "ε" if that is meant`)
	} else if strings.HasPrefix(piece.text, "“") {
		p.report(piece.Span, source.Warning, "ambiguous", `curly quotes are part of the word; only straight ones (") quote`)
	}
}
