// Package invoke runs a parsed program. It splices the program's files into one
// text, gives that to clingo, and maps clingo's messages back to the user's files.
package invoke

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// ErrObstacles means that clingo was not started. The problems that come with it say why.
var ErrObstacles = errors.New("the program has errors")

// A Rewrite may replace statements of a program, as in [program.Program.Splice].
type Rewrite = func(program.Statement) (replacement string, replace bool)

// A Call is a program, and how to put it to clingo.
type Call struct {
	Program *program.Program
	// Before and After are generated text around the program. Before ends with a line break.
	Before, After string
	Rewrite       Rewrite
	// HideShow drops the program's #show statements, so that After decides what is shown.
	HideShow bool
	// Constants override those of the program.
	Constants map[string]string
	// Request has the further options. Its Program is not read.
	Request clingo.Request
}

// Solve solves the program, as [clingo.Solver.Solve] does. The problems are
// clingo's messages. They hold an error if err is [ErrObstacles] or [clingo.ErrProgram].
func (c Call) Solve(ctx context.Context, solver *clingo.Solver) (outcome clingo.Outcome, problems []source.Problem, err error) {
	problems, err = c.run(solver, func(request clingo.Request) (messages []clingo.Message, err error) {
		outcome, err = solver.Solve(ctx, request)
		return outcome.Messages, err
	})
	return outcome, problems, err
}

// Ground is like Solve, but hands each line of the ground program to onLine.
func (c Call) Ground(ctx context.Context, solver *clingo.Solver, onLine func(string)) ([]source.Problem, error) {
	return c.run(solver, func(request clingo.Request) ([]clingo.Message, error) { return solver.Ground(ctx, request, onLine) })
}

// GroundASPIF is like Ground, with the lines of [clingo.Solver.GroundASPIF].
func (c Call) GroundASPIF(ctx context.Context, solver *clingo.Solver, onLine func(string)) ([]source.Problem, error) {
	return c.run(solver, func(request clingo.Request) ([]clingo.Message, error) {
		return solver.GroundASPIF(ctx, request, onLine)
	})
}

// Assemble returns the text and the options that clingo gets.
func (c Call) Assemble() clingo.Request {
	request, _ := c.assemble()
	return request
}

func (c Call) assemble() (clingo.Request, *program.Spliced) {
	spliced := c.Program.Splice(func(statement program.Statement) (string, bool) {
		hide := c.HideShow && statement.Kind == syntax.Show
		if hide || c.Rewrite == nil {
			return "", hide
		}
		return c.Rewrite(statement)
	})
	request := c.Request
	request.Program = c.Before + spliced.Text + c.After + "\n"
	request.Args = slices.Concat(request.Args, ConstantOptions(c.Constants))
	return request, spliced
}

func (c Call) run(solver *clingo.Solver, start func(clingo.Request) ([]clingo.Message, error)) ([]source.Problem, error) {
	if obstacles := Obstacles(c.Program, solver.Config().AllowScripts); len(obstacles) > 0 {
		return obstacles, ErrObstacles
	}
	request, spliced := c.assemble()
	messages, err := start(request)
	problems := locate(messages, spliced, strings.Count(c.Before, "\n"))
	if errors.Is(err, clingo.ErrProgram) && !source.HasErrors(problems) {
		problems = append(problems, ProblemOf(c.Program, "clingo", err.Error()))
	}
	return problems, err
}

// IsMultiShot reports whether the program has parts besides base. It is then
// grounded in steps, and After, which stands in base, sees only the first.
func (c Call) IsMultiShot() bool {
	return slices.ContainsFunc(c.Program.Statements, func(statement program.Statement) bool {
		return statement.Kind == syntax.Program && statement.Node.Child(0).Text() != "base"
	})
}

// IsFaulty reports whether an error of a call is due to the program's text.
func IsFaulty(err error) bool {
	return errors.Is(err, ErrObstacles) || errors.Is(err, clingo.ErrProgram)
}

// ConstantOptions returns clingo's options that set constants.
func ConstantOptions(constants map[string]string) (options []string) {
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		options = append(options, "-c", name+"="+constants[name])
	}
	return options
}

// ParseConstant checks a definition NAME=VALUE, and returns its two parts.
func ParseConstant(definition string) (name, value string, err error) {
	file := syntax.Parse(source.NewFile("", "#const "+definition+"."))
	statement := file.Root().Child(0)
	const nameAndValue = 2
	hasMore := len(file.Comments) > 0 || file.Root().Len() != 1 || statement.Len() != nameAndValue
	if len(file.Problems) > 0 || hasMore {
		return "", "", fmt.Errorf("%q does not define a constant. Write NAME=VALUE, such as depth=3", definition)
	}
	return statement.Child(0).Text(), statement.Child(1).Text(), nil
}
