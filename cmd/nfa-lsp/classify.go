package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

func newClassifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "classify AUTOMATON.json FILE",
		Short: "Apply a learned automaton to new words",
		Long: `Print each word with + if the automaton accepts it and - if not. FILE is any file that
learn reads, or one word a line. If words have labels, also print accuracy, precision and recall.`,
		Example: `  nfa-lsp learn train.samples --format json > automaton.json
  nfa-lsp classify automaton.json test.csv
  printf 'abab\nba\n' | nfa-lsp classify automaton.json -`,
	}
	input, format := addWordFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	input.allowLists(cmd, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 && args[0] == "-" && args[1] == "-" {
			return errors.New("only one of the automaton and the words can come from standard input")
		}
		file, err := readFile(cmd, args[0])
		if err != nil {
			return err
		}
		report, a, err := search.ReadReport(file.Text)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		if report.Status == search.Wrong {
			cmd.PrintErrf("nfa-lsp: %s: this automaton did not fit the sample that it was learned from\n", file.Path)
		}
		parse, err := input.reader(cmd, fileIn(args))
		if err != nil {
			return err
		}
		document, problems := sample.ParseFor(a, report.Symbols, parse, input.options)
		if err := warn(cmd, problems); err != nil {
			return err
		}
		c := classify(a, document)
		return printAnswer(cmd, *format, c, func() string { return c.text(document.Symbols) })
	}
	return cmd
}

// A wordVerdict is what an automaton says of a word.
type wordVerdict struct {
	Word     nfa.Word `json:"word"`
	Accepted bool     `json:"accepted"`
	Positive *bool    `json:"positive,omitempty"` // the label, if there is one
}

type classification struct {
	Words     []wordVerdict `json:"words"`
	Accuracy  sample.Share  `json:"accuracy"`
	Precision sample.Share  `json:"precision"`
	Recall    sample.Share  `json:"recall"`
	sample.Score
}

func classify(a *nfa.Automaton, document *sample.Document) classification {
	c, matcher := classification{Words: make([]wordVerdict, len(document.Entries))}, a.Matcher()
	for i, entry := range document.Entries {
		c.Words[i] = wordVerdict{Word: entry.Word, Accepted: matcher.Accepts(entry.Word)}
		if entry.Label != sample.Query {
			c.Words[i].Positive = new(entry.Label == sample.Positive)
		}
		c.Add(entry.Label, c.Words[i].Accepted)
	}
	c.Accuracy, c.Precision, c.Recall = c.Score.Accuracy(), c.Score.Precision(), c.Score.Recall()
	return c
}

// text has the lines of a .samples file, with all else in comments.
func (c classification) text(mode sample.Mode) string {
	var text strings.Builder
	for _, v := range c.Words {
		text.WriteString(sampleLine(mode, v.Word, v.Accepted))
		if v.Positive != nil && *v.Positive != v.Accepted {
			text.WriteString("  # wrong: labelled " + sample.LabelOf(*v.Positive).String())
		}
		text.WriteByte('\n')
	}
	if c.Accuracy.Whole > 0 {
		fmt.Fprintf(&text, "# accuracy  %s\n# precision %s\n# recall    %s\n", c.Accuracy, c.Precision, c.Recall)
	}
	return text.String()
}
