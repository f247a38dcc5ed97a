package main

import (
	"github.com/spf13/cobra"
)

func newFactsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "facts FILE",
		Short:   "Print the facts that an encoding gets for a sample",
		Example: "  nfa-lsp facts words.samples --encoding mine.lp > facts.lp && clingo mine.lp facts.lp -c k=3",
	}
	input := addTaskFlags(cmd)
	input.allowLists(cmd, 0)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, _, err := input.task(cmd, fileArgument(args))
		if err != nil {
			return err
		}
		if err := printProblems(cmd, task.Encoding.Problems); err != nil {
			return err
		}
		return task.WriteFacts(cmd.OutOrStdout(), ".")
	}
	return cmd
}
