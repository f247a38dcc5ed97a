package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
)

type learnFlags struct {
	*subjectFlags
	format      *string
	all         int
	dfa         *dfaFlags
	validate    bool
	certificate *certificateFlag
	// untimed ends at an interrupt, but not at the time limit.
	untimed context.Context
}

func newLearnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn FILE",
		Short: "Find the smallest or the likeliest NFA that fits a sample",
		Long:  "Find the smallest or the likeliest NFA that fits the words of a .samples, Abbadingo, CSV or TSV file, or of word lists.",
		Example: `  nfa-lsp learn words.samples
  nfa-lsp learn words.csv --encoding paper --states 2..6 --format json
  nfa-lsp learn --positive good.txt --negative bad.txt --format svg > words.svg
  nfa-lsp learn traces.samples --goal likeliest --validate
  nfa-lsp learn --positive dates.txt --class '[0-9]' --format regex
  nfa-lsp learn words.samples --certificate proof
  nfa-lsp learn words.samples --all 5 --format regex`,
	}
	f := &learnFlags{subjectFlags: addSubjectFlags(cmd), format: addChoiceFlag(cmd, "format", append([]string{"text", "json"}, export.Names()...)...)}
	cmd.Flags().IntVar(&f.all, "all", 0, "list up to `N` automata of the smallest size, each with another language")
	cmd.Flags().BoolVar(&f.validate, "validate", false, "estimate the accuracy on unseen words by holding some out; this has a time limit of its own")
	f.dfa, f.certificate = addDFAFlags(cmd), addCertificateFlag(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		f.untimed, f.asksAboutSize = cmd.Context(), f.all > 0
		switch {
		case cmd.Flags().Changed("all") && f.all < 1:
			return errors.New("--all takes a whole number from 1")
		case f.all > 0 && f.validate:
			return errors.New("--validate works on one automaton, and --all lists several. Leave out one of the two")
		case f.all > 0 && !slices.Contains([]string{"text", "json", "dot", "regex"}, *f.format):
			return fmt.Errorf("a %s file holds one automaton. With --all, the format is text, json, dot or regex", *f.format)
		}
		return checkPrintable(cmd, *f.format)
	}
	cmd.RunE = f.certificate.withFolder(f.afterLearning(f.run))
	return cmd
}

func (f *learnFlags) run(cmd *cobra.Command, subject explain.Subject, document *sample.Document) error {
	automata := []*nfa.Automaton{subject.Result.Automaton}
	if f.all > 0 && subject.Result.Fits() {
		progress := startProgress(cmd, "looking for other languages")
		found, err := subject.Languages(cmd.Context(), f.all)
		progress.clear()
		if err != nil {
			return err
		}
		automata = found.Automata
		defer cmd.PrintErrln("nfa-lsp:", found.Message)
	}
	validation, validationErr := f.validation(cmd, subject, document)
	// An automaton found by the time limit or an interrupt is still to be printed. After an interrupt that must be quick.
	ctx := f.untimed
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(context.WithoutCancel(ctx), interruptGrace/2, context.Cause(ctx))
		defer cancel()
	}
	answers := make([]learned, len(automata))
	for i, a := range automata {
		var err error
		answers[i], err = f.answer(ctx, subject, document, a)
		if err != nil {
			return err
		}
	}
	answers[0].Validation = validation
	printErr := f.print(ctx, cmd, subject.Task, answers)
	if err := errors.Join(printErr, f.certificate.write(ctx, cmd, subject)); err != nil {
		return err
	}
	if *f.format == "text" {
		printCause(cmd, subject, document)
	}
	if !subject.Result.Fits() {
		return errNegative
	}
	return validationErr
}

// validation returns nil if none is wanted, or if there is no automaton to validate.
func (f *learnFlags) validation(cmd *cobra.Command, subject explain.Subject, document *sample.Document) (*explain.Validation, error) {
	if !f.validate || !subject.Result.Fits() {
		return nil, nil
	}
	progress := startProgress(cmd, "validating")
	defer progress.clear()
	validation, err := subject.Validate(f.untimed, document, func(fold, folds int) { progress.set(fmt.Sprintf("validating: fold %d of %d", fold, folds)) })
	if err != nil {
		return nil, fmt.Errorf("--validate: %w", err)
	}
	return &validation, nil
}

// learned is one automaton as learn prints it.
type learned struct {
	search.Report
	Determinized bool                `json:"determinized,omitempty"`
	Queries      []classifiedWord    `json:"queries,omitempty"`
	Validation   *explain.Validation `json:"validation,omitempty"`

	result search.Result
	shown  *nfa.Automaton
	// wrong are the misclassified words as they are written, and newWords a sentence on those beyond the sample.
	wrong    []nfa.Example
	newWords string
}

func (f *learnFlags) answer(ctx context.Context, subject explain.Subject, document *sample.Document, a *nfa.Automaton) (l learned, err error) {
	l.result, l.shown = subject.Result, a
	if a != subject.Result.Automaton {
		l.result.Automaton, l.result.Misclassified = a, a.Misclassified(subject.Task.Sample)
	}
	l.Report = l.result.Report()
	if a == nil {
		return l, nil
	}
	l.Determinized = f.dfa.wanted()
	if l.Determinized {
		l.shown, err = f.dfa.apply(ctx, a)
		if err != nil {
			return l, err
		}
		l.Report = l.result.Rebuilt(l.shown).Report()
	}
	if *f.format == "text" {
		l.wrong = document.Written(l.result.Misclassified)
		l.newWords, err = export.NewWords(ctx, a, subject.Task.Sample, document.Symbols.Abridge)
		if err != nil {
			return l, err
		}
	}
	matcher := a.Matcher()
	for _, word := range document.Queries() {
		l.Queries = append(l.Queries, classifiedWord{Word: word, Accepted: matcher.Accepts(word)})
	}
	return l, nil
}

func (f *learnFlags) print(ctx context.Context, cmd *cobra.Command, task search.Task, answers []learned) error {
	format, isExport := export.Lookup(*f.format)
	if !isExport {
		var value any = answers
		if f.all == 0 {
			value = answers[0]
		}
		return printAnswer(cmd, *f.format, value, func() string {
			texts := make([]string, len(answers))
			for i, answer := range answers {
				texts[i] = answer.text()
			}
			return strings.Join(texts, "\n")
		})
	}
	for _, answer := range answers {
		if answer.shown == nil {
			break
		}
		if err := printExport(ctx, cmd, format.WithUsage(task.Usage), answer.shown); err != nil {
			return err
		}
	}
	for _, remark := range answers[0].remarks() {
		cmd.PrintErrln("nfa-lsp:", remark)
	}
	return nil
}
