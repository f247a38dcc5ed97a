package sample

import (
	"errors"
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

// addText makes an entry of a word that stands alone, in a cell or on a line
// of a list. There a # is a symbol, and so is a quote that does not enclose the word.
func (p *parser) addText(label Label, mark, word source.Span, text string) {
	unquoted, err := unquote(text)
	switch {
	case errors.Is(err, errNUL) || errors.Is(err, errBytes):
		p.fail(word, "syntax", "%v", err)
	case err == nil:
		p.addQuoted(label, mark, word, unquoted)
	default:
		p.addFields(label, mark, word, text)
	}
}

// addString makes an entry of a string of JSON, whose quotes are symbols. So is a blank at its start or end, unless blanks separate the symbols.
func (p *parser) addString(label Label, mark, word source.Span, text string) {
	if p.Symbols == Chars && strings.TrimFunc(text, isBlank) != text {
		p.addQuoted(label, mark, word, text)
	} else {
		p.addFields(label, mark, word, text)
	}
}

func (p *parser) addQuoted(label Label, mark, word source.Span, text string) {
	p.pieces = append(p.pieces[:0], piece{Span: word, text: text, quoted: true})
	p.addPieces(label, mark, word)
}

// addFields makes an entry of a word whose blanks separate its pieces, unless the user has made them symbols.
func (p *parser) addFields(label Label, mark, word source.Span, text string) {
	if p.options.literalBlanks && strings.ContainsFunc(text, isBlank) {
		p.addQuoted(label, mark, word, text)
		return
	}
	p.pieces = p.pieces[:0]
	for field := range strings.FieldsFuncSeq(text, isBlank) {
		if len(p.pieces) <= MaxWordLength {
			p.pieces = append(p.pieces, piece{Span: word, text: field})
		}
	}
	p.addPieces(label, mark, word)
}

// needsLiteralBlanks reports whether the user has asked for characters, in a table or a list with text like "two words".
func (p *parser) needsLiteralBlanks() bool {
	return p.options.Symbols == Chars && !p.options.literalBlanks && p.Format != Samples && p.counts["symbols"] > 0
}

// The reasons why a text in quotes is no word.
var (
	errEscape = errors.New(`invalid escape; in quotes, write \\ for a backslash and \" for a quote`)
	errNUL    = errors.New("a symbol cannot hold the character NUL; write another symbol in its place")
	errBytes  = errors.New(`these escaped bytes are not UTF-8; write a character as itself, or like \u00e9`)
)

// unquote undoes Go's double quotes, unless the result could not be a symbol.
func unquote(quoted string) (string, error) {
	if !strings.HasPrefix(quoted, `"`) {
		return "", errEscape
	}
	text, err := strconv.Unquote(quoted)
	switch {
	case err != nil:
		return "", errEscape
	case strings.Contains(text, "\x00"):
		return "", errNUL
	case !utf8.ValidString(text):
		return "", errBytes
	}
	return text, nil
}

// addPieces makes an entry of the word in p.pieces.
func (p *parser) addPieces(label Label, mark, word source.Span) {
	p.symbols = p.symbols[:0]
	if len(p.pieces) == 1 && !p.pieces[0].quoted && p.pieces[0].text == epsilon {
		p.pieces = p.pieces[:0]
	}
	for _, piece := range p.pieces {
		before := len(p.symbols)
		p.symbols = p.Symbols.split(p.symbols, piece.text)
		if len(p.pieces) > 1 && len(p.symbols) > before+1 {
			p.failOnLongPiece(word, piece)
			return
		}
		if !piece.quoted && (!isPlain(piece.text) || piece.text == epsilon) {
			p.warnOfLookalikes(piece)
		}
	}
	switch {
	case p.Symbols == Words || len(p.symbols) < 2:
	case len(p.pieces) > 1 && p.firstSpelled[spaced].End == 0:
		p.firstSpelled[spaced] = word
	case len(p.pieces) == 1 && !p.pieces[0].quoted && p.firstSpelled[joined].End == 0:
		p.firstSpelled[joined] = word
	}
	p.add(label, mark, word)
}

func (p *parser) failOnLongPiece(word source.Span, long piece) {
	if p.skips("symbols") {
		return
	}
	const message = "%s is more than one character: %s if blanks separate the symbols, or %s if they are symbols"
	if p.Format != Samples {
		p.fail(word, "symbols", message, excerpt(long.text), p.howToSetWords(), "`--symbols chars`")
		return
	}
	p.fail(word, "symbols", message, excerpt(long.text), p.howToSetWords(), "quote the word").Fixes =
		append(p.wordsFixes(), fix("Quote the word", word, strconv.Quote(p.at(word))))
}

func (p *parser) howToSetWords() string {
	if p.Format == Samples {
		return "add `@symbols words`"
	}
	return "pass `--symbols words`"
}

func (p *parser) wordsFixes() []source.Fix {
	if p.Format != Samples {
		return nil
	}
	return []source.Fix{{Title: "Add `@symbols words`", Edits: []source.Edit{p.SetDirective("symbols", string(Words))}}}
}

// warnOfLookalikes points at characters that count as symbols though the writer may not have meant them to.
func (p *parser) warnOfLookalikes(piece piece) {
	if i := strings.IndexFunc(piece.text, isInvisible); i >= 0 {
		r, size := utf8.DecodeRuneInString(piece.text[i:])
		problem := p.report(piece.Span, source.Warning, "ambiguous", "the invisible character %U is part of this word; quote the word if that is meant", r)
		if at := strings.IndexRune(p.at(piece.Span), r); at >= 0 { // JSON may have it as an escape.
			problem.Span = source.Span{Start: piece.Start + at, End: piece.Start + at + size}
			problem.Fixes = []source.Fix{fix("Remove the invisible character", problem.Span, "")}
		}
	} else if piece.text == epsilon {
		p.report(piece.Span, source.Warning, "ambiguous", `beside other symbols ε is a symbol, not the empty word; write "ε" if that is meant`)
	} else if strings.HasPrefix(piece.text, "“") {
		p.report(piece.Span, source.Warning, "ambiguous", `curly quotes are part of the word; only straight ones (") quote`)
	}
}
