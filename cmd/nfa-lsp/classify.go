package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxAllowedSymbols is how many symbols the JSON lists for each rejected word.
const maxAllowedSymbols = 100

type classifyFlags struct {
	input  *wordFlags
	regex  *regexFlags
	format *string
	strict bool
}

func newClassifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "classify AUTOMATON FILE",
		Short: "Apply an automaton to new words",
		Long: `Print each word with + if the automaton accepts it, and else with - and the place where it fails.
AUTOMATON is what learn --format json writes, a DOT file or a JFLAP file. FILE is any file that
learn reads, or one word a line. If words have labels, also print accuracy, precision and recall.`,
		Example: `  nfa-lsp learn train.samples --format json > automaton.json
  nfa-lsp classify automaton.json test.csv --strict
  printf 'abab\nba\n' | nfa-lsp classify automaton.dot -
  nfa-lsp classify --regex 'open (read | write)* close' log.csv`,
	}
	f := &classifyFlags{
		input:  addWordFlags(cmd),
		regex:  addRegexFlags(cmd, "in place of AUTOMATON, an `EXPRESSION` that matches whole words"),
		format: addChoiceFlag(cmd, "format", "text", "json"),
	}
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with 1 if a labelled word is wrong")
	f.input.allowLists(cmd, 1)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args)+len(f.regex.expressions)+f.input.listInputs() != 2 {
			return fmt.Errorf("give an automaton or --regex, and either one file of words or lists with --positive and --negative: %s", cmd.UseLine())
		}
		return f.regex.check(1)
	}
	cmd.RunE = f.run
	return cmd
}

func (f *classifyFlags) run(cmd *cobra.Command, args []string) error {
	read := f.readWithModel
	if len(f.regex.expressions) > 0 {
		read = f.readWithExpression
	}
	a, document, err := read(cmd, args)
	if err != nil {
		return err
	}
	c, err := classify(cmd.Context(), a, document)
	if err != nil {
		return err
	}
	if f.strict && c.Accuracy.Whole == 0 {
		return errors.New("no word has a label, so --strict has nothing to check. Give a list of good words with --positive")
	}
	if err := printAnswer(cmd, *f.format, c, func() string { return c.text(document.Symbols) }); err != nil {
		return err
	}
	if wrong := c.Accuracy.Whole - c.Accuracy.Part; f.strict && wrong > 0 {
		cmd.PrintErrf("nfa-lsp: the automaton gets %d of %d labelled words wrong\n", wrong, c.Accuracy.Whole)
		return errNegative
	}
	return nil
}

func (f *classifyFlags) readWithModel(cmd *cobra.Command, args []string) (*nfa.Automaton, *sample.Document, error) {
	wordsFromStdin := slices.Contains(args[1:], "-") || slices.ContainsFunc(f.input.lists, listFlag.isStdin)
	if args[0] == "-" && wordsFromStdin {
		return nil, nil, errors.New("only one of the automaton and the words can come from standard input")
	}
	m, err := readModel(cmd, args[0], f.input.options.Symbols)
	if err != nil {
		return nil, nil, err
	}
	parse, err := f.input.reader(cmd, fileArgument(args))
	if err != nil {
		return nil, nil, err
	}
	document, problems := sample.ParseFor(m.Automaton, m.Symbols, parse, f.input.options)
	return m.Automaton, document, printProblemsAndNotes(cmd, problems)
}

// readWithExpression lets the expression range over the symbols of the words.
func (f *classifyFlags) readWithExpression(cmd *cobra.Command, args []string) (*nfa.Automaton, *sample.Document, error) {
	parse, err := f.input.reader(cmd, fileArgument(args))
	if err != nil {
		return nil, nil, err
	}
	options := f.input.options
	options.Unlabelled = true
	document := parse(options)
	e, err := parseExpression(f.regex.expressions[0], options.Symbols, symbolsIn(document))
	if err != nil {
		return nil, nil, err
	}
	// Words such as "open" are single symbols if the expression has such symbols.
	guessedCharacters := options.Symbols == "" && document.Symbols != sample.Words
	guessIsWrong := sample.ModeFor(e.Symbols()) == sample.Words || source.HasErrors(document.Problems)
	if guessedCharacters && guessIsWrong {
		options.Symbols = e.symbols
		document = parse(options)
	}
	if err := printProblemsAndNotes(cmd, document.Problems); err != nil {
		return nil, nil, err
	}
	m, err := e.compile(cmd.Context(), symbolsIn(document))
	return m.Automaton, document, err
}

