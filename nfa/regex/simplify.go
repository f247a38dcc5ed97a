package regex

import (
	"cmp"
	"slices"
)

// Symbol returns the expression for the word of one symbol.
func Symbol(symbol string) *Expr {
	if isCodeUnit(symbol) {
		return Class([]string{symbol})
	}
	return &Expr{Op: OpSymbol, text: escape(symbol), precedence: precConcat}
}

// factors returns the expressions that e is a concatenation of.
func (e *Expr) factors() []*Expr {
	if e.Op == OpConcat {
		return e.Parts
	}
	return []*Expr{e}
}

// choices returns the expressions that e is a union of.
func (e *Expr) choices() []*Expr {
	if e.Op == OpUnion {
		return e.Parts
	}
	return []*Expr{e}
}

// Concat returns the expression for the parts in a row.
func Concat(parts ...*Expr) *Expr {
	var factors []*Expr
	for _, part := range parts {
		if part.isEmptyLanguage() {
			return part
		}
		for _, factor := range part.factors() {
			factors = appendFactor(factors, factor)
		}
	}
	return build(OpConcat, factors...)
}

func appendFactor(factors []*Expr, next *Expr) []*Expr {
	if len(factors) == 0 {
		return append(factors, next)
	}
	others, last := factors[:len(factors)-1], factors[len(factors)-1]
	switch {
	case next.nullable && last.covers(next): // x*x? is x*
		return factors
	case last.nullable && next.covers(last):
		return appendFactor(others, next)
	case last.Op == OpStar && next.Op == OpStar:
		if body := next.Parts[0].factors(); equal(body[len(body)-1], last) { // x*(yx*)* is (x|y)*
			return appendFactor(others, Star(Union(last.Parts[0], build(OpConcat, body[:len(body)-1]...))))
		}
		if body := last.Parts[0].factors(); equal(body[0], next) { // and so is (x*y)*x*
			return appendFactor(others, Star(Union(next.Parts[0], build(OpConcat, body[1:]...))))
		}
	}
	return append(factors, next)
}

// covers reports whether e is a star that matches all that the other matches. It compares only their forms, so it may miss a case.
func (e *Expr) covers(other *Expr) bool {
	if e.Op != OpStar {
		return false
	}
	if slices.ContainsFunc(e.Parts[0].choices(), func(choice *Expr) bool { return equal(choice, other) }) {
		return true
	}
	return other.Op != OpSymbol && !slices.ContainsFunc(other.Parts, func(part *Expr) bool { return !e.covers(part) })
}

// Union returns the expression for any one of the parts.
func Union(parts ...*Expr) *Expr {
	var choices []*Expr
	for _, part := range parts {
		choices = append(choices, part.choices()...)
	}
	slices.SortFunc(choices, func(a, b *Expr) int { return cmp.Or(len(a.text)-len(b.text), cmp.Compare(a.text, b.text)) })
	choices = slices.CompactFunc(choices, equal)
	if slices.ContainsFunc(choices, isNullable) {
		choices = absorb(choices)
	}
	return factorOut(choices)
}

// absorb drops the choices that another one absorbs. Some choice must match the empty word, so that xx* can become x*.
func absorb(choices []*Expr) []*Expr {
	for i, choice := range choices {
		choices[i] = cmp.Or(choice.plusAsStar(), choice)
	}
	for i := range slices.Backward(choices) {
		for j, other := range choices {
			if j != i && other.absorbs(choices[i]) {
				choices = slices.Delete(choices, i, i+1)
				break
			}
		}
	}
	return choices
}

// absorbs reports whether the other expression adds nothing to a union with e.
func (e *Expr) absorbs(other *Expr) bool {
	if other.isEmptyWord() {
		return e.nullable
	}
	return e.covers(other)
}

// plusAsStar returns x* if e is xx* or x*x, and else nil.
func (e *Expr) plusAsStar() *Expr {
	if n := len(e.Parts); e.Op == OpConcat && n > 0 {
		if star := e.Parts[0]; star.Op == OpStar && slices.EqualFunc(star.Parts[0].factors(), e.Parts[1:], equal) {
			return star
		}
		if star := e.Parts[n-1]; star.Op == OpStar && slices.EqualFunc(star.Parts[0].factors(), e.Parts[:n-1], equal) {
			return star
		}
	}
	return nil
}

// factorOut returns the union of the choices, with xy|xz as x(y|z) and yx|zx as (y|z)x.
func factorOut(choices []*Expr) *Expr {
	for i, first := range choices {
		for j := 0; j < len(choices) && len(first.factors()) > 1; j++ {
			a, b := first.factors(), choices[j].factors()
			head, tail := 0, 0
			for head < min(len(a), len(b)) && equal(a[head], b[head]) {
				head++
			}
			for head+tail < min(len(a), len(b)) && equal(a[len(a)-1-tail], b[len(b)-1-tail]) {
				tail++
			}
			if i != j && head+tail > 0 {
				middle := Union(build(OpConcat, a[head:len(a)-tail]...), build(OpConcat, b[head:len(b)-tail]...))
				choices[i] = Concat(slices.Concat(a[:head], []*Expr{middle}, a[len(a)-tail:])...)
				return Union(slices.Delete(choices, j, j+1)...)
			}
		}
	}
	return build(OpUnion, choices...)
}

// Star returns the expression for any number of e.
func Star(e *Expr) *Expr {
	choices := starChoices(nil, e)
	if len(choices) == 0 {
		return Concat()
	}
	return build(OpStar, Union(choices...))
}

// starChoices appends expressions, none nullable, whose union has the same star as e.
func starChoices(choices []*Expr, e *Expr) []*Expr {
	e = cmp.Or(e.plusAsStar(), e)
	if !e.nullable && e.Op != OpUnion {
		return append(choices, e)
	}
	for _, part := range e.Parts {
		choices = starChoices(choices, part)
	}
	return choices
}
