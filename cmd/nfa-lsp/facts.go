package main

import (
	"io"

	"github.com/spf13/cobra"
)

var _ = register(newFactsCommand)

func newFactsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "facts FILE",
		Short:   "Print the facts that an encoding gets for a sample",
		Example: "  nfa-lsp facts words.samples --encoding mine.lp > facts.lp && clingo mine.lp facts.lp -c k=3",
		Args:    cobra.ExactArgs(1),
	}
	input := addTaskFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, _, err := input.task(cmd, args[0])
		if err != nil {
			return err
		}
		if err := warn(cmd, task.Encoding.Problems); err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), task.FactsFile("."))
		return err
	}
	return cmd
}
