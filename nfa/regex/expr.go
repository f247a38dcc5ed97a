// Package regex compiles regular expressions into automata, and turns automata
// into regular expressions that a person can read.
package regex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// An Op is the kind of an expression.
type Op int

// The kinds of expressions.
const (
	OpSymbol Op = iota // a symbol or a class
	OpConcat           // with no parts, it is the empty word
	OpUnion            // with no parts, it is the empty language
	OpStar
)

// An Expr is an immutable regular expression. The functions that build one simplify it.
type Expr struct {
	Op    Op
	Parts []*Expr

	nullable   bool // it matches the empty word
	text       string
	precedence precedence
	// characters are those that a symbol or a class matches, if they fit between brackets.
	characters []rune
	repeat     repeat
}

// A precedence says how tightly the outermost operator of a printed expression binds.
type precedence int

const (
	precUnion precedence = iota
	precConcat
	precRepeat
	precAtom
)

// Anchored returns an RE2 expression that matches whole words only.
func (e *Expr) Anchored() string {
	if e.isEmptyWord() {
		return "^$"
	}
	return "^" + e.operand(precConcat) + "$"
}

// operand returns the text of an expression, in parentheses if it binds less tightly than an operator needs.
func (e *Expr) operand(least precedence) string {
	if e.precedence < least {
		return "(" + e.text + ")"
	}
	return e.text
}

func (e *Expr) isEmptyWord() bool     { return e.Op == OpConcat && len(e.Parts) == 0 }
func (e *Expr) isEmptyLanguage() bool { return e.Op == OpUnion && len(e.Parts) == 0 }
func isNullable(e *Expr) bool         { return e.nullable }
func equal(a, b *Expr) bool           { return a.text == b.text }

// build makes a node of parts that are simplified already, and does not simplify it further.
func build(op Op, parts ...*Expr) *Expr {
	if op != OpStar && len(parts) == 1 {
		return parts[0]
	}
	e := &Expr{Op: op, Parts: parts, nullable: true, repeat: repeatOf(op, parts)}
	switch op {
	case OpConcat:
		e.nullable = !slices.ContainsFunc(parts, func(part *Expr) bool { return !part.nullable })
		e.text, e.precedence = printConcat(parts)
	case OpUnion:
		e.nullable = slices.ContainsFunc(parts, isNullable)
		e.text, e.precedence = printUnion(parts)
	default:
		e.text, e.precedence = parts[0].operand(precAtom)+"*", precRepeat
	}
	return e
}

// printConcat writes xx* and x*x as x+, aaaaa as a{5}, and a(aa?)? as a{1,3}.
func printConcat(parts []*Expr) (string, precedence) {
	if len(parts) == 0 {
		return "()", precAtom
	}
	var texts []string
	for len(parts) > 0 {
		text, used := printRepeat(parts)
		texts, parts = append(texts, text), parts[used:]
	}
	if len(texts) == 1 {
		return texts[0], precRepeat
	}
	return strings.Join(texts, ""), precConcat
}

// printUnion gathers single characters in a class, and writes the empty word as a question mark.
func printUnion(parts []*Expr) (string, precedence) {
	if len(parts) == 0 {
		return `[^\s\S]`, precAtom
	}
	var characters []rune
	var others []*Expr
	for _, part := range parts {
		if part.characters != nil {
			characters = append(characters, part.characters...)
		} else if !part.isEmptyWord() {
			others = append(others, part)
		}
	}
	if len(characters) > 0 {
		others = slices.Insert(others, 0, &Expr{text: printClass(characters), precedence: precAtom})
	}
	union := *others[0]
	for _, other := range others[1:] {
		union.text, union.precedence = union.text+"|"+other.text, precUnion
	}
	if slices.ContainsFunc(parts, (*Expr).isEmptyWord) {
		return union.operand(precAtom) + "?", precRepeat
	}
	return union.text, union.precedence
}

// printClass writes characters between brackets, with ranges such as a-f. It sorts its argument.
func printClass(characters []rune) string {
	const shortestRange = 4
	if len(characters) == 1 {
		return escape(string(characters))
	}
	slices.Sort(characters)
	member := func(r rune) string {
		if strings.ContainsRune(`\[]^-`, r) {
			return `\` + string(r)
		}
		return visible(r)
	}
	var class strings.Builder
	for len(characters) > 0 {
		run := 1
		for run < len(characters) && characters[run] == characters[0]+rune(run) {
			run++
		}
		class.WriteString(member(characters[0]))
		if run >= shortestRange {
			class.WriteString("-" + member(characters[run-1]))
		} else {
			run = 1
		}
		characters = characters[run:]
	}
	return "[" + class.String() + "]"
}

func escape(symbol string) string {
	var text strings.Builder
	for _, r := range regexp.QuoteMeta(symbol) {
		text.WriteString(visible(r))
	}
	return text.String()
}

// isCodeUnit reports whether a symbol is one unit of UTF-16. JavaScript takes
// any other for several characters, which need parentheses and fit in no class.
func isCodeUnit(symbol string) bool {
	r, size := utf8.DecodeRuneInString(symbol)
	return size > 0 && size == len(symbol) && utf16.RuneLen(r) == 1
}

// visible escapes a character that cannot be seen. Go, Python and JavaScript
// share no escape for one beyond Latin-1, so that is written as it is.
func visible(r rune) string {
	if r <= unicode.MaxLatin1 && !unicode.IsPrint(r) {
		return fmt.Sprintf(`\x%02X`, r)
	}
	return string(r)
}
