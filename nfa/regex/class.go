package regex

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// ParseClass reads a class of characters such as [a-f] or \d. It returns its members,
// and a name that is the same however the class is written.
func ParseClass(text string) (name string, members []string, err error) {
	p, err := Parse(text, false)
	if err != nil {
		return "", nil, err
	}
	members = p.Symbols()
	// Go's parser turns [Aa] into one literal that ignores case.
	isOneLiteral := p.tree.Op == syntax.OpLiteral && len(p.tree.Rune) == 1
	switch {
	case !isOneLiteral && !slices.Contains([]syntax.Op{syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL}, p.tree.Op):
		return "", nil, fmt.Errorf("%#q is not one class of characters. Write one like [0-9] or [a-zA-Z_], and give each class by itself", text)
	case p.IsOpen():
		return "", nil, fmt.Errorf("%#q has more than %d characters. List the ranges that you need, as in [a-zA-Zà-ÿ]", text, maxClass)
	case len(p.placeholders) > 0:
		return "", nil, fmt.Errorf("%#q has a character of several code points, which a class cannot hold. Leave it out", text)
	}
	// Unlike a pattern, a class also names the characters that cannot be seen, as \s does.
	for bounds := range slices.Chunk(p.tree.Rune, 2) {
		for c := max(bounds[0], 1); c <= bounds[len(bounds)-1]; c++ {
			if member := string(c); norm.NFC.IsNormalString(member) && !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	if len(members) < 2 {
		return "", nil, fmt.Errorf("%#q has fewer than two characters. Write a class with several, like [0-9]", text)
	}
	slices.Sort(members)
	return printClass([]rune(strings.Join(members, ""))), members, nil
}

// Class returns the expression for any one of the members. If all are single characters, it is one leaf, which simplifying does not split.
func Class(members []string) *Expr {
	if slices.ContainsFunc(members, func(member string) bool { return !isCodeUnit(member) }) {
		choices := make([]*Expr, len(members))
		for i, member := range members {
			choices[i] = Symbol(member)
		}
		return Union(choices...)
	}
	characters := []rune(strings.Join(members, ""))
	return &Expr{Op: OpSymbol, text: printClass(characters), precedence: precAtom, characters: characters}
}
