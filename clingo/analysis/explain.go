package analysis

import (
	"fmt"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// explain says in plain words why a variable has no value.
func (s *safety) explain(first use) source.Problem {
	const maxRelated = 8
	name := first.node.Text()
	reason, rank := "no positive atom in the body gives it a value", noReason
	if first.element.Kind() != syntax.None {
		reason = `it is local to this element, and no positive atom after its ":" or in the body gives it a value`
	}
	if first.node.Kind() == syntax.Anonymous {
		reason = `it means "any value", which only an atom in the body or in a condition can supply`
	}
	var related []source.Note
	for _, u := range s.uses {
		if u.variable != first.variable {
			continue
		}
		if why, weight := whyNotBound(u, first); weight > rank {
			reason, rank = why, weight
		}
		if u != first && len(related) < maxRelated {
			related = append(related, source.Note{Location: u.node.Location(), Message: name + " gets no value here either"})
		}
	}
	return source.Problem{
		Location: first.node.Location(), Severity: source.Error, Code: "unsafe",
		Message: fmt.Sprintf("%s is unsafe: %s", name, reason), Related: related,
	}
}

// The ranks of the reasons. The higher the rank, the more likely the writer
// relied on such a use to give the variable its value.
const (
	noReason = iota
	inComparison
	inNegatedAtom
	inPositiveAtom
	inOtherScope
)

// whyNotBound returns why a use that may seem to give a value does not.
func whyNotBound(u, first use) (reason string, rank int) {
	const remedy = ". Add a positive atom that lists its values"
	switch kind := u.literal.Child(0).Kind(); {
	case u.inHead:
		return "", noReason
	case u.element != first.element:
		return "an atom in a conditional literal or an aggregate gives no value to a variable that is also used outside it" + remedy, inOtherScope
	case u.isInPositiveAtom() && u.inPool:
		return `a pool stands for one rule for each alternative between ";", and not all of them give it a value`, inPositiveAtom
	case u.isInPositiveAtom():
		return "clingo cannot work it out backwards from this arithmetic" + remedy, inPositiveAtom
	case kind == syntax.Atom && u.node.Kind() == syntax.Anonymous && u.literal.Child(0).Negative():
		return `under "not", clingo cannot drop it from a classically negated atom. Derive a predicate without that argument, and negate that`, inNegatedAtom
	case kind == syntax.Atom:
		return `an atom under "not" only tests a value and gives none` + remedy, inNegatedAtom
	case kind == syntax.Comparison:
		return "a comparison only tests a value, unless it sets the variable equal to something known" + remedy, inComparison
	}
	return "", noReason
}
