package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/model"
	"nfa-lsp/nfa/sample"
)

type equivFlags struct {
	symbols sample.Mode
	regex   *regexFlags
	format  *string
}

func newEquivCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "equiv REFERENCE AUTOMATON...",
		Short: "Check whether automata accept the same words",
		Long: `Exit with 0 if the automata accept the same words as the reference. Otherwise print a shortest word
for each direction in which they differ, and exit with 1. Several automata get a row each.
Each is what learn --format json writes, a DOT file, a JFLAP file or --regex.`,
		Example: `  nfa-lsp equiv old.json new.json
  nfa-lsp equiv model.json --regex '(a|b)*abb'
  nfa-lsp equiv solution.jff homework/*.jff`,
	}
	f := &equivFlags{
		regex:  addRegexFlags(cmd, "an `EXPRESSION` as one more automaton; may be repeated, and the first is the reference"),
		format: addChoiceFlag(cmd, "format", "text", "json"),
	}
	f.regex.allowAlphabet(cmd)
	addSymbolsFlag(cmd, &f.symbols)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args)+len(f.regex.expressions) < 2 {
			return fmt.Errorf("give at least two automata, as files or with --regex: %s", cmd.UseLine())
		}
		if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
			return errors.New("only one automaton can come from standard input")
		}
		return f.regex.check(math.MaxInt)
	}
	cmd.RunE = f.run
	return cmd
}

// An operand is one of the automata that are compared, or the reason why it could not be read.
type operand struct {
	name  string
	model model.Model
	err   error
}

func (f *equivFlags) run(cmd *cobra.Command, paths []string) error {
	files := f.readFiles(cmd, paths)
	expressions, err := f.readExpressions(cmd, files)
	if err != nil {
		return err
	}
	operands := slices.Concat(expressions, files)
	reference, others := operands[0], operands[1:]
	if reference.err != nil {
		return reference.err
	}
	report := equivReport{Reference: reference.name}
	for _, other := range others {
		row, err := compareLanguages(cmd.Context(), reference, other)
		if ended := context.Cause(cmd.Context()); ended != nil {
			return ended
		}
		if err != nil && len(others) == 1 {
			return err
		}
		if err != nil {
			row.Result, row.Message = resultError, err.Error()
			cmd.PrintErrln("nfa-lsp:", err)
		}
		report.Automata = append(report.Automata, row)
	}
	if err := printAnswer(cmd, *f.format, report, report.text); err != nil {
		return err
	}
	return report.status()
}

// readFiles reads the automata. Without --symbols, a JFLAP label is one symbol if the reference's symbols are words.
func (f *equivFlags) readFiles(cmd *cobra.Command, paths []string) []operand {
	symbols := f.symbols
	if len(f.regex.expressions) > 0 {
		if e, err := parseExpression(f.regex.expressions[0], f.symbols, nil); err == nil && sample.ModeFor(e.Symbols()) == sample.Words {
			symbols = cmp.Or(symbols, sample.Words)
		}
	}
	files := make([]operand, len(paths))
	for i, path := range paths {
		files[i].name = path
		files[i].model, files[i].err = readModel(cmd, path, symbols)
		if files[i].err == nil {
			files[i].model.Automaton = files[i].model.Automaton.Expanded()
		}
		isReference := i == 0 && len(f.regex.expressions) == 0
		if isReference && files[i].err == nil && sample.ModeFor(files[i].model.Automaton.Alphabet) == sample.Words {
			symbols = cmp.Or(symbols, sample.Words)
		}
	}
	return files
}

// readExpressions compiles all expressions over one alphabet. With a single
// file, that includes the file's symbols. With several it does not, so that the result for one file does not depend on another.
func (f *equivFlags) readExpressions(cmd *cobra.Command, files []operand) ([]operand, error) {
	var alphabet []string
	hasOwnAlphabet := len(files) == 1 && files[0].err == nil
	if hasOwnAlphabet {
		alphabet = slices.Clone(files[0].model.Automaton.Alphabet)
	}
	var expressions []expression
	for _, text := range f.regex.expressions {
		e, err := parseExpression(text, f.symbols, alphabet)
		if err != nil {
			return nil, err
		}
		given, err := f.regex.givenAlphabet(e)
		if err != nil {
			return nil, err
		}
		expressions = append(expressions, e)
		alphabet = slices.Concat(alphabet, given, e.Symbols())
	}
	operands := make([]operand, len(expressions))
	for i, e := range expressions {
		m, err := e.compile(cmd.Context(), alphabet)
		if err != nil {
			return nil, err
		}
		operands[i] = operand{name: e.String(), model: m}
		if !e.IsOpen() || f.regex.alphabet != "" {
			continue
		}
		if len(files) != 1 {
			return nil, fmt.Errorf("say with --alphabet which symbols . and [^x] range over in %#q", e)
		}
		if hasOwnAlphabet {
			noteOpenAlphabet(cmd, m.Automaton.Alphabet)
		}
	}
	return operands, nil
}

