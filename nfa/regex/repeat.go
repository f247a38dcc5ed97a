package regex

import (
	"fmt"
	"slices"
)

const (
	maxCount = 1000 // RE2 allows no higher count
	maxBody  = 16   // the most parts of x in the xx* that is written as x+
)

// A repeat is atom{least,most}, or atom{least,} if it is unbounded.
// The zero value stands for an expression that has neither form.
type repeat struct {
	atom        string
	least, most int
	isUnbounded bool
}

// asRepeat returns the repeat that an expression amounts to.
func (e *Expr) asRepeat() repeat {
	if e.precedence == precAtom && !e.nullable {
		return repeat{atom: e.text, least: 1, most: 1}
	}
	return e.repeat
}

// repeatOf returns the repeat that an operator makes of its parts, or the zero value.
func repeatOf(op Op, parts []*Expr) repeat {
	switch {
	case len(parts) == 0:
	case op == OpStar && parts[0].precedence == precAtom:
		return repeat{atom: parts[0].text, isUnbounded: true}
	case op == OpConcat:
		if r, used := leadingRepeat(parts); used == len(parts) {
			return r
		}
	case op == OpUnion && len(parts) == 2 && slices.ContainsFunc(parts, (*Expr).isEmptyWord):
		other := parts[slices.IndexFunc(parts, func(part *Expr) bool { return !part.isEmptyWord() })]
		if r := other.asRepeat(); r.least == 1 {
			r.least = 0
			return r
		}
	}
	return repeat{}
}

// leadingRepeat joins the first parts that repeat one atom, and returns how many they are.
func leadingRepeat(parts []*Expr) (r repeat, used int) {
	r.atom = parts[0].asRepeat().atom
	for ; r.atom != "" && used < len(parts); used++ {
		next := parts[used].asRepeat()
		if next.atom != r.atom || r.most+next.most > maxCount {
			break
		}
		r = repeat{r.atom, r.least + next.least, r.most + next.most, r.isUnbounded || next.isUnbounded}
	}
	return r, used
}

func (r repeat) String() string {
	switch {
	case r.isUnbounded && r.least == 0:
		return r.atom + "*"
	case r.isUnbounded && r.least == 1:
		return r.atom + "+"
	case r.isUnbounded:
		return fmt.Sprintf("%s{%d,}", r.atom, r.least)
	case r.least == r.most:
		return fmt.Sprintf("%s{%d}", r.atom, r.least)
	}
	return fmt.Sprintf("%s{%d,%d}", r.atom, r.least, r.most)
}

// printRepeat prints the first part, and those after it that repeat it.
func printRepeat(parts []*Expr) (text string, used int) {
	r, used := leadingRepeat(parts)
	spelledOut := 0
	for _, part := range parts[:used] {
		spelledOut += len(part.operand(precConcat))
	}
	if used > 0 && len(r.String()) < spelledOut {
		return r.String(), used
	}
	for i, part := range parts[:min(len(parts), maxBody)] {
		if part.Op != OpStar {
			continue
		}
		body := part.Parts[0].factors()
		isStarFirst := i == 0 && hasPrefix(parts[1:], body)    // x*x
		isStarLast := i == len(body) && hasPrefix(parts, body) // xx*
		if isStarFirst || isStarLast {
			return part.Parts[0].operand(precAtom) + "+", len(body) + 1
		}
	}
	return parts[0].operand(precConcat), 1
}

func hasPrefix(parts, prefix []*Expr) bool {
	return len(parts) >= len(prefix) && slices.EqualFunc(parts[:len(prefix)], prefix, equal)
}
