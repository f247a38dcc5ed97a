package encoding

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/source"
)

// ErrFaulty means that the encoding cannot run, or that its answer is no
// automaton. The problems that come with it say where and why.
var ErrFaulty = errors.New("the encoding has errors")

// An Instance asks for an automaton of one size.
type Instance struct {
	Sample nfa.Sample
	States int
	// Errors is how many words it may get wrong.
	Errors int
	// Constants override those of the encoding.
	Constants map[string]string
	// Constraints hold for words of any length. They allow no errors.
	Constraints *constraint.Set
}

// A Query is an instance, and how to put it to the solver.
type Query struct {
	Instance
	// Rewrite, if set, may replace statements of the encoding.
	Rewrite func(program.Statement) (replacement string, replace bool)
	// Further is program text to add. It gets the facts that it uses, and may #show more.
	Further string
	// Violations are those of earlier answers, which the next one must not repeat.
	Violations []constraint.Violation
	// Only, if set, is the one automaton that is allowed. With Renumber, its states other than 0 may have any numbers.
	Only     *nfa.Automaton
	Renumber bool
	// Case, if set, is one case of a proof. It takes the place of the facts, and suits only the encoding default.
	Case *exact.Outline
	// Conflicts is after how many conflicts clingo gives up, or 0 for no limit.
	Conflicts int
	// OnDemand lets [Encoding.Fit] start with some of the words even without %@ lazy, where that is safe.
	OnDemand bool
	// NoneFits tells [Encoding.Fit] that no automaton of the size fits, so that it need not confirm a refutation.
	NoneFits bool
	// Args are further options for clingo. The rest is as in a [clingo.Request].
	Args      []string
	Threads   int
	Split     bool
	AllModels bool
}

// An Answer is the outcome of a query. Nobody has checked its automaton yet.
type Answer struct {
	clingo.Outcome
	// Automaton is that of the last model, or nil.
	Automaton *nfa.Automaton
	// Problems are clingo's messages, at their places in the encoding.
	Problems []source.Problem
}

// Cost returns the cost of the automaton, by falling priority.
func (a Answer) Cost() []int {
	if len(a.Models) == 0 {
		return nil
	}
	return a.Models[len(a.Models)-1].Cost
}

// A backend answers queries: clingo for a logic program, or a search in Go for a method.
type backend interface {
	solve(context.Context, *clingo.Solver, Query) (Answer, error)
}

// Solve runs the encoding once. As with [clingo.Solver.Solve], an error never
// comes with the verdict Unsatisfiable.
func (e *Encoding) Solve(ctx context.Context, solver *clingo.Solver, query Query) (Answer, error) {
	return e.backend.solve(ctx, solver, query)
}

type clingoBackend struct{ encoding *Encoding }

func (b clingoBackend) solve(ctx context.Context, solver *clingo.Solver, query Query) (Answer, error) {
	e := b.encoding
	if obstacles := e.Obstacles(solver.Config().AllowScripts); len(obstacles) > 0 {
		return Answer{Problems: obstacles}, ErrFaulty
	}
	call, err := e.call(query, solver.Config().MemoryLimit)
	if err != nil {
		return Answer{}, err
	}
	var answer Answer
	answer.Outcome, answer.Problems, err = call.Solve(ctx, solver)
	if invoke.IsFaulty(err) {
		return answer, fmt.Errorf("%w: %w", ErrFaulty, err)
	}
	if len(answer.Models) == 0 {
		return answer, err
	}
	var fault error
	answer.Automaton, fault = Decode(answer.Models[len(answer.Models)-1], query.Instance)
	if fault != nil && err == nil {
		answer.Problems = append(answer.Problems, invoke.ProblemOf(e.Program, "answer", fault.Error()))
		err = fmt.Errorf("%w: %w", ErrFaulty, fault)
	}
	return answer, err
}

// call puts a query together for clingo.
func (e *Encoding) call(query Query, memoryLimit uint64) (invoke.Call, error) {
	query = e.wordsFirst(query)
	prefix := invoke.Prefix(e.Program, query.Further)
	further := query.Further + "\n" + e.constraintRules(prefix, query) + onlyRules(prefix, query)
	// An automaton that is given has one numbering, which the symmetry breaking need not keep.
	symmetry := e.Properties.Symmetry
	skipsSymmetry := len(symmetry.Constraints) > 0 && (symmetry.Clash != nil || query.Only != nil)
	input := query.input()
	input.Unpinned = skipsSymmetry
	var before string
	var err error
	if query.Case != nil {
		before = facts.OfCase(*query.Case)
	} else {
		before, err = e.neededFacts(input, program.Load(source.NewFile("", further), nil, program.Options{}), memoryLimit)
	}

	args := append(e.Arguments(query.Instance), query.Args...)
	if query.Conflicts > 0 {
		args = append(args, "--solve-limit="+strconv.Itoa(query.Conflicts/max(query.Threads, 1))) // It counts for each thread.
	}
	return invoke.Call{
		Program: e.Program, Before: before, After: fmt.Sprintf("#show %s. #show %s.\n%s", Delta, Final, further),
		HideShow: true, // The user's #show could hide the automaton, or print atoms that are false.
		Request:  clingo.Request{Args: args, Threads: query.Threads, Split: query.Split, AllModels: query.AllModels},
		Rewrite: func(statement program.Statement) (string, bool) {
			switch {
			case skipsSymmetry && slices.Contains(symmetry.Constraints, statement):
				return "", true
			case query.Rewrite != nil:
				return query.Rewrite(statement)
			case e.canGuard(query):
				return guard(prefix, statement)
			}
			return "", false
		},
	}, err
}

// Arguments returns clingo's options for an instance.
func (e *Encoding) Arguments(instance Instance) []string {
	constants := map[string]string{"k": strconv.Itoa(instance.States)}
	maps.Copy(constants, e.Constants)
	maps.Copy(constants, instance.Constants)
	return slices.Concat(e.Options, invoke.ConstantOptions(constants))
}

// Decode returns the automaton in a model. Atoms other than delta/3 and final/1 are passed over.
func Decode(model clingo.Model, instance Instance) (*nfa.Automaton, error) {
	var final []int
	var transitions []nfa.Transition
	for _, atom := range model.Atoms {
		var fault string
		state := func(term clingo.Term) int {
			n, ok := term.Int()
			if !ok || n < 0 || n >= instance.States {
				fault = fmt.Sprintf("%s is not a state: with k=%d they are 0..%d", term, instance.States, instance.States-1)
			}
			return n
		}
		switch name, arguments := atom.Split(); (program.Signature{Name: name, Arity: len(arguments)}) {
		case Final:
			final = append(final, state(arguments[0]))
		case Delta:
			symbol := string(arguments[1])
			if len(symbol) <= len(`""`) || symbol[0] != '"' {
				return nil, fmt.Errorf(`the answer has %s, but %s is not a symbol: symbols are strings, such as "a"`, atom, symbol)
			}
			transitions = append(transitions, nfa.Transition{From: state(arguments[0]), Symbol: syntax.Unquote(symbol), To: state(arguments[2])})
		}
		if fault != "" {
			return nil, fmt.Errorf("the answer has %s, but %s", atom, fault)
		}
	}
	return nfa.New(instance.States, instance.Sample.Alphabet, final, transitions), nil
}
