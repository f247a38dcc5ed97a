package blame

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Cause is the kind of statement that a conflict is made of.
type Cause int

// The causes. Each is looked for only if there is no answer set even without all of the earlier ones.
const (
	Constraints Cause = iota
	Bounds            // of choice rules
	Rules             // as in "a :- not a." or "p. -p."
)

// A Conflict is a set of statements that cannot hold together.
type Conflict struct {
	Cause Cause
	// Statements are empty if none was found.
	Statements []Blamed
	Facts      []Fact
	// Err is the limit or the fault that ended the search early. The conflict
	// is then still one, but it may be larger than it need be.
	Err error

	program *program.Program
}

// Blamed is a statement with those of its ground instances that take part in a conflict.
type Blamed struct {
	program.Statement
	Instances []string
}

// A Fact is a ground atom, with the statement that gives it.
type Fact struct {
	source.Location
	Atom clingo.Term

	// index is its place among the facts that it was read with.
	index int
}

// Explain finds a minimal conflict in a program that has no answer set. It
// narrows down the statements, then the facts, and then the ground instances,
// and clingo confirms each step. The later steps take longest, so early, if
// set, is called with the statements as soon as they are known.
func Explain(ctx context.Context, solver *clingo.Solver, call invoke.Call, early func(Conflict)) Conflict {
	call.HideShow, call.Request = true, clingo.Request{Defaults: []string{"--models=1"}}
	e := &explainer{solver: solver, call: call, prefix: invoke.Prefix(call.Program), reduced: variant{replaced: replacements{}}}
	e.conflict.program = call.Program
	err := e.findStatements(ctx)
	hasConstraints := len(e.conflict.Statements) > 0 && e.conflict.Cause != Rules
	if err == nil && hasConstraints && !call.IsMultiShot() {
		if early != nil {
			soFar := e.conflict
			soFar.Statements = slices.Clone(soFar.Statements)
			early(soFar)
		}
		err = e.findDetails(ctx)
	}
	e.conflict.Err = err
	return e.conflict
}

type explainer struct {
	solver *clingo.Solver
	call   invoke.Call
	prefix string
	// reduced is the program without all that has been found to play no part.
	reduced  variant
	conflict Conflict
}

type replacements = map[syntax.Node]string

// A variant is the program with some statements replaced, and text added.
type variant struct {
	replaced replacements
	added    string
}

// with returns the variant with further changes.
func (v variant) with(replaced replacements, added string) variant {
	merged := maps.Clone(v.replaced)
	maps.Copy(merged, replaced)
	return variant{merged, v.added + added}
}

func (e *explainer) callOf(v variant) invoke.Call {
	call := e.call
	call.After = "#show.\n" + v.added
	call.Rewrite = func(statement program.Statement) (string, bool) {
		text, replaced := v.replaced[statement.Node]
		return text, replaced || isIrrelevant(statement)
	}
	return call
}

// conflicts reports whether a variant has no answer set.
func (e *explainer) conflicts(ctx context.Context, v variant) (bool, error) {
	outcome, _, err := e.callOf(v).Solve(ctx, e.solver)
	if err == nil && outcome.Verdict == clingo.Unknown {
		err = errors.New("clingo gave up at a limit of its own")
	}
	return outcome.Verdict == clingo.Unsatisfiable, err
}

// groundAtoms returns the atoms of a generated predicate that the ground program of a variant has, each once.
func (e *explainer) groundAtoms(ctx context.Context, v variant, name string) (atoms []clingo.Term, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	seen := map[clingo.Term]bool{}
	_, err = e.callOf(v).Ground(ctx, e.solver, func(line string) {
		start := strings.Index(line, e.prefix+name+"(")
		if start < 0 {
			return
		}
		atom := clingo.TermAt(line[start:])
		if len(atoms) == maxGroundAtoms {
			cancel(errTooLarge)
		} else if !seen[atom] {
			seen[atom] = true
			atoms = append(atoms, clingo.Term(strings.Clone(string(atom))))
		}
	})
	return atoms, err
}

// maxGroundAtoms is the most facts or ground instances among which a conflict is looked for.
const maxGroundAtoms = 1_000_000

var errTooLarge = errors.New("there are more than a million ground instances or facts to choose from")

func (e *explainer) findStatements(ctx context.Context) error {
	isRule := func(statement program.Statement) bool {
		return statement.Kind == syntax.Rule && !isConstraint(statement)
	}
	for cause, isCandidate := range []func(program.Statement) bool{Constraints: isConstraint, Bounds: hasBounds, Rules: isRule} {
		e.conflict.Cause = Cause(cause)
		kept, err := e.minimizeStatements(ctx, statementsWhere(e.call.Program, isCandidate))
		if err != nil && len(kept) > maxUnfinished {
			return err
		}
		for _, statement := range kept {
			e.conflict.Statements = append(e.conflict.Statements, Blamed{Statement: statement})
		}
		if len(kept) > 0 {
			return err
		}
	}
	return nil
}

// maxUnfinished is the most statements or facts to show from a search that was
// cut short. A longer list would mark much that plays no part.
const maxUnfinished = 20

func (e *explainer) minimizeStatements(ctx context.Context, candidates []program.Statement) ([]program.Statement, error) {
	keeping := func(kept []program.Statement) variant {
		replaced := replacements{}
		for _, statement := range candidates {
			replaced[statement.Node] = ""
			if e.conflict.Cause == Bounds {
				replaced[statement.Node] = withoutConstraint(statement)
			}
		}
		for _, statement := range kept {
			delete(replaced, statement.Node)
		}
		return e.reduced.with(replaced, "")
	}
	conflicts := func(kept []program.Statement) (bool, error) { return e.conflicts(ctx, keeping(kept)) }
	kept, err := minimize(candidates, conflicts)
	// To drop a rule can also take answer sets away, so one that was needed may be needless afterwards.
	for before := len(candidates); e.conflict.Cause == Rules && err == nil && len(kept) < before; {
		before = len(kept)
		kept, err = minimize(kept, conflicts)
	}
	e.reduced = keeping(kept)
	return kept, err
}

func (e *explainer) findDetails(ctx context.Context) error {
	if err := e.minimizeFacts(ctx); err != nil {
		return err
	}
	if err := e.minimizeInstances(ctx); err != nil {
		return err
	}
	inBodies, err := e.addFactsInBodies(ctx)
	if err != nil {
		return err
	}
	return e.addSupportingFacts(ctx, inBodies)
}
