package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

func (a *Analysis) checkPredicates() []source.Problem {
	if slices.ContainsFunc(a.Includes, func(i program.Include) bool { return i.File == nil && !i.Provided }) {
		return nil // the missing file could derive or use anything
	}
	// Each search for a near name reads all predicates, so their number is bounded.
	maxSearches := 3 + 100_000/(len(a.Predicates)+1)
	var problems []source.Problem
	undefined := map[program.Signature]*Predicate{} // with the one that was probably meant
	for _, p := range a.Predicates {
		switch {
		case a.unfinished[positive(p.Signature).Name]:
		case !p.Defined() && p.Roles != 0 && len(undefined) < maxSearches:
			undefined[p.Signature] = a.nearest(p.Signature)
		case !p.Defined() && p.Roles != 0:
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
					delete(undefined, o.Signature) // most likely input: once is enough
				}
			}
		})
	}
	return problems
}

// isUnused knows that without a #show clingo prints every predicate, and that
// p and -p constrain each other.
func (a *Analysis) isUnused(p *Predicate) bool {
	if p.Roles != program.Derived || p.Output != nil || !a.hasShow && !a.Contract.Closed {
		return false
	}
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
		problem.Message += fmt.Sprintf("; did you mean %s?", meant.Signature)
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
		problem.Message += " here; if it is input, declare it with #defined"
	}
	declaration := fmt.Sprintf("#defined %s.", o.Signature)
	problem.Fixes = append(problem.Fixes,
		replace("Add "+declaration, source.Span{Start: statement.Start, End: statement.Start}, declaration+"\n"))
	return problem
}

// nearest returns the defined predicate that is most like a signature: one of
// the same arity with a slip in its name, or of the same name. It may return nil.
func (a *Analysis) nearest(s program.Signature) *Predicate {
	var best *Predicate
	bestCost := 0
	for _, p := range a.Predicates {
		// A short name is no slip for an input that the program never asked for.
		unasked := p.Input != nil && p.Input.Optional && p.Roles == 0
		cost := 0
		switch {
		case !p.Defined() || (p.Name[0] == '-') != (s.Name[0] == '-'):
			continue
		case p.Name == s.Name && !unasked:
			cost = max(p.Arity-s.Arity, s.Arity-p.Arity)
		case p.Arity == s.Arity:
			cost = 2 * slips(s.Name, p.Name)
		}
		if cost > 0 && (best == nil || cost < bestCost) {
			best, bestCost = p, cost
		}
	}
	return best
}

// slips returns the edit distance of two names, or 0 if that is too large for
// a typing slip. Names that differ only in digits, primes or underscores at
// their ends differ on purpose.
func slips(a, b string) int {
	const affixes = "0123456789'_-"
	longer := max(len(a), len(b))
	if longer < 4 || longer > 100 || longer-min(len(a), len(b)) > 2 || strings.Trim(a, affixes) == strings.Trim(b, affixes) {
		return 0
	}
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 1 || distance == 2 && (longer >= 8 || swapped(a, b)) {
		return distance
	}
	return 0
}

// swapped reports whether two neighbouring letters changed places.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
