package main

import (
	"io"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa/sample"
)

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Write words as a .samples or Abbadingo file",
		Long:  "Write the words of a .samples, Abbadingo, CSV or TSV file, or of word lists, in their order to standard output.",
		Example: `  nfa-lsp convert words.csv > words.samples
  nfa-lsp convert --positive good.txt --negative bad.txt --format abbadingo > words.txt`,
	}
	input, format := addWordFlags(cmd), addChoiceFlag(cmd, "format", string(sample.Samples), string(sample.Abbadingo))
	input.allowLists(cmd, 0)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		parse, err := input.reader(cmd, fileIn(args))
		if err != nil {
			return err
		}
		document := parse(input.options)
		text, problems, err := document.Convert(sample.Format(*format))
		if err := warn(cmd, problems); err != nil {
			return err
		}
		if err == nil {
			_, err = io.WriteString(cmd.OutOrStdout(), text)
		}
		return err
	}
	return cmd
}
