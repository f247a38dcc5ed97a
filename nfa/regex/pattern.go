package regex

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// maxClass is the size of the largest character class whose characters are added to
// the alphabet. Larger ones, such as . and [^a], only match symbols that it has already.
const maxClass = 256

// Go's parser knows only code points. A symbol that is not a single one is
// given a placeholder from the last two planes, which are for private use.
const (
	unnamedPlaceholder = '\U000F0000' // for each such symbol that the pattern does not name
	firstPlaceholder   = unnamedPlaceholder + 1
)

// ErrTooLarge says that a pattern's automaton would be too large to work with.
var ErrTooLarge = errors.New("the regular expression is too large. Use fewer or smaller repetitions")

// A Pattern is a regular expression that a user wrote. It matches a word as a
// whole. It is immutable, and safe for concurrent use.
type Pattern struct {
	text         string
	words        bool
	tree         *syntax.Regexp
	placeholders map[string]rune
	symbols      []string
	positions    positionGraph
}

// Parse reads a regular expression. Without words, it has Go's syntax and each
// character is a symbol. With words, blanks separate the symbols, as in
// `open (read | write)* [^open "shut down"]`.
func Parse(text string, words bool) (*Pattern, error) {
	p := &Pattern{text: norm.NFC.String(text), words: words, placeholders: map[string]rune{}}
	translate := p.translateCharacters
	if words {
		translate = p.translateWords
	}
	translated, err := translate()
	if err != nil {
		return nil, err
	}
	if len(p.placeholders) > unicode.MaxRune-firstPlaceholder {
		return nil, ErrTooLarge
	}
	p.tree, err = syntax.Parse(translated, syntax.Perl|syntax.DotNL)
	if err != nil {
		return nil, p.syntaxError(err)
	}
	p.positions, err = newPositionGraph(p.tree)
	if err != nil {
		return nil, err
	}
	p.symbols = p.namedSymbols()
	return p, nil
}

// String returns the expression as it was written, in Unicode's composed form.
func (p *Pattern) String() string { return p.text }

// Symbols returns the symbols that the pattern names, sorted. Over characters,
// a class such as [a-f] names its members, and a negated one names none.
func (p *Pattern) Symbols() []string { return slices.Clone(p.symbols) }

// Tree returns the syntax tree, which must not be changed. Use [Pattern.Choices] to read its leaves.
func (p *Pattern) Tree() *syntax.Regexp { return p.tree }

// Choices returns, for each symbol that a leaf of the tree reads, the symbols of the alphabet that may stand there.
func (p *Pattern) Choices(leaf *syntax.Regexp, alphabet []string) [][]string {
	program, _ := syntax.Compile(leaf) // A leaf always compiles.
	var choices [][]string
	for _, inst := range program.Inst {
		if len(inst.Rune) > 0 {
			mismatches := func(symbol string) bool { return !inst.MatchRune(p.codePoint(symbol)) }
			choices = append(choices, slices.DeleteFunc(slices.Clone(alphabet), mismatches))
		}
	}
	return choices
}

// syntaxError rewords an error of Go's parser, whose excerpt may hold placeholders.
func (p *Pattern) syntaxError(err error) error {
	cause, ok := errors.AsType[*syntax.Error](err)
	switch {
	case !ok:
		return err
	case cause.Code == syntax.ErrLarge || cause.Code == syntax.ErrNestingDepth:
		return ErrTooLarge
	case cause.Code == syntax.ErrInvalidRepeatSize:
		return errors.New("a count in braces is out of order or too large. Counts go up to 1000, and nested counts multiply")
	case len(p.placeholders) > 0:
		return fmt.Errorf("%s in %#q", cause.Code, p.text)
	}
	return fmt.Errorf("%s in %#q", cause.Code, cause.Expr)
}

// translateCharacters replaces each character that is made of several code points by a placeholder.
func (p *Pattern) translateCharacters() (string, error) {
	var translated strings.Builder
	for characters := uniseg.NewGraphemes(p.text); characters.Next(); {
		if character := characters.Str(); p.needsPlaceholder(character) {
			translated.WriteRune(p.placeholder(character))
		} else {
			translated.WriteString(character)
		}
	}
	return translated.String(), nil
}

func (p *Pattern) needsPlaceholder(symbol string) bool {
	first, size := utf8.DecodeRuneInString(symbol)
	return p.words || size < len(symbol) || first >= unnamedPlaceholder
}

// placeholder returns a named symbol's placeholder, and makes one at its first use.
func (p *Pattern) placeholder(symbol string) rune {
	if _, known := p.placeholders[symbol]; !known {
		p.placeholders[symbol] = firstPlaceholder + rune(len(p.placeholders))
	}
	return p.placeholders[symbol]
}

// codePoint returns what stands for a symbol in the tree.
func (p *Pattern) codePoint(symbol string) rune {
	if placeholder, named := p.placeholders[symbol]; named {
		return placeholder
	}
	if p.needsPlaceholder(symbol) {
		return unnamedPlaceholder
	}
	first, _ := utf8.DecodeRuneInString(symbol)
	return first
}

func (p *Pattern) namedSymbols() []string {
	var symbols []string
	for symbol := range p.placeholders {
		symbols = append(symbols, symbol)
	}
	for _, c := range namedCodePoints(p.tree) {
		if c != 0 && !p.needsPlaceholder(string(c)) { // No symbol holds a NUL.
			symbols = append(symbols, string(c))
		}
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// namedCodePoints returns the code points that an expression spells out.
func namedCodePoints(tree *syntax.Regexp) []rune {
	var named []rune
	switch tree.Op {
	case syntax.OpLiteral:
		for _, c := range tree.Rune {
			named = append(named, caseVariants(c, tree.Flags)...)
		}
	case syntax.OpCharClass:
		if classSize(tree) > maxClass {
			return nil
		}
		for bounds := range slices.Chunk(tree.Rune, 2) {
			for c := bounds[0]; c <= bounds[1]; c++ {
				named = append(named, c)
			}
		}
		return slices.DeleteFunc(named, func(c rune) bool { return !IsCharacter(string(c)) })
	default:
		for _, sub := range tree.Sub {
			named = append(named, namedCodePoints(sub)...)
		}
	}
	return named
}

func classSize(class *syntax.Regexp) int {
	size := 0
	for bounds := range slices.Chunk(class.Rune, 2) {
		size += int(bounds[1]-bounds[0]) + 1
	}
	return size
}

// caseVariants returns the characters that a literal one matches: itself, or both its cases under (?i).
func caseVariants(c rune, flags syntax.Flags) []rune {
	if flags&syntax.FoldCase != 0 && unicode.ToLower(c) != unicode.ToUpper(c) {
		return []rune{unicode.ToLower(c), unicode.ToUpper(c)}
	}
	return []rune{c}
}

// IsCharacter reports whether a symbol is one visible character that does not combine with a letter before it or with a copy of itself.
func IsCharacter(symbol string) bool {
	first, _ := utf8.DecodeRuneInString(symbol)
	return unicode.IsPrint(first) && norm.NFC.IsNormalString(symbol) && uniseg.GraphemeClusterCount("a"+symbol+symbol) == 3
}
