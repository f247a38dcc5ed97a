package encoding

import (
	"context"
	"errors"
	"fmt"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/cnf"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/source"
)

// Formula grounds the encoding for a query, and translates the ground program into clauses. Its
// named variables are those of delta/3 and final/1. The problems are as in an [Answer].
func (e *Encoding) Formula(ctx context.Context, solver *clingo.Solver, query Query) (*cnf.Formula, []source.Problem, error) {
	if obstacles := e.Obstacles(solver.Config().AllowScripts); len(obstacles) > 0 {
		return nil, obstacles, ErrFaulty
	}
	call, err := e.wholeCall(solver, query)
	if err != nil {
		return nil, nil, err
	}
	var ground cnf.Program
	problems, err := call.GroundASPIF(ctx, solver, ground.ReadLine)
	if invoke.IsFaulty(err) {
		return nil, problems, fmt.Errorf("%w: %w", ErrFaulty, err)
	}
	if err != nil {
		return nil, problems, err
	}
	formula, err := ground.Translate(ctx)
	if errors.Is(err, cnf.ErrUntranslatable) {
		err = fmt.Errorf("the encoding %s %w", e.Name, err)
	}
	return formula, problems, err
}

// Assemble returns the one program, facts included, and the options that put a query to plain clingo.
func (e *Encoding) Assemble(solver *clingo.Solver, query Query) (clingo.Request, error) {
	call, err := e.wholeCall(solver, query)
	if err != nil {
		return clingo.Request{}, err
	}
	return call.Assemble(), nil
}

func (e *Encoding) wholeCall(solver *clingo.Solver, query Query) (invoke.Call, error) {
	if !e.HasRules() {
		return invoke.Call{}, fmt.Errorf("%s is a search in Go and has no rules to ground. Use an encoding such as %s or sat", e.Name, Default)
	}
	return e.call(query, solver.Config().MemoryLimit)
}

// Unstated returns the constraints that the encoding's program does not say in
// full. Of those it rules out only the query's Violations.
func (e *Encoding) Unstated(constraints *constraint.Set) (unstated []constraint.Constraint) {
	for _, c := range constraints.All() {
		lacksPrefixRules := c.Kind == constraint.PrefixClosed && !e.Properties.AllNFAs
		if c.Kind == constraint.Always || lacksPrefixRules {
			unstated = append(unstated, c)
		}
	}
	return unstated
}
