package main

import (
	"encoding/json"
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

var _ = register(newVerifyCommand)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify ENCODING [FILE...]",
		Short: "Test whether an encoding is right, and find the rule at fault",
		Long: `Runs an encoding on many small seeded samples, and on the files given, against the default encoding.
It reports a wrong automaton, a missed minimum with the constraints to blame, and a false claim of laziness.`,
		Example: `  nfa-lsp verify mine.lp
  nfa-lsp verify mine.lp words.samples --format json`,
		Args: cobra.MinimumNArgs(1),
	}
	words, solver, constants := addWordFlags(cmd), addSolverFlags(cmd), map[string]string{}
	cmd.Flags().Func("const", "set a constant of the encoding, as `NAME=VALUE`; may be repeated", func(text string) error {
		return encoding.AddConstant(constants, text)
	})
	quick := cmd.Flags().Bool("quick", false, "try only the few samples that an editor tries on each save")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := encoding.Load(args[0], "", source.Read)
		if err != nil {
			return err
		}
		if err := warn(cmd, e.Problems); err != nil {
			return err
		}
		options := verify.Options{Solver: solver.options().Solver, TimeLimit: solver.timeLimit, Thorough: !*quick, Constants: constants}
		for _, path := range args[1:] {
			document, err := words.document(cmd, path)
			if err != nil {
				return err
			}
			task, problems := search.NewTask(document, e, source.Read)
			if err := warn(cmd, problems); err != nil {
				return err
			}
			options.Files = append(options.Files, verify.CaseOf(task))
		}
		progress := startProgress(cmd, "verifying")
		options.Progress = func(done, total int) { progress.set(fmt.Sprintf("verifying: %d of %d samples", done, total)) }
		report := verify.Run(cmd.Context(), e, options)
		progress.clear()
		return printVerified(cmd, report, *asJSON)
	}
	return cmd
}

func printVerified(cmd *cobra.Command, report *verify.Report, asJSON bool) error {
	if err := warn(cmd, report.Obstacles); err != nil {
		return err
	}
	if errors.Is(report.Err, clingo.ErrMissing) || errors.Is(report.Err, probe.ErrNoProgram) {
		return report.Err
	}
	var err error
	if asJSON {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		for _, problem := range report.Problems() {
			fmt.Fprintln(cmd.OutOrStdout(), problem)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", report.Encoding.Name, report.Summary())
	}
	if err == nil && !report.Clean() {
		return errNegative
	}
	return err
}

// addJSONFlag adds --format to a command that writes text or JSON.
func addJSONFlag(cmd *cobra.Command) *bool {
	asJSON := new(bool)
	cmd.Flags().Func("format", "`FORMAT` text (the default) or json", func(text string) error {
		if *asJSON = text == "json"; !*asJSON && text != "text" {
			return errors.New("write text or json")
		}
		return nil
	})
	return asJSON
}
