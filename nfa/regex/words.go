package regex

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// operators are the characters that a symbol can hold only between double quotes.
const operators = `()[]{}|*+?.^$"\`

// emptyWord stands for the empty word, as it does in a sample file.
const emptyWord = "ε"

// repetition matches the repetition operator at the start of a text.
var repetition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([*+?]|\{ *\d+ *(, *\d* *)?\})`)
})

// A wordScanner translates a pattern over words into Go's syntax, with a placeholder for each symbol.
type wordScanner struct {
	pattern    *Pattern
	rest       string
	afterBlank bool
	translated strings.Builder
}

func (p *Pattern) translateWords() (string, error) {
	s := wordScanner{pattern: p, rest: p.text}
	for s.skipBlanks(); s.rest != ""; s.skipBlanks() {
		if err := s.scanToken(); err != nil {
			return "", err
		}
	}
	return s.translated.String(), nil
}

func (s *wordScanner) skipBlanks() {
	trimmed := strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	s.afterBlank = len(trimmed) < len(s.rest)
	s.rest = trimmed
}

// copyPrefix passes a prefix on unchanged, and reports whether the text starts with it.
func (s *wordScanner) copyPrefix(prefix string) bool {
	rest, found := strings.CutPrefix(s.rest, prefix)
	if found {
		s.translated.WriteString(prefix)
		s.rest = rest
	}
	return found
}

func (s *wordScanner) scanToken() error {
	repeat := repetition().FindString(s.rest)
	switch {
	case repeat != "" && s.afterBlank:
		return fmt.Errorf("%s follows a blank. Write it directly after what it repeats, as in .* for any symbols. If it is a symbol, put it in double quotes", repeat)
	case repeat != "":
		s.translated.WriteString(strings.ReplaceAll(repeat, " ", ""))
		s.rest = s.rest[len(repeat):]
	case s.rest[0] == '[':
		return s.scanClass()
	case strings.HasPrefix(s.rest, "(?:"):
		s.copyPrefix("(?:")
	case strings.ContainsAny(s.rest[:1], "()|.^$"):
		s.copyPrefix(s.rest[:1])
	case bareSymbol(s.rest) == emptyWord:
		s.translated.WriteString("()")
		s.rest = s.rest[len(emptyWord):]
	default:
		return s.scanSymbol()
	}
	return nil
}

func (s *wordScanner) scanClass() error {
	s.copyPrefix("[")
	s.skipBlanks()
	s.copyPrefix("^")
	s.skipBlanks()
	if strings.HasPrefix(s.rest, "]") {
		return fmt.Errorf("a class in %#q is empty. List its symbols, as in [read write]", s.pattern.text)
	}
	for ; !strings.HasPrefix(s.rest, "]"); s.skipBlanks() {
		switch {
		case s.rest == "":
			return fmt.Errorf("missing closing ] in %#q", s.pattern.text)
		case strings.Contains(bareSymbol(s.rest), ","), s.rest[0] == '|':
			return fmt.Errorf("only blanks separate the symbols of a class, as in [read write]. In %#q, put a symbol that has , or | in double quotes", s.pattern.text)
		}
		if err := s.scanSymbol(); err != nil {
			return err
		}
	}
	s.copyPrefix("]")
	return nil
}

func (s *wordScanner) scanSymbol() error {
	read := readBare
	if s.rest[0] == '"' {
		read = readQuoted
	}
	symbol, rest, err := read(s.rest)
	if err != nil {
		return err
	}
	if symbol == "" || strings.Contains(symbol, "\x00") {
		return fmt.Errorf("%q cannot be a symbol. Write () for the empty word", symbol)
	}
	s.translated.WriteRune(s.pattern.placeholder(symbol))
	s.rest = rest
	return nil
}

func readQuoted(text string) (symbol, rest string, err error) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", fmt.Errorf("the symbol at %#q lacks its closing quote, or has an invalid escape", text)
	}
	symbol, err = strconv.Unquote(quoted)
	return norm.NFC.String(symbol), text[len(quoted):], err
}

func readBare(text string) (symbol, rest string, err error) {
	symbol = bareSymbol(text)
	if symbol == "" {
		return "", "", fmt.Errorf("unexpected %s at %#q. If it is part of a symbol, put that symbol in double quotes", text[:1], text)
	}
	rest = text[len(symbol):]
	if afterDot, dotted := strings.CutPrefix(rest, "."); dotted && bareSymbol(afterDot) != "" {
		next := bareSymbol(afterDot)
		return "", "", fmt.Errorf(`%[1]s.%[2]s is ambiguous. Write "%[1]s.%[2]s" for one symbol, or %[1]s . %[2]s for three`, symbol, next)
	}
	return symbol, rest, nil
}

// bareSymbol returns the start of a text, up to the first blank or operator.
func bareSymbol(text string) string {
	end := strings.IndexFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(operators, c) })
	if end < 0 {
		return text
	}
	return text[:end]
}

// ParseAlphabet reads a list of symbols: characters in a row, or words as they are written in a pattern.
func ParseAlphabet(text string, words bool) ([]string, error) {
	var symbols []string
	text = norm.NFC.String(text)
	if !words {
		for characters := uniseg.NewGraphemes(text); characters.Next(); {
			symbols = append(symbols, characters.Str())
		}
		return symbols, nil
	}
	s := wordScanner{pattern: &Pattern{placeholders: map[string]rune{}}, rest: text}
	for s.skipBlanks(); s.rest != ""; s.skipBlanks() {
		if strings.Contains(bareSymbol(s.rest), ",") {
			return nil, errors.New("only blanks separate the symbols. Put a symbol that has a comma in double quotes")
		}
		if err := s.scanSymbol(); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(s.pattern.placeholders)), nil
}
