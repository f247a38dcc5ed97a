package properties

import (
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
)

// isLocalToWords reports whether a program looks at each word by itself: what it
// derives of a prefix follows from that prefix and its own prefixes, and its
// constraints speak of all prefixes alike. An answer set for a sample, cut down
// to the prefixes of some of its words, is then an answer set for those words.
func isLocalToWords(p *program.Program) bool {
	for _, fact := range facts.All {
		derivesFact := fact.IsPaper() && p.Derives(fact.Signature())
		readsHalves := !fact.IsPaper() && fact.IsGivenTo(p) && fact.DependsOnWords()
		if derivesFact || readsHalves {
			return false
		}
	}
	// Costs and heuristics have no say in whether there is an answer.
	rules := slices.DeleteFunc(slices.Clone(p.Statements), func(s program.Statement) bool {
		return hasNoEffect(s) || s.Kind == syntax.Heuristic || s.Kind == syntax.Optimize || s.Kind == syntax.WeakConstraint
	})
	l := locality{program: p, prefixes: domainOf(rules, prefixColumns), labels: map[program.Signature]program.Signature{positive: positive, negative: negative}}
	for _, rule := range rules {
		l.noteLabel(rule)
	}
	return !slices.ContainsFunc(rules, func(rule program.Statement) bool { return !l.isLocal(rule) })
}

type locality struct {
	program  *program.Program
	prefixes domain
	// labels has, for a predicate that holds only of positive or only of negative
	// words, that label. With fewer words it holds of fewer prefixes, so it may be
	// used only beside the label.
	labels map[program.Signature]program.Signature
}

// A prefixUse is a prefix as an argument of an atom.
type prefixUse struct {
	term      syntax.Node
	predicate program.Signature
	atom      syntax.Node
	isDerived bool
}

// usesOf returns the prefixes in a statement's atoms. It reports false if the statement does anything else with one but test it for equality.
func (l locality) usesOf(statement program.Statement) (uses []prefixUse, plain bool) {
	derived := map[syntax.Node]bool{}
	program.Occurrences(statement.Node, func(o program.Occurrence) { derived[o.Node] = o.Role == program.Derived })
	plain = true
	walk(statement.Node, func(node syntax.Node, above []syntax.Node) {
		at, isArgument := columnOf(node, above)
		switch {
		case isArgument && l.prefixes.columns[at]:
			atom := above[len(above)-2]
			uses = append(uses, prefixUse{node, at.predicate, atom, derived[atom]})
			plain = plain && !l.prefixes.hasOtherKind(l.program, at) && atom.Len() == 1
		case l.prefixes.holds(statement.Node, node):
			other, isEquality := comparedWith(node, above)
			isWithPrefix := isEquality && (other.Kind() == syntax.Variable || other.Text() == facts.EmptyWord)
			plain = plain && isWithPrefix
		}
	})
	return uses, plain
}

func (l locality) noteLabel(rule program.Statement) {
	uses, _ := l.usesOf(rule)
	for _, use := range uses {
		for _, label := range []program.Signature{positive, negative} {
			if use.isDerived && hasAtom(rule, column{label, 0}, use.term.Text()) {
				l.labels[use.predicate] = label
			}
		}
	}
}

// hasAtom reports whether a statement's body requires an atom with a term in a column.
func hasAtom(statement program.Statement, at column, term string) bool {
	return slices.ContainsFunc(positiveAtoms(statement.Node.Find(syntax.Body)), func(atom syntax.Node) bool { return at.termIn(atom) == term })
}

func (l locality) isLocal(statement program.Statement) bool {
	uses, plain := l.usesOf(statement)
	if !plain {
		return false
	}
	body := positiveAtoms(statement.Node.Find(syntax.Body))
	for _, use := range uses {
		if !l.isBoundByBody(use, uses, body) {
			return false
		}
		if label, hasLabel := l.labels[use.predicate]; hasLabel && !hasAtom(statement, column{label, 0}, use.term.Text()) {
			return false
		}
	}
	switch {
	case len(uses) == 0, statement.Kind == syntax.Constraint:
		return true
	case statement.Kind == syntax.Rule:
		return l.derivesFromOwnPrefixes(statement, uses, body)
	}
	return false
}

// isBoundByBody reports whether a term stands for one prefix in each ground rule, and not for all prefixes at once.
func (l locality) isBoundByBody(use prefixUse, uses []prefixUse, body []syntax.Node) bool {
	switch use.term.Kind() {
	case syntax.Anonymous:
		return slices.Contains(body, use.atom)
	case syntax.Variable:
		return slices.ContainsFunc(uses, func(other prefixUse) bool {
			return other.term.Text() == use.term.Text() && slices.Contains(body, other.atom)
		})
	}
	return use.term.Text() == facts.EmptyWord
}

// derivesFromOwnPrefixes reports whether a rule's head is about one prefix, and its body only about that one's prefixes.
func (l locality) derivesFromOwnPrefixes(rule program.Statement, uses []prefixUse, body []syntax.Node) bool {
	var subject string
	aboutSubject := map[syntax.Node]bool{}
	for _, use := range uses {
		if !use.isDerived {
			continue
		}
		if subject != "" && use.term.Text() != subject {
			return false
		}
		subject, aboutSubject[use.atom] = use.term.Text(), true
	}
	if mentions(rule, func(o program.Occurrence) bool { return o.Role == program.Derived && !aboutSubject[o.Node] }) {
		return false
	}
	own := map[string]bool{subject: true, facts.EmptyWord: true}
	parents := map[syntax.Node]bool{}
	for range body { // Each round follows at least one more join.
		for _, atom := range body {
			if child := (column{join, 2}).termIn(atom); own[child] && child != "_" {
				parent := atom.Child(0).Child(0)
				parents[parent], own[parent.Text()] = true, parent.Kind() != syntax.Anonymous
			}
		}
	}
	for _, use := range uses {
		if !own[use.term.Text()] && !parents[use.term] {
			return false
		}
		isLabel := use.predicate == positive || use.predicate == negative
		if isLabel && !l.derivesOnlyLabelled(uses, use) {
			return false
		}
	}
	return true
}

// derivesOnlyLabelled reports whether a label in a rule's body is the one that all it derives is known to have.
func (l locality) derivesOnlyLabelled(uses []prefixUse, label prefixUse) bool {
	return !slices.ContainsFunc(uses, func(use prefixUse) bool {
		return use.isDerived && (l.labels[use.predicate] != label.predicate || use.term.Text() != label.term.Text())
	})
}
