package sample

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
)

// A Mode says what one symbol is.
type Mode string

// The modes.
const (
	Chars Mode = "chars" // a character as a reader sees it
	Words Mode = "words" // the text between blanks
)

const epsilon = "ε"

// Spell returns a word as a .samples line has it after the mark and a blank.
func (m Mode) Spell(w nfa.Word) string {
	if w == (nfa.Word{}) {
		return epsilon
	}
	if m != Words {
		var joined strings.Builder
		joined.Grow(w.Len())
		for symbol := range w.All() {
			joined.WriteString(symbol)
		}
		// Neighbours can fuse into one character, as two letters of a flag do.
		text := joined.String()
		cannotFuse := isPlain(text) && utf8.RuneCountInString(text) == w.Len()
		if cannotFuse || slices.Equal(Chars.split(nil, text), w.Symbols()) {
			return quote(text)
		}
	}
	symbols := w.Symbols()
	for i, symbol := range symbols {
		symbols[i] = quote(symbol)
	}
	return strings.Join(symbols, " ")
}

// Abridge is like Spell, but leaves out the middle of a word that is too long for a message.
func (m Mode) Abridge(w nfa.Word) string {
	const shown = 40 // characters at each end
	text := []rune(m.Spell(w))
	if len(text) > 2*shown+1 {
		text = slices.Replace(text, shown, len(text)-shown, '…')
	}
	return string(text)
}

// quote puts text in quotes if it would not be read as it stands, or not be seen.
func quote(text string) string {
	if needsQuotes(text) || strings.ContainsFunc(text, isInvisible) {
		return strconv.Quote(text)
	}
	return text
}

// needsQuotes reports whether a text without quotes would be read as something else.
func needsQuotes(text string) bool {
	if text == "" || text == epsilon {
		return true
	}
	return text[0] == '"' || text[0] == '#' || strings.ContainsFunc(text, isBlank)
}

// isInvisible leaves out the joiners and tags that are part of emoji and of some scripts.
func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return unicode.In(r, unicode.Cc, unicode.Cf) && !unicode.In(r, unicode.Join_Control, unicode.Other_Grapheme_Extend)
}

// split appends the symbols of one token of a word. It stops once there are too many.
func (m Mode) split(symbols []string, text string) []string {
	plain := isPlain(text)
	if !plain {
		text = norm.NFC.String(text)
	}
	for state := -1; text != "" && len(symbols) <= MaxWordLength; {
		var symbol string
		switch {
		case m == Words:
			symbol, text = text, ""
		case plain:
			_, size := utf8.DecodeRuneInString(text)
			symbol, text = text[:size], text[size:]
		default:
			symbol, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		}
		symbols = append(symbols, symbol)
	}
	return symbols
}

// isPlain reports whether a text has only common characters that are visible,
// normalised and never fuse: Latin, Greek, Cyrillic and Han. It spares most
// words the Unicode tables.
func isPlain(text string) bool {
	for _, r := range text {
		switch {
		case ' ' <= r && r <= '~', 0xAE <= r && r < 0x300, 0x391 <= r && r <= 0x482, 0x4E00 <= r && r <= 0x9FFF:
		default:
			return false
		}
	}
	return true
}
