package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make a sample from a regular expression, random or your own",
		Example: `  nfa-lsp generate --seed 7 --alphabet abcd > random.samples
  nfa-lsp generate --regex '(a|b)*abb' --words 200 --near-miss | nfa-lsp learn -
  nfa-lsp generate --suite samples/`,
		Args: cobra.NoArgs,
	}
	var o generate.Options
	flags := cmd.Flags()
	flags.Uint64Var(&o.Seed, "seed", 1, "the same `N` gives the same sample")
	flags.StringVar(&o.Regex, "regex", "", "an `EXPRESSION` in Go's syntax, which must match a whole word (default a random one)")
	flags.IntVar(&o.Size, "size", generate.DefaultSize, "give the random expression `N` symbols and operators")
	flags.StringVar(&o.Alphabet, "alphabet", "", "the `CHARACTERS` of the words (default those that --regex names, or "+generate.DefaultAlphabet+")")
	flags.IntVar(&o.Words, "words", 0, "make `N` words (default until the sample is structurally complete)")
	flags.BoolVar(&o.NearMiss, "near-miss", false, "make each negative word by one edit of a positive one, which is harder")
	suite := flags.String("suite", "", "write 40 samples with the paper's alphabets and sizes into a `FOLDER`")
	cmd.MarkFlagsMutuallyExclusive("regex", "size", "suite")
	cmd.MarkFlagsMutuallyExclusive("alphabet", "suite")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		signal.Reset() // There is no result so far to ask for, so a signal ends the process.
		if *suite != "" {
			return writeSuite(*suite, o)
		}
		if flags.Changed("regex") && o.Regex == "" {
			return errors.New("the expression is empty")
		}
		text, err := generateText(o)
		if err == nil {
			_, err = io.WriteString(cmd.OutOrStdout(), text)
		}
		return err
	}
	return cmd
}

// generateText returns a .samples file, whose first lines say where the words come from.
func generateText(o generate.Options) (string, error) {
	b, err := generate.New(o)
	if err != nil {
		return "", err
	}
	completeness := "structurally complete"
	if !b.Complete {
		completeness = "not " + completeness
	}
	header := fmt.Sprintf("# Generated from %#q with seed %d.\n# Its minimal DFA has %s, and the words are %s for it.\n",
		b.Regex, o.Seed, search.States(b.DFA.States), completeness)
	text := header + sample.WriteSamples(sample.Entries(b.Sample), sample.Chars)
	if len(text) > source.MaxSize {
		return "", errors.New("the sample is too large to be read back; ask for fewer words")
	}
	return text, nil
}

func writeSuite(folder string, o generate.Options) error {
	path := func(name string) string { return filepath.Join(folder, name+".samples") }
	for name := range generate.Suite(o) {
		if _, err := os.Lstat(path(name)); err == nil {
			return fmt.Errorf("%s exists already; choose another folder", path(name))
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, each := range generate.Suite(o) {
		text, err := generateText(each)
		if err == nil {
			err = source.Write(path(name), text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
