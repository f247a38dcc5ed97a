package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/model"
	"nfa-lsp/nfa/sample"
)

// wordFormats are the formats that convert writes words in. All others are for automata.
var wordFormats = []string{string(sample.Samples), string(sample.Abbadingo)}

type convertFlags struct {
	input  *wordFlags
	regex  *regexFlags
	dfa    *dfaFlags
	format *string
}

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Write words or an automaton in another format",
		Long: `Write FILE to standard output in another format.
Words can come from any file that learn reads. Their formats are samples and abbadingo, and they keep their order.
An automaton can come from JSON, DOT, JFLAP or --regex. All other formats are for automata, and text is the default.`,
		Example: `  nfa-lsp convert words.csv > words.samples
  nfa-lsp convert --positive good.txt --negative bad.txt --format abbadingo > words.txt
  nfa-lsp convert model.json --format svg > model.svg
  nfa-lsp convert --regex '(a|b)*abb' --complete --format jflap > abb.jff`,
	}
	f := &convertFlags{
		input:  addWordFlags(cmd),
		regex:  addRegexFlags(cmd, "in place of FILE, an `EXPRESSION` that matches whole words"),
		dfa:    addDFAFlags(cmd),
		format: addChoiceFlag(cmd, "format", slices.Concat(wordFormats, []string{"text", "json"}, export.Names())...),
	}
	f.regex.allowAlphabet(cmd)
	f.input.allowLists(cmd, 0)
	checkWordArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch inputs := len(args) + f.input.listInputs() + len(f.regex.expressions); {
		case inputs == 1:
			return f.regex.check(1)
		case len(f.input.lists) > 0 && len(f.regex.expressions) == 0:
			return checkWordArgs(cmd, args)
		}
		return errors.New("give one file of words or of an automaton, or one --regex, or lists with --positive and --negative")
	}
	cmd.RunE = f.run
	return cmd
}

func (f *convertFlags) run(cmd *cobra.Command, args []string) error {
	if err := checkPrintable(cmd, *f.format); err != nil {
		return err
	}
	wantsWords := slices.Contains(wordFormats, *f.format)
	wantsAutomaton := !wantsWords || f.dfa.wanted()
	switch {
	case len(f.regex.expressions) > 0:
		return f.convertExpression(cmd)
	case len(f.input.lists) > 0 && wantsAutomaton:
		return errors.New("lists hold words, not an automaton. Get an automaton from them with nfa-lsp learn")
	case len(f.input.lists) > 0:
		parse, err := f.input.reader(cmd, "")
		if err != nil {
			return err
		}
		return f.printWords(cmd, parse(f.input.options))
	}
	file, err := readFile(cmd, args[0])
	if err != nil {
		return err
	}
	if !model.Recognize(file) {
		document := sample.Parse(file, f.input.options)
		hasWords := len(document.Entries) > 0
		if wantsAutomaton && hasWords {
			return fmt.Errorf("%s holds words, not an automaton. Get an automaton from them with nfa-lsp learn, which takes the same formats", file.Path)
		}
		if !wantsAutomaton {
			return f.printWords(cmd, document)
		}
	}
	m, err := parseModel(cmd, file, f.input.options.Symbols)
	if err != nil {
		return err
	}
	return f.printModel(cmd, m)
}

func (f *convertFlags) printWords(cmd *cobra.Command, document *sample.Document) error {
	text, problems, convertErr := document.Convert(sample.Format(*f.format))
	if err := printProblemsAndNotes(cmd, problems); err != nil {
		return err
	}
	if convertErr != nil {
		return convertErr
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func (f *convertFlags) convertExpression(cmd *cobra.Command) error {
	e, err := parseExpression(f.regex.expressions[0], f.input.options.Symbols, nil)
	if err != nil {
		return err
	}
	alphabet, err := f.regex.givenAlphabet(e)
	if err != nil {
		return err
	}
	m, err := e.compile(cmd.Context(), alphabet)
	if err != nil {
		return err
	}
	if all := m.Automaton.Alphabet; e.IsOpen() && len(alphabet) == 0 {
		if len(all) == 0 {
			return errors.New("the expression names no symbol. Give some with --alphabet")
		}
		noteOpenAlphabet(cmd, all)
	}
	return f.printModel(cmd, m)
}

func (f *convertFlags) printModel(cmd *cobra.Command, m model.Model) error {
	if slices.Contains(wordFormats, *f.format) && cmd.Flags().Changed("format") {
		return fmt.Errorf("the format %s is for words, and this is an automaton. Get words from it with nfa-lsp generate", *f.format)
	}
	var err error
	m.Automaton, err = f.dfa.apply(cmd.Context(), m.Automaton)
	if err != nil {
		return err
	}
	if format, isExport := export.Lookup(*f.format); isExport {
		return printExport(cmd.Context(), cmd, format, m.Automaton)
	}
	return printAnswer(cmd, *f.format, m.Stored(), func() string { return export.Table(m.Automaton) })
}
