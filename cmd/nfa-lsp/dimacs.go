package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
)

func newDIMACSCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dimacs FILE --states K",
		Short: "Print an encoding's ground program as clauses, for any SAT solver",
		Example: `  nfa-lsp dimacs words.samples --states 3 | cadical
  nfa-lsp dimacs words.samples --states 3 --encoding sat > paper.cnf`,
	}
	input, solver := addTaskFlags(cmd), addSolverFlags(cmd)
	input.allowLists(cmd, 0)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, _, err := input.task(cmd, fileArgument(args))
		if err != nil {
			return err
		}
		if task.Sizes.Max == 0 || task.Sizes.Min != task.Sizes.Max {
			return errors.New("a formula is for one size. Give it as --states K")
		}
		if unstated := task.Encoding.Unstated(task.Constraints); len(unstated) > 0 {
			return fmt.Errorf("a formula of the encoding %s cannot express %s for all words. Remove it, or use learn --certificate, which writes a formula for the size below the minimum", task.Encoding.Name, unstated[0])
		}
		return printFormula(cmd, task, solver.options())
	}
	return cmd
}

func printFormula(cmd *cobra.Command, task search.Task, options search.Options) error {
	ctx, cancel := clingo.WithTimeLimit(cmd.Context(), options.TimeLimit)
	defer cancel()
	progress := startProgress(cmd, "grounding")
	formula, problems, err := task.Encoding.Formula(ctx, options.Solver, encoding.Query{Instance: task.Instance(task.Sizes.Max)})
	progress.clear()
	if faulty := printProblems(cmd, invoke.AddProblems(slices.Clone(task.Encoding.Problems), problems...)); faulty != nil {
		return faulty
	}
	if err != nil {
		return err
	}
	return formula.WriteDIMACS(cmd.OutOrStdout())
}
