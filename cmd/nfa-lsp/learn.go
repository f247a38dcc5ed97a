package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
)

var _ = register(newLearnCommand)

func newLearnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn FILE",
		Short: "Find the smallest NFA that fits a sample",
		Example: `  nfa-lsp learn words.samples
  nfa-lsp learn words.samples --encoding paper --states 2..6 --format json
  nfa-lsp learn words.samples --format dot | dot -Tsvg > words.svg`,
		Args: cobra.ExactArgs(1),
	}
	input, solver := addTaskFlags(cmd), addSolverFlags(cmd)
	format := cmd.Flags().String("format", "text", "text, json or dot")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains([]string{"text", "json", "dot"}, *format) {
			return fmt.Errorf("there is no format %q; write text, json or dot", *format)
		}
		task, _, err := input.task(cmd, args[0])
		if err != nil {
			return err
		}
		result, err := learn(cmd, task, solver.options())
		if err != nil {
			return err
		}
		if err := printResult(cmd.OutOrStdout(), result, *format); err != nil || result.Fits() {
			return err
		}
		return errNegative
	}
	return cmd
}

// learn runs a task with a progress line, and prints its messages.
func learn(cmd *cobra.Command, task search.Task, options search.Options) (search.Result, error) {
	progress := startProgress(cmd, "learning")
	options.Update = func(result search.Result) { progress.set(result.Progress()) }
	result := search.Learn(cmd.Context(), task, options)
	progress.clear()
	problems := encoding.AddProblems(slices.Clone(task.Encoding.Problems), result.Problems...)
	if err := warn(cmd, problems); err != nil || errors.Is(result.Err, encoding.ErrFaulty) {
		return result, errInput
	}
	if result.Message != "" {
		cmd.PrintErrln("nfa-lsp:", result.Message)
	}
	return result, nil
}

func printResult(w io.Writer, result search.Result, format string) error {
	var text string
	switch {
	case format == "json":
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result.Report())
	case format == "text":
		text = resultText(result)
	case result.Automaton != nil:
		text = export.DOT(result.Automaton)
	}
	_, err := io.WriteString(w, text)
	return err
}

func resultText(result search.Result) string {
	text := fmt.Sprintf("%s (encoding %s)\n", result.Summary(), result.Encoding)
	if result.Cost != nil {
		text += fmt.Sprintf("cost %v, %s\n", result.Cost, map[bool]string{true: "optimal", false: "not proved optimal"}[result.Optimal])
	}
	if result.Automaton != nil {
		text += "\n" + export.Table(result.Automaton)
	}
	if len(result.Misclassified) > 0 {
		text += "\nIt gets these words wrong:\n"
	}
	for _, example := range result.Misclassified[:min(len(result.Misclassified), maxProblems)] {
		text += fmt.Sprintf("  %s %s\n", string(sample.LabelOf(example.Positive)), result.Symbols.Spell(example.Word))
	}
	if more := len(result.Misclassified) - maxProblems; more > 0 {
		text += fmt.Sprintf("  ... and %d more\n", more)
	}
	return text
}
