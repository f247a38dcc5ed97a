package syntax

import (
	"strings"
	"unicode/utf8"

	"nfa-lsp/source"
)

// A TokenKind says what a [Token] is.
type TokenKind uint8

// The kinds of token.
const (
	EndOfFile TokenKind = iota
	Invalid
	Identifier
	VariableName
	Underscore
	Digits
	Quoted
	Not
	Keyword // starts with #
	ScriptCode
	Dot
	Comma
	Semicolon
	Colon
	If     // :-
	WeakIf // :~
	Bar
	At
	OpenParen
	CloseParen
	OpenBracket
	CloseBracket
	OpenBrace
	CloseBrace
	// From here on all are operators.
	Relation // < <= = == != <> >= >
	TheoryOperator
	Tilde
	Dots
	Caret
	Question
	Ampersand
	Plus
	Minus
	Star
	Slash
	Backslash
	Power
)

// A Token is a word or sign of the language.
type Token struct {
	Kind TokenKind
	source.Span
}

// A mode is one of clingo's ways to cut text into tokens. The parser switches them.
type mode uint8

const (
	normalMode     mode = iota
	theoryMode          // in a theory atom any run of operator characters is one token
	definitionMode      // in #theory every sign stands alone and "not" is a name
)

// A byteClass is a set of the classes below, with a bit for each.
type byteClass uint16

// The classes of bytes. A byte may be in several.
const (
	spaceByte byteClass = 1 << iota
	nameByte
	keywordByte
	prefixByte // may stand before the first letter of a name
	digitByte
	hexByte
	octalByte
	binaryByte
	operatorByte
)

var classes = func() (table [256]byteClass) {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	for class, members := range map[byteClass]string{
		spaceByte:    " \t\r\n",
		nameByte:     alphanumeric + "'",
		keywordByte:  alphanumeric,
		prefixByte:   "_'",
		digitByte:    "0123456789",
		hexByte:      "0123456789abcdefABCDEF",
		octalByte:    "1234567", // clingo's lexer allows no 0 in an octal number.
		binaryByte:   "01",
		operatorByte: `/!<=>+-*\?&@|:;~^.`,
	} {
		for i := range len(members) {
			table[members[i]] |= class
		}
	}
	return table
}()

// signs holds the tokens of one byte.
var signs = [256]TokenKind{
	'.': Dot, ',': Comma, ';': Semicolon, ':': Colon, '|': Bar, '@': At, '(': OpenParen, ')': CloseParen,
	'[': OpenBracket, ']': CloseBracket, '{': OpenBrace, '}': CloseBrace, '<': Relation, '>': Relation, '=': Relation,
	'~': Tilde, '^': Caret, '?': Question, '&': Ampersand, '+': Plus, '-': Minus, '*': Star, '/': Slash, '\\': Backslash,
}

// skip returns the end of the run of bytes of a class that starts at i.
func skip(text string, i int, class byteClass) int {
	for i < len(text) && classes[text[i]]&class != 0 {
		i++
	}
	return i
}

// Lex returns the first token of a text, outside theory atoms.
func Lex(text string) Token {
	kind, end := scan(text, 0, normalMode)
	return Token{kind, source.Span{End: end}}
}

