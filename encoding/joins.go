package encoding

import (
	"slices"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
)

// The grounder starts a rule's body with the predicate that has the fewest atoms. If there are more
// words than prefixes and suffixes, it pairs each prefix with each suffix, and only then checks
// whether the two make a word. It takes a predicate with more arguments to be smaller, so a copy of
// accept/2 and reject/2 with a third argument makes it start with the words. The ground rules stay the same.

// manyWords is the number of words from which that order matters.
const manyWords = 2000

var splitWordPredicates = []program.Signature{{Name: "accept", Arity: 2}, {Name: "reject", Arity: 2}}

// wordsFirst returns a query whose rules are grounded from the words on, if it has many.
func (e *Encoding) wordsFirst(query Query) Query {
	if len(query.Sample.Examples) < manyWords || query.Rewrite != nil || query.Only != nil {
		return query
	}
	prefix := "first_" + invoke.Prefix(e.Program, query.Further)
	var copied []string
	for _, predicate := range splitWordPredicates {
		if fact, _ := facts.Lookup(predicate); e.Gets(fact) {
			copied = append(copied, predicate.Name)
			query.Further += invoke.Rules(prefix, "$%[1]s(U,V,0) :- %[1]s(U,V). %% This copy only speeds up grounding.\n", predicate.Name)
		}
	}
	query.Rewrite = func(statement program.Statement) (string, bool) {
		body := statement.Node.Find(syntax.Body)
		for literal := range body.Children() {
			atom := literal.Child(0)
			if invoke.IsPositiveAtom(literal) && !atom.Negative() && slices.Contains(copied, atom.Name()) && hasTwoVariables(atom) {
				text, at := program.WithoutComments(statement.Node), literal.Span().Start-statement.Start
				arguments := atom.Child(0)
				return text[:at] + invoke.Rules(prefix, "$%s(%s,%s,0), ", atom.Name(), arguments.Child(0).Text(), arguments.Child(1).Text()) + text[at:], true
			}
		}
		return "", false
	}
	return query
}

func hasTwoVariables(atom syntax.Node) bool {
	arguments := atom.Child(0)
	return atom.Len() == 1 && arguments.Len() == 2 && arguments.Child(0).Kind() == syntax.Variable && arguments.Child(1).Kind() == syntax.Variable
}
