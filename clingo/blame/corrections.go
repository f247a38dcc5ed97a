package blame

import (
	"context"
	"errors"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// ErrSatisfiable means that nothing is to blame, as there is an answer set with all constraints.
var ErrSatisfiable = errors.New("there is an answer set with all constraints")

// Corrections is a search for sets of integrity constraints without which
// the program has an answer set. Each set is minimal: none of its subsets is enough.
type Corrections struct {
	Program *program.Program
	// Solve returns an answer set of the program, rewritten and with further text
	// after it, or nil if there is none. It may demand more of the answer set.
	Solve func(ctx context.Context, rewrite invoke.Rewrite, further string) (*clingo.Model, error)
	// Found is called with each set, right after the call of Solve that found it, and
	// reports whether it accepts the set. Once it has, no larger sets are looked for.
	Found func(ctx context.Context, constraints []program.Statement) (accepted bool, err error)
	// Limit is the most sets to find.
	Limit int
}

// Search finds the sets, the smaller ones first.
func (c Corrections) Search(ctx context.Context) error {
	s := correctionSearch{solve: c.Solve, prefix: invoke.Prefix(c.Program)}
	s.constraints = statementsWhere(c.Program, func(statement program.Statement) bool { return statement.Kind == syntax.Constraint })
	most := len(s.constraints)
	for size := 1; size <= most && len(s.known) < c.Limit; {
		broken, err := s.breakAtMost(ctx, size)
		if err != nil {
			return err
		}
		if broken != nil {
			s.known = append(s.known, broken)
			accepted, err := c.Found(ctx, broken)
			if err != nil {
				return err
			}
			if accepted {
				most = size
			}
			continue
		}
		if size+1 < most {
			// If there is no further set of any size, this one call shows it, and saves a call for each size.
			broken, err = s.breakAtMost(ctx, most)
			if broken == nil {
				return err
			}
		}
		size++
	}
	return nil
}

type correctionSearch struct {
	solve       func(context.Context, invoke.Rewrite, string) (*clingo.Model, error)
	prefix      string
	constraints []program.Statement
	known       [][]program.Statement
}

func (s *correctionSearch) brokenAtom(constraint program.Statement) string {
	return invoke.Rules(s.prefix, "$broken(%d)", slices.Index(s.constraints, constraint))
}

// breakAtMost returns the constraints that some answer set breaks, if they are
// at most so many and include none of the known sets. Otherwise it returns nil.
func (s *correctionSearch) breakAtMost(ctx context.Context, most int) (broken []program.Statement, err error) {
	further := []string{invoke.Rules(s.prefix, ":- #count { N : $broken(N) } > %d.\n#defined $broken/1.\n#show $broken/1.", most)}
	for _, set := range s.known {
		var atoms []string
		for _, constraint := range set {
			atoms = append(atoms, s.brokenAtom(constraint))
		}
		further = append(further, ":- "+strings.Join(atoms, ", ")+".")
	}
	model, err := s.solve(ctx, func(statement program.Statement) (string, bool) {
		if statement.Kind == syntax.Constraint {
			return softened(statement, s.brokenAtom(statement)), true
		}
		return "", isIrrelevant(statement)
	}, strings.Join(further, "\n"))
	if err != nil || model == nil {
		return nil, err
	}
	for _, constraint := range s.constraints {
		if slices.Contains(model.Atoms, clingo.Term(s.brokenAtom(constraint))) {
			broken = append(broken, constraint)
		}
	}
	if broken == nil {
		return nil, ErrSatisfiable
	}
	return broken, nil
}
