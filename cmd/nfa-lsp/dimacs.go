package main

import (
	"errors"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa/sample"
)

func newDIMACSCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dimacs FILE --states K",
		Short:   "Print the clauses of the sat encoding, for any SAT solver",
		Example: "  nfa-lsp dimacs words.samples --states 3 | cadical",
		Args:    cobra.ExactArgs(1),
	}
	input := addWordFlags(cmd)
	states := cmd.Flags().String("states", "", "the number `K` of states (default the sample's @states)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		document, err := input.document(cmd, args[0])
		if err != nil {
			return err
		}
		sizes := document.States
		if *states != "" {
			if sizes, err = sample.ParseSizes(*states); err != nil {
				return err
			}
		}
		switch {
		case sizes.Max == 0 || sizes.Min != sizes.Max:
			return errors.New("a formula is for one size; give it as --states K")
		case document.Errors > 0:
			return errors.New("the sat encoding cannot allow wrong words; remove @errors")
		case len(document.Constraints) > 0:
			return errors.New("the formula has only the words; remove @never, @always and @prefix-closed")
		}
		return encoding.WriteDIMACS(cmd.Context(), cmd.OutOrStdout(), document.Sample(), sizes.Max)
	}
	return cmd
}
