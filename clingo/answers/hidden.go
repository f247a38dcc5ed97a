package answers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// differenceLogic is the predicate under which clingo-dl adds its values to an answer.
var differenceLogic = program.Signature{Name: "dl", Arity: 2}

// Shows reports whether a program's answers list all atoms of a predicate.
func Shows(p *program.Program, predicate program.Signature) bool {
	listed, selective := shownPredicates(p)
	return !selective || listed[predicate]
}

// shownPredicates returns the predicates that #show names, and whether the program hides the others.
func shownPredicates(p *program.Program) (listed map[program.Signature]bool, selective bool) {
	listed = map[program.Signature]bool{}
	for _, statement := range p.Statements {
		if statement.Kind == syntax.Show && !showsTerm(statement) {
			selective = true
			program.Occurrences(statement.Node, func(o program.Occurrence) { listed[o.Signature] = true })
		}
	}
	return listed, selective
}

func showsTerm(statement program.Statement) bool {
	first := statement.Node.Child(0).Kind()
	return statement.Kind == syntax.Show && first != syntax.None && first != syntax.Signature
}

// ShowAll returns the statements that show every predicate of a program.
func ShowAll(p *program.Program) string {
	var text strings.Builder
	text.WriteString("#show.\n")
	seen := map[program.Signature]bool{}
	for _, statement := range p.Statements {
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			if !seen[o.Signature] {
				seen[o.Signature] = true
				fmt.Fprintf(&text, "#show %s.\n", o.Signature)
			}
		})
	}
	return text.String()
}

// WithHidden returns all atoms of an answer set that shows the same atoms as the
// given one, and costs no more. It solves again, with the shown atoms fixed.
func WithHidden(ctx context.Context, solver *clingo.Solver, call invoke.Call, shown *Set) (*Set, error) {
	if call.IsMultiShot() {
		return nil, errors.New("the program is solved in several steps, so only its shown atoms can be listed")
	}
	prefix := invoke.Prefix(call.Program)
	call.After = ShowAll(call.Program) + fixShown(call.Program, prefix, shown)
	call.Rewrite = func(statement program.Statement) (string, bool) {
		if showsTerm(statement) {
			return showAsRule(prefix, statement), true
		}
		return "", statement.Kind == syntax.Show
	}
	call.Request = clingo.Request{Defaults: []string{"--models=1"}}
	if cost := shown.Model.Cost; len(cost) > 0 {
		call.Request.Defaults = append(call.Request.Defaults, "--opt-mode=opt,"+strings.ReplaceAll(FormatCost(cost), " ", ","))
	}
	outcome, _, err := call.Solve(ctx, solver)
	if err != nil || len(outcome.Models) == 0 {
		return nil, cmp.Or(err, errors.New("clingo did not find this answer set again, so its hidden atoms cannot be listed"))
	}
	return NewSet(shown.Number, outcome.Models[0]), nil
}

// fixShown returns rules that allow only the answer sets that show exactly the atoms of a set.
func fixShown(p *program.Program, prefix string, shown *Set) string {
	var text strings.Builder
	listed, _ := shownPredicates(p)
	for predicate := range listed {
		text.WriteString(invoke.Rules(prefix, "$shown(%[1]s) :- %[1]s.\n", invoke.Pattern(predicate)))
	}
	fromTheory := !p.Derives(differenceLogic)
	for _, atom := range shown.Model.Atoms {
		isTheoryValue := fromTheory && PredicateOf(atom) == differenceLogic
		if !isTheoryValue {
			text.WriteString(invoke.Rules(prefix, "$wanted(%s).\n", atom))
		}
	}
	return text.String() + invoke.Rules(prefix, ":- $shown(A), not $wanted(A).\n:- $wanted(A), not $shown(A).\n")
}

// showAsRule turns "#show TERM : BODY." into a rule that derives $shown(TERM).
func showAsRule(prefix string, statement program.Statement) string {
	head := invoke.Rules(prefix, "$shown(%s)", program.WithoutComments(statement.Node.Child(0)))
	return invoke.Rule(head, statement.Node.Find(syntax.Body))
}
