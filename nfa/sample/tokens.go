package sample

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"nfa-lsp/source"
)

// A token is a part of a word between blanks, or in quotes.
type token struct {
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
	p.tokens = append(p.tokens[:0], token{Span: word, text: text, quoted: true})
	p.addTokens(label, mark, word)
}

// addFields makes an entry of a word whose blanks separate its tokens, unless the user has made them symbols.
func (p *parser) addFields(label Label, mark, word source.Span, text string) {
	if p.options.literalBlanks && strings.ContainsFunc(text, isBlank) {
		p.addQuoted(label, mark, word, text)
		return
	}
	p.tokens = p.tokens[:0]
	for field := range strings.FieldsFuncSeq(text, isBlank) {
		if len(p.tokens) <= MaxWordLength {
			p.tokens = append(p.tokens, token{Span: word, text: field})
		}
	}
	p.addTokens(label, mark, word)
}

// needsLiteralBlanks reports whether the user has asked for characters, in a table or a list with text like "two words".
func (p *parser) needsLiteralBlanks() bool {
	return p.options.Symbols == Chars && !p.options.literalBlanks && p.Format != Samples && p.problemCounts["symbols"] > 0
}

// The reasons why a text in quotes is no word.
var (
	errEscape = errors.New(`invalid escape. In quotes, write \\ for a backslash and \" for a quote`)
	errNUL    = errors.New("a symbol cannot hold the character NUL. Write another symbol in its place")
	errBytes  = errors.New(`these escaped bytes are not UTF-8. Write a character as itself, or like \u00e9`)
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

// addTokens makes an entry of the word in p.tokens.
func (p *parser) addTokens(label Label, mark, word source.Span) {
	p.symbols = p.symbols[:0]
	if len(p.tokens) == 1 && !p.tokens[0].quoted && p.tokens[0].text == epsilon {
		p.tokens = p.tokens[:0]
	}
	for _, token := range p.tokens {
		before := len(p.symbols)
		p.symbols = p.Symbols.split(p.symbols, token.text)
		if len(p.tokens) > 1 && len(p.symbols) > before+1 {
			p.failOnLongToken(word, token)
			return
		}
		if !token.quoted && (!isPlain(token.text) || token.text == epsilon) {
			p.warnOfLookalikes(token)
		}
	}
	switch {
	case p.Symbols == Words || len(p.symbols) < 2:
	case len(p.tokens) > 1 && p.firstSpelled[spaced].End == 0:
		p.firstSpelled[spaced] = word
	case len(p.tokens) == 1 && !p.tokens[0].quoted && p.firstSpelled[joined].End == 0:
		p.firstSpelled[joined] = word
	}
	p.add(label, mark, word)
}

func (p *parser) failOnLongToken(word source.Span, long token) {
	if p.dropsProblem("symbols") {
		return
	}
	const message = "%s is more than one character. If blanks separate the symbols, %s. If the blanks are symbols, %s"
	if p.Format != Samples {
		p.fail(word, "symbols", message, excerpt(long.text), p.howToSetWords(), "pass `--symbols chars`")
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
func (p *parser) warnOfLookalikes(token token) {
	if i := strings.IndexFunc(token.text, isInvisible); i >= 0 {
		r, size := utf8.DecodeRuneInString(token.text[i:])
		problem := p.report(token.Span, source.Warning, "ambiguous", "the invisible character %U is part of this word. Quote the word if that is meant", r)
		if at := strings.IndexRune(p.at(token.Span), r); at >= 0 { // JSON may have it as an escape.
			problem.Span = source.Span{Start: token.Start + at, End: token.Start + at + size}
			problem.Fixes = []source.Fix{fix("Remove the invisible character", problem.Span, "")}
		}
	} else if token.text == epsilon {
		p.report(token.Span, source.Warning, "ambiguous", `beside other symbols ε is a symbol, not the empty word. Write "ε" if that is meant`)
	} else if strings.HasPrefix(token.text, "“") {
		p.report(token.Span, source.Warning, "ambiguous", `curly quotes are part of the word. To quote it, use straight ones (")`)
	}
}
