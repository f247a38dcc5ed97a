package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/variant"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func newVariantCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "variant NEW.lp",
		Short: "Start an encoding of your own as a copy of another",
		Example: `  nfa-lsp variant mine.lp
  nfa-lsp variant mine.lp --from paper --sample words.samples`,
		Args: cobra.ExactArgs(1),
	}
	from := cmd.Flags().String("from", "", "the `ENCODING` to copy, built in or a file (default the sample's, or without one "+variant.Template+")")
	_ = cmd.RegisterFlagCompletionFunc("from", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return variant.Sources(), cobra.ShellCompDirectiveDefault
	})
	samplePath := cmd.Flags().String("sample", "", "a .samples `FILE` whose @encoding is set to the copy")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *samplePath != "" {
			return startVariantFor(cmd, args[0], *from, *samplePath)
		}
		name := cmp.Or(*from, variant.Template)
		if err := copyEncoding(args[0], name, ""); err != nil {
			return err
		}
		cmd.PrintErrf("%s is a copy of %s\n", args[0], name)
		return nil
	}
	return cmd
}

// copyEncoding copies the encoding that a name stands for in a folder.
func copyEncoding(path, from, folder string) error {
	e, err := encoding.Load(from, folder, source.Read)
	if err != nil {
		return err
	}
	return variant.Create(path, e)
}

// startVariantFor makes the copy and points a sample at it, or does neither.
func startVariantFor(cmd *cobra.Command, path, from, samplePath string) error {
	file, err := source.Read(samplePath)
	if err != nil {
		return err
	}
	document := sample.Parse(file, sample.Options{})
	edit, err := variant.SetEncoding(document, path)
	if err != nil {
		return err
	}
	folder := ""
	if from == "" {
		from, folder = variant.SourceFor(document), filepath.Dir(samplePath)
	}
	if err := copyEncoding(path, from, folder); err != nil {
		return err
	}
	if err := rewrite(file, source.Apply(file.Text, []source.Edit{edit})); err != nil {
		os.Remove(path)
		return fmt.Errorf("the sample was not changed, and no copy was made: %w", err)
	}
	cmd.PrintErrf("%s is a copy of %s, and %s uses it\n", path, from, samplePath)
	return nil
}
