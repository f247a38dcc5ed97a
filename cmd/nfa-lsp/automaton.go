package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/model"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxListedSymbols is how many symbols a line of text lists.
const maxListedSymbols = 10

// readModel reads the automaton in a file that the user named.
func readModel(cmd *cobra.Command, path string, symbols sample.Mode) (model.Model, error) {
	file, err := readFile(cmd, path)
	if err != nil {
		return model.Model{}, err
	}
	return parseModel(cmd, file, symbols)
}

// parseModel reads an automaton and prints its warnings. The mode may be empty.
func parseModel(cmd *cobra.Command, file *source.File, symbols sample.Mode) (model.Model, error) {
	m, err := model.Read(cmd.Context(), file, model.Options{Symbols: symbols})
	for _, warning := range m.Warnings {
		cmd.PrintErrln("nfa-lsp:", warning)
	}
	return m, err
}

// addSymbolsFlag is for a command that reads automata, but no words.
func addSymbolsFlag(cmd *cobra.Command, mode *sample.Mode) {
	cmd.Flags().Func("symbols", "`MODE` chars or words: whether ab, in --regex or on a JFLAP edge, is two symbols or one", func(text string) (err error) {
		*mode, err = sample.ParseMode(text)
		return err
	})
}

// regexFlags let regular expressions stand in for files of automata.
type regexFlags struct {
	expressions []string
	alphabet    string
}

func addRegexFlags(cmd *cobra.Command, usage string) *regexFlags {
	f := &regexFlags{}
	cmd.Flags().Func("regex", usage, func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errors.New("the expression is empty. Write () for the empty word")
		}
		f.expressions = append(f.expressions, text)
		return nil
	})
	return f
}

func (f *regexFlags) allowAlphabet(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.alphabet, "alphabet", "", "more `SYMBOLS` for . and [^x] in --regex to range over")
}

// check returns an error if the flags make no sense for a command that takes so many expressions.
func (f *regexFlags) check(most int) error {
	switch {
	case len(f.expressions) > most:
		return errors.New("give --regex only once")
	case len(f.expressions) == 0 && f.alphabet != "":
		return errors.New("--alphabet goes with --regex")
	}
	return nil
}

// An expression is a pattern from the command line, with the way in which it was read.
type expression struct {
	*regex.Pattern
	symbols sample.Mode
}

// parseExpression reads a pattern that will be used with the given symbols. Without a mode,
// its symbols are words if the given ones are, or if it has a blank and no given symbol is a blank.
func parseExpression(text string, symbols sample.Mode, others []string) (expression, error) {
	hasSeparator := strings.Contains(strings.TrimSpace(text), " ") && !slices.Contains(others, " ")
	if symbols == "" && hasSeparator {
		symbols = sample.Words
	}
	symbols = cmp.Or(symbols, sample.ModeFor(others))
	pattern, err := regex.Parse(text, symbols == sample.Words)
	if err != nil {
		return expression{}, fmt.Errorf("--regex: %w", err)
	}
	return expression{pattern, symbols}, nil
}

// compile returns the expression's automaton over its own symbols and those of an alphabet.
func (e expression) compile(ctx context.Context, alphabet []string) (model.Model, error) {
	a, err := e.Compile(nfa.NewBudget(ctx, nfa.DefaultSteps), alphabet)
	if errors.Is(err, nfa.ErrBudget) {
		err = fmt.Errorf("--regex: over %d symbols, %w", len(alphabet), regex.ErrTooLarge)
	}
	return model.Model{Automaton: a, Symbols: e.symbols}, err
}

// givenAlphabet returns the symbols of --alphabet, which is written as the expression is.
func (f *regexFlags) givenAlphabet(e expression) ([]string, error) {
	symbols, err := regex.ParseAlphabet(f.alphabet, e.symbols == sample.Words)
	if err != nil {
		return nil, fmt.Errorf("--alphabet: %w", err)
	}
	return symbols, nil
}

// noteOpenAlphabet says what an expression's wildcards were taken to mean.
func noteOpenAlphabet(cmd *cobra.Command, alphabet []string) {
	cmd.PrintErrf("nfa-lsp: . and [^x] range over %s (add other symbols with --alphabet)\n", listSymbols(alphabet, len(alphabet)))
}

// listSymbols spells the first few of so many symbols.
func listSymbols(symbols []string, count int) string {
	shown := symbols[:min(len(symbols), maxListedSymbols)]
	text := sample.Words.Spell(nfa.NewWord(shown...))
	if count > len(shown) {
		text += fmt.Sprintf(" and %d more", count-len(shown))
	}
	return text
}

// dfaFlags ask for the DFA of an automaton that is to be printed.
type dfaFlags struct{ determinize, complete bool }

func addDFAFlags(cmd *cobra.Command) *dfaFlags {
	f := &dfaFlags{}
	cmd.Flags().BoolVar(&f.determinize, "determinize", false, "print the smallest DFA for the automaton's language, without a dead state")
	cmd.Flags().BoolVar(&f.complete, "complete", false, "print the smallest complete DFA, which has a dead state if it needs one")
	return f
}

func (f *dfaFlags) wanted() bool { return f.determinize || f.complete }

// apply returns the DFA if one is wanted, and else the automaton itself.
func (f *dfaFlags) apply(ctx context.Context, a *nfa.Automaton) (*nfa.Automaton, error) {
	if !f.wanted() {
		return a, nil
	}
	return export.DFA(ctx, a, f.complete)
}

// checkPrintable returns an error if a format would put binary data on the screen.
func checkPrintable(cmd *cobra.Command, format string) error {
	if _, onScreen := terminal(cmd.OutOrStdout()); onScreen && format == "png" {
		return errors.New("a PNG picture is not text. Send it to a file with > NAME.png")
	}
	return nil
}

// printExport writes an automaton to standard output.
func printExport(ctx context.Context, cmd *cobra.Command, format export.Format, a *nfa.Automaton) error {
	data, err := format.Write(ctx, a)
	if err != nil {
		return err
	}
	_, err = cmd.OutOrStdout().Write(data)
	return err
}