// The results of one comparison.
const (
	resultSame      = "same"
	resultDifferent = "different"
	resultError     = "error"
)

// An equivRow compares one automaton with the reference.
type equivRow struct {
	Name   string `json:"name"`
	Result string `json:"result"`
	// Extra is a shortest word that only the automaton accepts, and Missing one that only the reference does.
	Extra   *nfa.Word `json:"extra,omitempty"`
	Missing *nfa.Word `json:"missing,omitempty"`
	Message string    `json:"message,omitempty"`

	symbols sample.Mode
}

func compareLanguages(ctx context.Context, reference, other operand) (equivRow, error) {
	row := equivRow{Name: other.name, Result: resultSame, symbols: reference.model.Symbols}
	if other.err != nil {
		return row, other.err
	}
	if other.model.Symbols == sample.Words {
		row.symbols = sample.Words
	}
	var extraErr, missingErr error
	row.Extra, extraErr = shortestOnlyIn(ctx, other, reference)
	row.Missing, missingErr = shortestOnlyIn(ctx, reference, other)
	err := cmp.Or(extraErr, missingErr)
	if row.Extra == nil && row.Missing == nil {
		return row, err
	}
	// One word shows that they differ, even if the other direction was given up.
	row.Result = resultDifferent
	if err != nil {
		row.Message = err.Error()
	}
	return row, nil
}

// shortestOnlyIn returns nil if b accepts every word that a does.
func shortestOnlyIn(ctx context.Context, a, b operand) (*nfa.Word, error) {
	word, found, err := nfa.ShortestOnlyIn(nfa.NewBudget(ctx, nfa.DefaultSteps), a.model.Automaton, b.model.Automaton)
	if errors.Is(err, nfa.ErrBudget) {
		return nil, fmt.Errorf("the automata are too large to decide whether %s accepts every word that %s does", b.name, a.name)
	}
	if !found {
		return nil, err
	}
	return &word, nil
}

type equivReport struct {
	Reference string     `json:"reference"`
	Automata  []equivRow `json:"automata"`
}

func (r equivReport) count(result string) int {
	count := 0
	for _, row := range r.Automata {
		if row.Result == result {
			count++
		}
	}
	return count
}

func (r equivReport) status() error {
	switch {
	case r.count(resultError) > 0:
		return errInput
	case r.count(resultDifferent) > 0:
		return errNegative
	}
	return nil
}

func (r equivReport) text() string {
	if len(r.Automata) == 1 {
		return r.Automata[0].sentences(r.Reference)
	}
	var table, text strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "automaton\tresult\twrongly accepts\twrongly rejects\t")
	for _, row := range r.Automata {
		remark := ""
		if row.Result == resultDifferent {
			remark = row.Message
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\n", row.Name, row.Result, row.spell(row.Extra), row.spell(row.Missing), remark)
	}
	_ = columns.Flush() // A strings.Builder does not fail.
	for line := range strings.Lines(table.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	fmt.Fprintf(&text, "\nThe same words as %s: %d of %d.\n", r.Reference, r.count(resultSame), len(r.Automata))
	return text.String()
}

func (row equivRow) spell(word *nfa.Word) string {
	if word == nil {
		return ""
	}
	return row.symbols.Spell(*word)
}

func (row equivRow) sentences(reference string) string {
	if row.Result == resultSame {
		return fmt.Sprintf("%s and %s accept the same words\n", reference, row.Name)
	}
	var text strings.Builder
	if row.Missing != nil {
		fmt.Fprintf(&text, "only %s accepts: %s\n", reference, row.spell(row.Missing))
	}
	if row.Extra != nil {
		fmt.Fprintf(&text, "only %s accepts: %s\n", row.Name, row.spell(row.Extra))
	}
	if row.Message != "" {
		fmt.Fprintln(&text, row.Message)
	}
	return text.String()
}
