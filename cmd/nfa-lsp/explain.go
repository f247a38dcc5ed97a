package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
)

// A reply is the answer to a question about a result.
type reply struct {
	value any
	text  string
	yes   bool // the exit status is 0
}

// question makes a command learn, and then ask about the result.
func question(cmd *cobra.Command, ask func(context.Context, explain.Subject, *sample.Document) (reply, error)) *cobra.Command {
	flags, format := addSubjectFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	flags.asksAboutSize = true
	flags.needsQueries = cmd.Name() == "ask"
	cmd.RunE = flags.afterLearning(func(cmd *cobra.Command, subject explain.Subject, document *sample.Document) error {
		progress := startProgress(cmd, subject.Result.Summary()+"; working on the question")
		answer, err := ask(cmd.Context(), subject, document)
		progress.clear()
		if err != nil {
			cmd.PrintErrln("nfa-lsp:", err)
			return errNegative
		}
		err = printAnswer(cmd, *format, answer.value, func() string { return subject.Result.Summary() + "\n" + answer.text })
		if err == nil && !answer.yes {
			return errNegative
		}
		return err
	})
	return cmd
}

func newWhyCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:   "why FILE",
		Short: "Name the words that rule out a smaller automaton",
		Long: `Name a minimal set of words that no automaton with one state fewer fits.
If --states or @states allows too few states, name the words that do not fit into those.`,
		Example: "  nfa-lsp why words.samples\n  nfa-lsp why words.samples --states 2",
	}, func(ctx context.Context, subject explain.Subject, document *sample.Document) (reply, error) {
		reason, err := subject.Why(ctx, document)
		return reply{reason, reasonText(reason, document), reason.Minimal || reason.States == 0}, err
	})
}

func reasonText(reason explain.Reason, document *sample.Document) string {
	var text strings.Builder
	text.WriteString(reason.Message + "\n")
	for _, needed := range reason.Words {
		fmt.Fprintf(&text, "%s: %s\n", needed.At, sampleLine(document.Symbols, needed.Word, needed.Positive))
	}
	for _, c := range reason.Constraints {
		if c.Line > 0 {
			fmt.Fprintf(&text, "%s: ", c.At)
		}
		text.WriteString(c.Text + "\n")
	}
	return text.String()
}

func newEnoughCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:   "enough FILE",
		Short: "Say whether another automaton of the same size fits, with another language",
		Long: `Look for another fitting automaton of the same size with a different language, and print
the shortest word on which the two disagree. The exit status is 0 if there is none.`,
		Example: "  nfa-lsp enough words.samples",
	}, func(ctx context.Context, subject explain.Subject, document *sample.Document) (reply, error) {
		enough, err := subject.Enough(ctx)
		text := enough.Message + "\n"
		if enough.Word != nil {
			text += fmt.Sprintf("\nThis one:\n%s\nThe other:\n%s\nTo tell them apart, label this word:\n? %s\n",
				export.Table(subject.Result.Automaton), export.Table(enough.Other), document.Symbols.Spell(*enough.Word))
		}
		return reply{enough, text, enough.Answer == explain.Unique}, err
	})
}

func newAskCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:     "ask FILE",
		Short:   "Say whether all automata of the smallest size agree on the ? words",
		Long:    "Say whether the automaton accepts each ? word, and whether every fitting automaton of the same size agrees.\nThe exit status is 1 if that stays unknown for a word.",
		Example: "  nfa-lsp ask words.samples\n  nfa-lsp ask --positive good.txt --negative bad.txt --query new.txt",
	}, func(ctx context.Context, subject explain.Subject, document *sample.Document) (reply, error) {
		poll, err := subject.Ask(ctx, document.Queries())
		var text strings.Builder
		known := true
		for _, verdict := range poll.Verdicts {
			fmt.Fprintf(&text, "? %s  %s\n", document.Symbols.Spell(verdict.Word), poll.Describe(verdict))
			known = known && verdict.Agreement != explain.AgreementUnknown
		}
		return reply{poll, poll.Message + "\n" + text.String(), known}, err
	})
}
