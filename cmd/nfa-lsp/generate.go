package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

type generateFlags struct {
	options generate.Options
	symbols sample.Mode
	suite   string
	exact   bool
	solver  *solverFlags
}

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate [AUTOMATON]",
		Short: "Make a sample from a regular expression or an automaton",
		Long: `Make a sample from a random regular expression, from your own, or from an automaton as JSON, DOT or JFLAP.
Only --exact needs clingo.`,
		Example: `  nfa-lsp generate --seed 7 --alphabet abcd > random.samples
  nfa-lsp generate --regex '(a|b)*abb' --exact | nfa-lsp learn -
  nfa-lsp generate model.dot --words 200 --near-miss
  nfa-lsp generate --suite samples/`,
		Args: cobra.MaximumNArgs(1),
	}
	f := &generateFlags{solver: addSolverFlags(cmd)}
	o, flags := &f.options, cmd.Flags()
	flags.Uint64Var(&o.Seed, "seed", 1, "the same `N` gives the same sample")
	flags.StringVar(&o.Regex, "regex", "", "an `EXPRESSION` in Go's syntax, which must match a whole word (default a random one)")
	flags.IntVar(&o.Size, "size", generate.DefaultSize, "give the random expression `N` symbols and operators")
	flags.StringVar(&o.Alphabet, "alphabet", "", "the `SYMBOLS` of the words (default those that --regex names, or "+generate.DefaultAlphabet+")")
	flags.IntVar(&o.Words, "words", 0, "make `N` words (default: until they use every transition of the DFA)")
	flags.BoolVar(&o.NearMiss, "near-miss", false, "make each negative word by one edit of a positive one, which is harder")
	flags.BoolVar(&f.exact, "exact", false, "add counterexamples until the language is the only smallest fit")
	flags.StringVar(&f.suite, "suite", "", "write 40 samples with the paper's alphabets and sizes into a `FOLDER`")
	addSymbolsFlag(cmd, &f.symbols)
	cmd.MarkFlagsMutuallyExclusive("regex", "size", "suite")
	cmd.MarkFlagsMutuallyExclusive("alphabet", "suite")
	cmd.MarkFlagsMutuallyExclusive("exact", "suite")
	cmd.PreRunE = f.check
	cmd.RunE = f.run
	return cmd
}

func (f *generateFlags) check(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"regex", "size", "suite", "alphabet"} {
		if len(args) > 0 && cmd.Flags().Changed(name) {
			return fmt.Errorf("give either an automaton or --%s", name)
		}
	}
	switch {
	case cmd.Flags().Changed("regex") && f.options.Regex == "":
		return errors.New("the expression is empty. Write () for the empty word")
	case f.symbols == sample.Words && f.options.Regex == "" && len(args) == 0:
		return errors.New("a random expression is over characters; --symbols words goes with --regex or an automaton")
	}
	return nil
}

func (f *generateFlags) run(cmd *cobra.Command, args []string) error {
	if f.suite != "" {
		return writeSuite(cmd.Context(), f.suite, f.options)
	}
	made := generated{seed: f.options.Seed, symbols: f.symbols}
	f.options.WordSymbols = f.symbols == sample.Words
	if len(args) > 0 {
		m, err := readModel(cmd, args[0], f.symbols)
		if err != nil {
			return err
		}
		f.options.Automaton, made.path, made.symbols = m.Automaton.Expanded(), args[0], cmp.Or(f.symbols, m.Symbols)
	}
	if f.symbols == "" && strings.Contains(f.options.Regex, " ") {
		cmd.PrintErrln("nfa-lsp: each character of the expression is a symbol, blanks too. Pass `--symbols words` if blanks separate its symbols")
	}
	var err error
	made.Benchmark, err = generate.New(cmd.Context(), f.options)
	if err != nil {
		return err
	}
	if f.exact {
		return f.printExact(cmd, made)
	}
	return made.print(cmd)
}

// generated is a sample with what its first lines say.
type generated struct {
	generate.Benchmark
	path      string // of the automaton, if there is one
	seed      uint64
	symbols   sample.Mode
	exactness string
}

// text returns a .samples file, whose first lines say where the words come from.
func (g generated) text() (string, error) {
	completeness := "The words use every transition of that DFA."
	if !g.Complete {
		completeness = "The words leave some transition of that DFA unused, or end in too few of its states."
	}
	header := fmt.Sprintf("# Generated from %#q with seed %d.\n# Its minimal DFA has %s. %s\n",
		cmp.Or(g.Regex, g.path), g.seed, search.States(g.DFA.States), completeness)
	if g.exactness != "" {
		header += "# The sample is " + g.exactness + ".\n"
	}
	text := header + sample.WriteSamples(sample.Entries(g.Sample), cmp.Or(g.symbols, sample.Chars))
	if len(text) > source.MaxSize {
		return "", errors.New("the sample is too large to be read back. Ask for fewer words")
	}
	return text, nil
}

func (g generated) print(cmd *cobra.Command) error {
	text, err := g.text()
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func writeSuite(ctx context.Context, folder string, o generate.Options) error {
	path := func(name string) string { return filepath.Join(folder, name+".samples") }
	for name := range generate.Suite(o) {
		if _, err := os.Lstat(path(name)); err == nil {
			return fmt.Errorf("%s exists already. Choose another folder", path(name))
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, each := range generate.Suite(o) {
		b, err := generate.New(ctx, each)
		if err != nil {
			return err
		}
		text, err := generated{Benchmark: b, seed: each.Seed}.text()
		if err != nil {
			return err
		}
		if err := source.Write(path(name), text); err != nil {
			return err
		}
	}
	return nil
}
