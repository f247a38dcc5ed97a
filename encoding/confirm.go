package encoding

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// A candidate is only a shortcut, so it is given up if confirming it would cost more than this.
const (
	maxConfirmRules     = 5_000_000 // ground rules, as estimated
	maxConfirmConflicts = 20_000
)

// Confirm asks whether a fitting automaton is one of the encoding's answers on
// all words, up to the numbers of its states. If so, the answer has it as the
// encoding numbers it. An answer without an automaton proves nothing.
func (e *Encoding) Confirm(ctx context.Context, solver *clingo.Solver, instance Instance, a *nfa.Automaton) (Answer, error) {
	instance.States, instance.Constraints = a.States, nil
	if e.Properties.OnlyChecksWords && instance.Errors == 0 {
		instance.Sample = instance.Sample.With(nil)
	}
	query := Query{Instance: instance, Only: a, Conflicts: maxConfirmConflicts}
	if e.estimateRules(query) > maxConfirmRules {
		return Answer{}, nil
	}
	answer, err := e.Solve(ctx, solver, query)
	query.Renumber = true
	hasOtherNumberings := !e.Properties.IgnoresStateNumbers && a.States > 2
	if answer.Verdict != clingo.Unsatisfiable || !hasOtherNumberings || e.estimateRules(query) > maxConfirmRules {
		return answer, err
	}
	renumbered, err := e.Solve(ctx, solver, query)
	renumbered.include(answer)
	return renumbered, err
}

// estimateRules returns about how many ground rules a query with Only has.
func (e *Encoding) estimateRules(query Query) int {
	k, steps := query.States, query.Sample.Length()+len(query.Sample.Alphabet)
	if query.Renumber {
		steps += len(query.Only.Transitions)
	}
	if e.canGuard(query) && e.Properties.Sound {
		return k * steps
	}
	const wordsPerPrefix = 4 // Words share their prefixes, and so their ground rules.
	return k * k * steps / wordsPerPrefix
}

// onlyRules returns the rules that allow no automaton but the query's.
func onlyRules(prefix string, query Query) string {
	if query.Only == nil {
		return ""
	}
	var rules strings.Builder
	for _, t := range query.Only.Transitions {
		fmt.Fprintf(&rules, "%sarc(%d,%s,%d).\n", prefix, t.From, clingo.Quote(t.Symbol), t.To)
	}
	for _, state := range query.Only.Final {
		fmt.Fprintf(&rules, "%saccepting(%d).\n", prefix, state)
	}
	numbering := "$number(I,I) :- I = 0..k-1."
	if query.Renumber {
		numbering = `$number(0,0).
{ $number(I,1..k-1) } = 1 :- I = 1..k-1.
:- J = 1..k-1, not #count { I : $number(I,J) } = 1.`
	}
	return rules.String() + invoke.Rules(prefix, numbering+`
#defined $arc/3.
#defined $accepting/1.
$delta(A,C,B) :- $arc(I,C,J), $number(I,A), $number(J,B).
$final(A) :- $accepting(I), $number(I,A).
:- delta(I,C,J), not $delta(I,C,J).
:- $delta(I,C,J), not delta(I,C,J).
:- final(I), not $final(I).
:- $final(I), not final(I).
`)
}

// canGuard reports whether the query's rules can be given to [guard]. With costs
// they cannot: a priority whose atoms are gone would be missing from the cost.
func (e *Encoding) canGuard(query Query) bool {
	return query.Only != nil && !query.Renumber && !e.Optimizes()
}

// guard rewrites a rule so that it derives only the transitions of the one
// allowed automaton. That changes no answer, but the grounder then follows only those.
func guard(prefix string, statement program.Statement) (string, bool) {
	if statement.Kind != syntax.Rule {
		return "", false
	}
	head, body := statement.Node.Child(0), statement.Node.Find(syntax.Body)
	if atom := transitionIn(head); atom != "" && body.Len() > 0 {
		return invoke.Rule(atom, body, "not not "+prefix+atom) + invoke.Rule("", body, "not "+prefix+atom), true
	}
	if head.Kind() != syntax.Aggregate {
		return "", false
	}
	var edits []source.Edit
	for element := range head.Children() {
		atom, condition := transitionIn(element.Find(syntax.Literal)), element.Find(syntax.Condition)
		if atom == "" {
			continue
		}
		separator, end := " :", element.Span().End-statement.Start
		if condition.Len() > 0 {
			separator = ","
		} else if condition.Kind() == syntax.Condition {
			separator = ""
		}
		edits = append(edits, source.Edit{Span: source.Span{Start: end, End: end}, Text: separator + " not not " + prefix + atom})
	}
	return source.Apply(program.WithoutComments(statement.Node), edits), len(edits) > 0
}

// transitionIn returns the text of a literal that is one atom of delta/3, or "".
func transitionIn(literal syntax.Node) string {
	atom := literal.Child(0)
	if !invoke.IsPositiveAtom(literal) || atom.Negative() || atom.Len() != 1 {
		return ""
	}
	arguments := slices.Collect(atom.Child(0).Children())
	isCompound := func(term syntax.Node) bool {
		return !slices.Contains([]syntax.Kind{syntax.Variable, syntax.Number, syntax.String}, term.Kind())
	}
	if atom.Name() != Delta.Name || len(arguments) != Delta.Arity || slices.ContainsFunc(arguments, isCompound) {
		return ""
	}
	return program.WithoutComments(atom)
}
