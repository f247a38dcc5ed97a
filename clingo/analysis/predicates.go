package analysis

import (
	"fmt"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

func (a *Analysis) checkPredicates() []source.Problem {
	if !a.isComplete() {
		return nil
	}
	// Each search for a near name reads all predicates, so their number is bounded.
	const minSearches, maxComparisons = 3, 100_000
	maxSearches := minSearches + maxComparisons/(len(a.Predicates)+1)
	spelling := newSpelling(a)
	var problems []source.Problem
	undefined := map[program.Signature]*Predicate{} // with the one that was probably meant
	for _, p := range a.Predicates {
		isUndefined := !p.Defined() && p.Roles != 0
		switch {
		case a.unfinished[positive(p.Signature).Name]:
		case isUndefined && len(undefined) < maxSearches:
			undefined[p.Signature] = spelling.meant(p)
		case isUndefined:
			undefined[p.Signature] = nil
		case a.isUnused(p):
			problems = append(problems, source.Problem{
				Location: nameAt(p.Definition), Severity: source.Hint, Code: "unused",
				Message: fmt.Sprintf("%s is derived but never used or shown", p.Signature),
			})
		}
	}
	for i := 0; i < len(a.Statements) && len(undefined) > 0; i++ {
		program.Occurrences(a.Statements[i].Node, func(o program.Occurrence) {
			if meant, ok := undefined[o.Signature]; ok {
				problems = append(problems, a.undefined(a.Statements[i], o, meant))
				if meant == nil && !a.Contract.Closed {
					delete(undefined, o.Signature) // It is most likely input, for which one hint is enough.
				}
			}
		})
	}
	return problems
}

// isUnused reports whether a predicate is derived, and has no effect.
func (a *Analysis) isUnused(p *Predicate) bool {
	isOnlyDerived := p.Roles == program.Derived && p.Elsewhere&^program.Derived == 0
	allAreShown := !a.hasShow && !a.Contract.Closed
	if !isOnlyDerived || allAreShown || p.Output != nil {
		return false
	}
	// The predicates p and -p constrain each other.
	opposite := positive(p.Signature)
	if opposite == p.Signature {
		opposite.Name = "-" + p.Name
	}
	return a.predicates[opposite] == nil
}

func (a *Analysis) undefined(statement program.Statement, o program.Occurrence, meant *Predicate) source.Problem {
	problem := source.Problem{
		Location: nameAt(o.Node), Severity: source.Warning, Code: "undefined",
		Message: fmt.Sprintf("nothing derives %s", o.Signature),
	}
	switch {
	case meant != nil:
		problem.Message += fmt.Sprintf(". Did you mean %s?", meant.Signature)
		if a.Contract.Closed {
			problem.Severity = source.Error
		}
		if name := positive(meant.Signature).Name; meant.Name != o.Name {
			problem.Fixes = []source.Fix{replace("Change to "+name, problem.Span, name)}
		}
		if meant.Definition.Kind() != syntax.None {
			problem.Related = []source.Note{{Location: nameAt(meant.Definition), Message: meant.String() + " is defined here"}}
		}
	case a.Contract.Closed:
		problem.Message += ", so it is always false"
	default:
		problem.Severity = source.Hint
		problem.Message += " here. If it is input, declare it with #defined"
	}
	declaration := fmt.Sprintf("#defined %s.", o.Signature)
	problem.Fixes = append(problem.Fixes,
		replace("Add "+declaration, source.Span{Start: statement.Start, End: statement.Start}, declaration+"\n"))
	return problem
}
