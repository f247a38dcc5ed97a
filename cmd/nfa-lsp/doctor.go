package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
)

// doctorTimeLimit is shorter than the usual limit, as a clingo that works needs only a moment.
const doctorTimeLimit = 10 * time.Second

func newDoctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check that clingo and the optional programs work",
		Example: "  nfa-lsp doctor\n  nfa-lsp doctor --install\n  nfa-lsp doctor --clingo 'srun clingo'",
		Args:    cobra.NoArgs,
	}
	flags := addSolverFlags(cmd)
	wantsInstall := cmd.Flags().Bool("install", false, "if clingo is missing, offer to install it with a package manager")
	agreed := cmd.Flags().Bool("yes", false, "with --install, do not ask first")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options := flags.options()
		if options.TimeLimit == 0 {
			options.TimeLimit = doctorTimeLimit
		}
		if *wantsInstall {
			if err := installClingo(cmd, options.Solver, *agreed); err != nil {
				return err
			}
		}
		report := func(state, subject string, detail any) {
			fmt.Fprintf(cmd.OutOrStdout(), "%-8s %-9s %v\n", state, subject, detail)
		}
		config := options.Solver.Config()
		report("ok", "nfa-lsp", fmt.Sprintf("%s on %s/%s; jobs %d, memory limit %s", version, runtime.GOOS, runtime.GOARCH, config.Jobs, humanize.IBytes(config.MemoryLimit)))
		if path, err := exec.LookPath("dot"); err == nil {
			report("ok", "Graphviz", path)
		} else {
			report("missing", "Graphviz", "optional: only the formats svg and png need it")
		}
		found, err := tryClingo(cmd.Context(), options)
		if err != nil {
			report("FAILED", "clingo", err)
			return errNegative
		}
		report("ok", "clingo", found)
		return nil
	}
	return cmd
}

// tryClingo has clingo refute one size and solve the next.
func tryClingo(ctx context.Context, options search.Options) (found string, err error) {
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	clingoVersion, err := options.Solver.Version(ctx)
	if err != nil {
		return "", err
	}
	words := nfa.NewSample([]nfa.Example{{Word: nfa.NewWord("a"), Positive: true}, {Word: nfa.NewWord()}})
	result := search.Learn(ctx, search.Task{Sample: words, Encoding: encoding.BuiltIn("plain"), Unaided: true}, options)
	if result.Err != nil {
		return "", result.Err
	}
	if result.Status != search.Minimal || result.Automaton.States != 2 {
		return "", errors.New("a test sample needs 2 states, but the result was: " + result.Summary())
	}
	command, err := options.Solver.Find()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s at %s learned a trial sample", clingoVersion, command[0]), nil
}
