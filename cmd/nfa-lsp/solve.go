package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/blame"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve FILE...",
		Short: "Find the answer sets of a clingo program, or why it has none",
		Long: `Run the files as one program, and print its answer sets.
If there is none, name a minimal set of constraints and facts that cannot hold together.
It exits with 1 if there is no answer set, or if a limit is reached before the first.`,
		Example: `  nfa-lsp solve encoding.lp instance.lp
  nfa-lsp solve queens.lp --const n=8 -n 0 --format json`,
		Args: cobra.MinimumNArgs(1),
	}
	call := invoke.Call{Constants: addConstFlag(cmd)}
	cmd.Flag("const").Usage = "set a constant, as `NAME=VALUE`; may be repeated"
	cmd.Flags().FuncP("models", "n", "find at most `N` answer sets; 0 is all (default 1, or with costs all up to the best)", func(text string) error {
		count, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return errors.New("write a whole number from 0")
		}
		call.Request.Args = []string{fmt.Sprint("--models=", count)}
		return nil
	})
	noExplain := cmd.Flags().Bool("no-explain", false, "do not look for the cause when there is no answer set")
	solver, format := addSolverFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		call.Program, err = loadProgram(cmd, paths)
		if err != nil {
			return err
		}
		options := solver.options()
		ctx, cancel := clingo.WithTimeLimit(cmd.Context(), options.TimeLimit)
		defer cancel()
		result, err := printAnswerSets(ctx, cmd, options.Solver, call, *format == "json")
		if err != nil || result.Count > 0 {
			return err
		}
		if result.Status == answers.Unsatisfiable && !*noExplain {
			printConflict(ctx, cmd, options.Solver, call, *format == "json")
		}
		return errNegative
	}
	return cmd
}

// loadProgram reads files as one program, as clingo would.
func loadProgram(cmd *cobra.Command, paths []string) (*program.Program, error) {
	var files []*source.File
	for _, path := range paths {
		file, err := readFile(cmd, path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return program.LoadAll(files, source.Read, program.Options{}), nil
}

// printAnswerSets prints each answer as it is found, and then the status. A search
// that a limit or the user has stopped still has a result; any other fault is an error.
func printAnswerSets(ctx context.Context, cmd *cobra.Command, solver *clingo.Solver, call invoke.Call, asJSON bool) (answers.Result, error) {
	solving, stop := context.WithCancel(ctx)
	defer stop()
	progress := startProgress(cmd, "solving")
	printer := newAnswerPrinter(cmd.OutOrStdout(), asJSON, progress.clear, stop)
	result := answers.Solve(solving, solver, call, printer.add)
	printer.begin()
	stopped := solving.Err() != nil || errors.Is(result.Err, clingo.ErrMemoryLimit)
	failed := result.Err != nil && !stopped
	if !failed || result.Count > 0 {
		if err := printer.end(result); err != nil {
			return result, err
		}
	}
	problems := result.Problems
	if !errors.Is(result.Err, invoke.ErrObstacles) {
		problems = slices.Concat(call.Program.Problems, problems)
	}
	switch err := printProblems(cmd, problems); {
	case err != nil:
		return result, err
	case failed:
		return result, result.Err
	case result.Err != nil && cmd.Context().Err() == nil:
		cmd.PrintErrf("nfa-lsp: the search did not end: %v\n", result.Err)
	}
	return result, nil
}

// printConflict explains why there is no answer set. With JSON, standard output must hold nothing else.
func printConflict(ctx context.Context, cmd *cobra.Command, solver *clingo.Solver, call invoke.Call, asJSON bool) {
	progress := startProgress(cmd, "looking for the cause; Ctrl-C shows what is known")
	conflict := blame.Explain(ctx, solver, call, nil)
	progress.clear()
	output := cmd.OutOrStdout()
	if asJSON {
		output = cmd.ErrOrStderr()
	}
	for _, problem := range conflict.Problems() {
		fmt.Fprintln(output, problem)
		for _, instance := range problem.Related {
			fmt.Fprintln(output, "   ", source.Escape(instance.Message))
		}
	}
}