// scan returns the kind and end of the token at i, where no blank or comment starts.
func scan(text string, i int, mode mode) (TokenKind, int) {
	if i == len(text) {
		return EndOfFile, i
	}
	c := text[i]
	switch class := classes[c]; {
	case class&digitByte != 0:
		return Digits, scanNumber(text, i)
	case class&nameByte != 0:
		return scanName(text, i, mode)
	case class&operatorByte != 0 && mode == theoryMode:
		return scanTheoryOperator(text, i)
	case class&operatorByte != 0 && mode == normalMode && i+1 < len(text):
		switch text[i : i+2] {
		case ":-":
			return If, i + 2
		case ":~":
			return WeakIf, i + 2
		case "..":
			return Dots, i + 2
		case "**":
			return Power, i + 2
		case "<=", ">=", "==", "!=", "<>":
			return Relation, i + 2
		}
	case c == '"':
		return scanString(text, i)
	case c == '#':
		return Keyword, scanKeyword(text, i)
	}
	if kind := signs[c]; kind != EndOfFile {
		return kind, i + 1
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return Invalid, i + size
}

func scanNumber(text string, i int) int {
	if text[i] != '0' {
		return skip(text, i, digitByte)
	}
	digits := i + len("0x")
	end := digits
	switch rest := text[i:]; {
	case strings.HasPrefix(rest, "0x"):
		end = skip(text, digits, hexByte)
	case strings.HasPrefix(rest, "0o"):
		end = skip(text, digits, octalByte)
	case strings.HasPrefix(rest, "0b"):
		end = skip(text, digits, binaryByte)
	}
	if end == digits {
		return i + len("0")
	}
	return end
}

func scanName(text string, i int, mode mode) (TokenKind, int) {
	letter := skip(text, i, prefixByte)
	end := skip(text, letter, nameByte)
	switch {
	case letter == end || classes[text[letter]]&digitByte != 0:
		if text[i:end] == "_" {
			return Underscore, end
		}
		return Invalid, end
	case text[letter] <= 'Z':
		return VariableName, end
	case text[i:end] == "not" && mode != definitionMode:
		return Not, end
	}
	return Identifier, end
}

func scanTheoryOperator(text string, i int) (TokenKind, int) {
	end := skip(text, i, operatorByte)
	switch text[i:end] {
	case ".", ";", ":":
		return signs[text[i]], end
	case ":-":
		return If, end
	}
	return TheoryOperator, end
}

// scanString returns a malformed string as one Invalid token, which reaches to
// the closing quote or the end of the line.
func scanString(text string, i int) (TokenKind, int) {
	kind := Quoted
	for i++; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '"':
			return kind, i + 1
		case text[i] != '\\':
		case i+1 < len(text) && strings.IndexByte(`"\n`, text[i+1]) >= 0:
			i++
		default:
			kind = Invalid
		}
	}
	return Invalid, i
}

func scanKeyword(text string, i int) int {
	switch rest := text[i:]; {
	case strings.HasPrefix(rest, "#sum+"):
		return i + len("#sum+")
	case strings.HasPrefix(rest, "#show") && signatureFollows(text, i+len("#show")):
		return i + len("#show")
	}
	return skip(text, i+1, keywordByte)
}

// signatureFollows tells "#show p/1." from a #show of the quotient p/1. Like
// clingo it looks at the raw text, so with a comment in between it is a quotient.
func signatureFollows(text string, i int) bool {
	i = skip(text, i, spaceByte)
	if strings.HasPrefix(text[i:], "-") {
		i++
	}
	for _, want := range [...]TokenKind{Identifier, Slash, Digits, Dot} {
		i = skip(text, i, spaceByte)
		if strings.HasPrefix(text[i:], "#") {
			return false // To scan another #show would call this function again, without a bound.
		}
		kind, end := scan(text, i, definitionMode)
		if kind != want {
			return false
		}
		i = end
	}
	return true
}

// scanComment returns the end of the comment at i, which is i if none starts there.
func scanComment(text string, i int) (end int, closed bool) {
	switch rest := text[i:]; {
	case strings.HasPrefix(rest, "%*"):
		return scanBlockComment(text, i)
	case strings.HasPrefix(rest, "%"), strings.HasPrefix(rest, "#!"):
		return i + len(strings.TrimRight(text[i:lineEnd(text, i)], "\r")), true
	}
	return i, true
}

// scanBlockComment returns the end of the block comment at i. Block comments
// nest, and within one a % still hides the rest of its line.
func scanBlockComment(text string, i int) (end int, closed bool) {
	for depth := 0; i < len(text); {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "%*"):
			depth++
			i += 2
		case strings.HasPrefix(rest, "*%"):
			depth--
			i += 2
			if depth == 0 {
				return i, true
			}
		case rest[0] == '%':
			i = lineEnd(text, i)
		default:
			i++
		}
	}
	return i, false
}

// lineEnd returns the end of the line that holds i. For clingo only LF ends one.
func lineEnd(text string, i int) int {
	if n := strings.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(text)
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n")

// Unquote returns the value of a String.
func Unquote(quoted string) string { return unescaper.Replace(quoted[1 : len(quoted)-1]) }

// HasWord reports whether a name stands in a text, other than as a part of a longer name.
func HasWord(text, name string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 || name == "" {
			return false
		}
		start, end := from+i, from+i+len(name)
		startsName := start == 0 || classes[text[start-1]]&nameByte == 0
		endsName := end == len(text) || classes[text[end]]&nameByte == 0
		if startsName && endsName {
			return true
		}
		from = end
	}
}
