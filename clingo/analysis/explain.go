package analysis

import (
	"fmt"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// explain says in plain words why a variable has no value.
func (s *safety) explain(first use) source.Problem {
	name := first.node.Text()
	reason, rank := "no positive atom in the body gives it a value", 0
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
		if u != first && len(related) < 8 {
			related = append(related, source.Note{Location: u.node.Location(), Message: name + " gets no value here either"})
		}
	}
	return source.Problem{
		Location: first.node.Location(), Severity: source.Error, Code: "unsafe",
		Message: fmt.Sprintf("%s is unsafe: %s", name, reason), Related: related,
	}
}

// whyNotBound returns why a use that may seem to give a value does not. The
// higher the rank, the more likely the writer relied on this use.
func whyNotBound(u, first use) (reason string, rank int) {
	const remedy = "; add a positive atom that lists its values"
	switch kind := u.literal.Child(0).Kind(); {
	case u.inHead:
		return "", 0
	case u.element != first.element:
		return "an atom in a conditional literal or an aggregate gives no value to a variable that is also used outside it" + remedy, 4
	case kind == syntax.Atom && u.literal.Negations() == 0 && u.inPool:
		return `a pool stands for one rule for each alternative between ";", and not all of them give it a value`, 3
	case kind == syntax.Atom && u.literal.Negations() == 0:
		return "clingo cannot work it out backwards from this arithmetic" + remedy, 3
	case kind == syntax.Atom && u.node.Kind() == syntax.Anonymous && u.literal.Child(0).Negative():
		return `under "not", clingo cannot drop it from a classically negated atom; derive a predicate without that argument, and negate that`, 2
	case kind == syntax.Atom:
		return `an atom under "not" only tests a value and gives none` + remedy, 2
	case kind == syntax.Comparison:
		return "a comparison only tests a value, unless it sets the variable equal to something known" + remedy, 1
	}
	return "", 0
}
