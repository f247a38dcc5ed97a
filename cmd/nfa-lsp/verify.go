package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/encoding/search"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/source"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify ENCODING [FILE...]",
		Short: "Test whether an encoding is right, and find the rule at fault",
		Long: `Run an encoding on many small samples, and on your files, and compare it with the default encoding.
Report it if it can return a wrong automaton, if it needs more states than the minimum, or if it
says %@ lazy and is not. With --against, look for a sample on which two encodings allow different automata.`,
		Example: `  nfa-lsp verify mine.lp
  nfa-lsp verify mine.lp words.samples --format json
  nfa-lsp verify mine.lp --against plain`,
		Args: cobra.MinimumNArgs(1),
	}
	words, solver, constants := addWordFlags(cmd), addSolverFlags(cmd), addConstFlag(cmd)
	quick := cmd.Flags().Bool("quick", false, "try only the few samples that an editor tries on each save")
	against := cmd.Flags().String("against", "", "look for automata that only one of ENCODING and this `OTHER` one allows")
	format := addChoiceFlag(cmd, "format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := loadEncoding(cmd, args[0])
		err = cmp.Or(err, encoding.CheckConstants(constants))
		if err != nil {
			return err
		}
		options := verify.Options{Solver: solver.options().Solver, TimeLimit: solver.timeLimit, Thorough: !*quick, Constants: constants}
		if *against != "" {
			options.Against, err = loadEncoding(cmd, *against)
			if err != nil {
				return err
			}
		}
		for _, path := range args[1:] {
			document, err := words.document(cmd, path)
			if err != nil {
				return err
			}
			task, problems := search.NewTask(document, e, source.Read)
			if err := printProblems(cmd, problems); err != nil {
				return err
			}
			options.Files = append(options.Files, verify.CaseOf(task))
		}
		progress := startProgress(cmd, "verifying")
		options.Progress = func(done, total int) { progress.set(fmt.Sprintf("verifying: %d of %d samples", done, total)) }
		report := verify.Run(cmd.Context(), e, options)
		progress.clear()
		return printVerified(cmd, report, *format)
	}
	return cmd
}

// loadEncoding reads an encoding, and prints its problems.
func loadEncoding(cmd *cobra.Command, name string) (*encoding.Encoding, error) {
	e, err := encoding.Load(name, "", source.Read)
	if err != nil {
		return nil, err
	}
	return e, printProblems(cmd, e.Problems)
}

func printVerified(cmd *cobra.Command, report *verify.Report, format string) error {
	if err := printProblems(cmd, report.Obstacles); err != nil {
		return err
	}
	if errors.Is(report.Err, clingo.ErrMissing) || errors.Is(report.Err, probe.ErrNoProgram) {
		return report.Err
	}
	err := printAnswer(cmd, format, report, func() (text string) {
		for _, problem := range report.Problems() {
			text += problem.String() + "\n"
		}
		return text + report.Encoding.Name + ": " + report.Summary() + "\n"
	})
	if err == nil && !report.Clean() {
		return errNegative
	}
	return err
}
