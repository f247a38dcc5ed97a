package blame

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
)

// The short cuts let the parts of a program be broken, and ask clingo which to
// break. One such call finds what bisection would take many calls for.
// $broken(X) says that part X is broken.

// shortcutConflicts is after how many conflicts a short cut is given up.
const shortcutConflicts = 20_000

// solveBroken returns the broken parts of each answer set that clingo prints.
func (e *explainer) solveBroken(ctx context.Context, v variant, rules string, options ...string) (broken [][]clingo.Term, outcome clingo.Outcome, err error) {
	call := e.callOf(v.with(nil, invoke.Rules(e.prefix, rules+"\n#show $broken/1.\n")))
	call.Request = clingo.Request{AllModels: true, Defaults: append(options, "--models=0", fmt.Sprint("--solve-limit=", shortcutConflicts))}
	outcome, _, err = call.Solve(ctx, e.solver)
	for _, model := range outcome.Models {
		var parts []clingo.Term
		for _, atom := range model.Atoms {
			if name, arguments := atom.Split(); name == e.prefix+"broken" {
				parts = append(parts, arguments[0])
			}
		}
		broken = append(broken, parts)
	}
	return broken, outcome, err
}

// brokenAlone returns parts that every conflict has, because some answer set breaks one of them and nothing else.
func (e *explainer) brokenAlone(ctx context.Context, v variant) ([]clingo.Term, error) {
	broken, _, err := e.solveBroken(ctx, v, ":- 2 { $broken(X) }.", "--project")
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(broken...)))), err
}

// fewestBroken returns a smallest set of parts without which there is an answer set, or nil if that is hard to find.
func (e *explainer) fewestBroken(ctx context.Context, v variant) ([]clingo.Term, error) {
	broken, outcome, err := e.solveBroken(ctx, v, "#minimize { 1,X : $broken(X) }.", "--opt-strategy=usc")
	if !outcome.Optimal || len(broken) == 0 {
		return nil, err
	}
	return broken[len(broken)-1], err
}

// narrowFacts divides facts that only ever make constraints fire into those that a conflict
// needs and those that it may need. Together they still conflict, in a program that lacks them.
func (e *explainer) narrowFacts(ctx context.Context, base variant, facts []Fact) (needed, open []Fact, err error) {
	parts, err := e.brokenAlone(ctx, e.breakable(base, facts))
	if err == nil && len(parts) == 0 {
		// There are several conflicts. Without all but one of the fewest facts that end them, those that are left share that one.
		parts, err = e.fewestBroken(ctx, e.breakable(base, facts))
		if err == nil && len(parts) > 0 {
			_, facts = pick(facts, parts[1:])
			parts, err = e.brokenAlone(ctx, e.breakable(base, facts))
		}
	}
	if errors.Is(err, clingo.ErrMemoryLimit) {
		return nil, facts, nil // What follows from facts takes no rules, but here it does.
	}
	needed, open = pick(facts, parts)
	return needed, open, err
}

// breakable adds facts that each hold unless their index is broken.
func (e *explainer) breakable(base variant, facts []Fact) variant {
	var rules strings.Builder
	rules.WriteString(invoke.Rules(e.prefix, "{ $broken(0..%d) }.\n", len(facts)-1))
	for i, fact := range facts {
		fmt.Fprintf(&rules, "%s :- not %sbroken(%d).\n", fact.Atom, e.prefix, i)
	}
	return base.with(nil, rules.String())
}

// pick returns the facts at some indices, and the others.
func pick(facts []Fact, indices []clingo.Term) (picked, others []Fact) {
	isPicked := make([]bool, len(facts))
	for _, index := range indices {
		i, _ := index.Int()
		isPicked[i] = true
	}
	for i, fact := range facts {
		if isPicked[i] {
			picked = append(picked, fact)
		} else {
			others = append(others, fact)
		}
	}
	return picked, others
}
