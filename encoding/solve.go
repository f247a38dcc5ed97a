package encoding

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/nfa"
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
}

// A Query is an instance, and how to put it to the solver.
type Query struct {
	Instance
	// Rewrite, if set, may replace statements of the encoding.
	Rewrite func(program.Statement) (replacement string, replace bool)
	// Further is program text to add. It gets the facts that it uses, and may #show more.
	Further string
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

// Solve runs the encoding once. As with [clingo.Solver.Solve], an error never
// comes with the verdict Unsatisfiable.
func (e *Encoding) Solve(ctx context.Context, solver *clingo.Solver, query Query) (Answer, error) {
	if e.method != nil {
		return e.solveByMethod(ctx, solver, query)
	}
	if obstacles := e.Obstacles(solver.Config().AllowScripts); len(obstacles) > 0 {
		return Answer{Problems: obstacles}, ErrFaulty
	}
	further := program.Load(source.NewFile("", query.Further), nil, program.Options{})
	input, err := e.neededFacts(query.Instance, further, solver.Config().MemoryLimit)
	if err != nil {
		return Answer{}, err
	}
	spliced := e.Program.Splice(func(statement program.Statement) (string, bool) {
		// The user's #show could hide the automaton, or print atoms that are false.
		if hide := statement.Kind == syntax.Show; hide || query.Rewrite == nil {
			return "", hide
		}
		return query.Rewrite(statement)
	})
	outcome, err := solver.Solve(ctx, clingo.Request{
		Program:   fmt.Sprintf("%s%s#show %s. #show %s.\n%s\n", input, spliced.Text, Delta, Final, query.Further),
		Args:      append(e.Arguments(query.Instance), query.Args...),
		Threads:   query.Threads,
		Split:     query.Split,
		AllModels: query.AllModels,
	})
	answer := Answer{Outcome: outcome, Problems: locate(outcome.Messages, spliced, strings.Count(input, "\n"))}
	if errors.Is(err, clingo.ErrProgram) {
		if !source.HasErrors(answer.Problems) {
			answer.Problems = append(answer.Problems, e.problem("clingo", err.Error()))
		}
		return answer, fmt.Errorf("%w: %w", ErrFaulty, err)
	}
	if len(outcome.Models) > 0 {
		var fault error
		if answer.Automaton, fault = Decode(outcome.Models[len(outcome.Models)-1], query.Instance); fault != nil && err == nil {
			answer.Problems = append(answer.Problems, e.problem("answer", fault.Error()))
			err = fmt.Errorf("%w: %w", ErrFaulty, fault)
		}
	}
	return answer, err
}

// Arguments returns clingo's options for an instance.
func (e *Encoding) Arguments(instance Instance) []string {
	constants := map[string]string{"k": strconv.Itoa(instance.States)}
	maps.Copy(constants, e.Constants)
	maps.Copy(constants, instance.Constants)
	arguments := slices.Clone(e.Options)
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		arguments = append(arguments, "-c", name+"="+constants[name])
	}
	return arguments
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