// symbolsIn returns the symbols of all words of a document, with or without labels.
func symbolsIn(document *sample.Document) []string {
	var symbols []string
	seen := map[string]bool{}
	for _, entry := range document.Entries {
		for symbol := range entry.Word.All() {
			if !seen[symbol] {
				seen[symbol] = true
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}

// A classifiedWord is a word with what an automaton says of it.
type classifiedWord struct {
	Word      nfa.Word   `json:"word"`
	Accepted  bool       `json:"accepted"`
	Positive  *bool      `json:"positive,omitempty"` // the label, if there is one
	Name      string     `json:"name,omitempty"`     // of the case or the sequence, if the file has one
	Rejection *rejection `json:"rejection,omitempty"`
}

// A rejection is the place from which a word can no longer be accepted.
type rejection struct {
	// Position counts symbols from 1. It is one past the last if the word ends too early.
	Position int    `json:"position"`
	Symbol   string `json:"symbol,omitempty"`
	// Allowed has the first of the symbols that could have stood there, and AllowedCount counts them all.
	Allowed      []string `json:"allowed"`
	AllowedCount int      `json:"allowedCount"`
	EndAllowed   bool     `json:"endAllowed"`
}

func newRejection(word nfa.Word, stop nfa.Stop) *rejection {
	r := &rejection{
		Position:     stop.Read + 1,
		Allowed:      slices.Clone(stop.Allowed[:min(len(stop.Allowed), maxAllowedSymbols)]),
		AllowedCount: len(stop.Allowed),
		EndAllowed:   stop.Final,
	}
	if stop.Read < word.Len() {
		r.Symbol = word.Symbols()[stop.Read]
	}
	return r
}

func (r *rejection) String() string {
	var allowed []string
	if r.AllowedCount > 0 {
		allowed = append(allowed, listSymbols(r.Allowed, r.AllowedCount))
	}
	if r.EndAllowed {
		allowed = append(allowed, "the end of the word")
	}
	switch {
	case len(allowed) == 0:
		return "the automaton accepts no word"
	case r.Symbol == "":
		return "ends too early; allowed next: " + allowed[0]
	}
	return fmt.Sprintf("dies at symbol %d, %s; allowed there: %s", r.Position, sample.Words.Spell(nfa.NewWord(r.Symbol)), strings.Join(allowed, ", or "))
}

type classification struct {
	Words     []classifiedWord `json:"words"`
	Accuracy  sample.Share     `json:"accuracy"`
	Precision sample.Share     `json:"precision"`
	Recall    sample.Share     `json:"recall"`
	sample.Score
}

func classify(ctx context.Context, a *nfa.Automaton, document *sample.Document) (classification, error) {
	// Without dead ends, a word is rejected at the first symbol that no accepted word has there.
	matcher := a.WithoutDeadEnds().Matcher()
	c := classification{Words: make([]classifiedWord, len(document.Entries))}
	for i, entry := range document.Entries {
		if err := context.Cause(ctx); err != nil {
			return c, err
		}
		word := classifiedWord{Word: entry.Word, Accepted: matcher.Accepts(entry.Word)}
		if entry.Label != sample.Query {
			word.Positive = new(entry.Label == sample.Positive)
		}
		if document.Names != nil {
			word.Name = document.Names[i]
		}
		if !word.Accepted {
			word.Rejection = newRejection(entry.Word, matcher.Stop(entry.Word))
		}
		c.Words[i] = word
		c.Add(entry.Label, word.Accepted)
	}
	c.Accuracy, c.Precision, c.Recall = c.Score.Accuracy(), c.Score.Precision(), c.Score.Recall()
	return c, nil
}

// text has the lines of a .samples file, with all else in comments.
func (c classification) text(mode sample.Mode) string {
	var text strings.Builder
	for _, w := range c.Words {
		text.WriteString(sampleLine(mode, w.Word, w.Accepted))
		if remarks := w.remarks(); len(remarks) > 0 {
			text.WriteString("  # " + strings.Join(remarks, "; "))
		}
		text.WriteByte('\n')
	}
	if c.Accuracy.Whole > 0 {
		fmt.Fprintf(&text, "# accuracy  %s\n# precision %s\n# recall    %s\n", c.Accuracy, c.Precision, c.Recall)
	}
	return text.String()
}

func (w classifiedWord) remarks() []string {
	var remarks []string
	wrong := w.Positive != nil && *w.Positive != w.Accepted
	if wrong {
		remarks = append(remarks, "wrong: labelled "+sample.LabelOf(*w.Positive).String())
	}
	if w.Name != "" && (wrong || !w.Accepted) {
		remarks = append(remarks, "case "+sample.Words.Spell(nfa.NewWord(w.Name)))
	}
	if w.Rejection != nil {
		remarks = append(remarks, w.Rejection.String())
	}
	return remarks
}
