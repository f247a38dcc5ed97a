package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/encoding/search"
)

func newProfileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile FILE",
		Short: "Count the ground instances of each rule of an encoding on a sample",
		Long: `Counts the ground instances of each rule for all words, at the size at which learning ends.
With --states K it only grounds. A * marks the rules that dominate.`,
		Example: `  nfa-lsp profile words.samples --encoding mine.lp
  nfa-lsp profile words.samples --encoding paper --states 8
  nfa-lsp profile words.samples --encoding plain --atoms reach/2`,
		Args: cobra.ExactArgs(1),
	}
	input, solver, format := addTaskFlags(cmd), addSolverFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	var predicate program.Signature
	cmd.Flags().Func("atoms", "list instead the atoms of a `PREDICATE`, such as reach/2, in the answer set", func(text string) (err error) {
		name, arity, _ := strings.Cut(text, "/")
		predicate.Name = name
		if predicate.Arity, err = strconv.Atoi(arity); err != nil || name == "" {
			return errors.New("write NAME/ARITY, such as reach/2")
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, _, err := input.task(cmd, args[0])
		if err != nil {
			return err
		}
		options, result := solver.options(), search.Result{Size: task.Sizes.Max}
		if err := warn(cmd, task.Encoding.Obstacles(solver.config.AllowScripts)); err != nil {
			return err
		}
		if predicate.Name != "" || task.Sizes.Max == 0 || task.Sizes.Min != task.Sizes.Max {
			if result, err = learn(cmd, task, options); err != nil {
				return err
			}
		}
		ctx, cancel := clingo.WithTimeLimit(cmd.Context(), options.TimeLimit)
		defer cancel()
		if predicate.Name != "" {
			atoms, err := atomsOf(ctx, options.Solver, task, result, predicate)
			if err != nil {
				return err
			}
			return printAnswer(cmd, *format, atoms, func() string { return strings.Join(append(atoms, ""), "\n") })
		}
		p, err := profile.Count(ctx, options.Solver, task.Encoding, task.Instance(profile.Size(result)))
		if errors.Is(err, clingo.ErrProgram) {
			// A plain run has clingo's messages at their places in the user's text.
			_, located := learn(cmd, task, options)
			return cmp.Or(located, err)
		} else if err != nil {
			return err
		}
		return printAnswer(cmd, *format, p, func() string { return profileText(p) })
	}
	return cmd
}

func profileText(p *profile.Profile) string {
	var text strings.Builder
	total := humanize.Comma(int64(p.Total))
	fmt.Fprintf(&text, "%s ground rules with %s\n", total, search.States(p.States))
	for _, rule := range p.Rules {
		fmt.Fprintf(&text, "%*s %3.0f %% %s %s:%d: %s\n", len(total), humanize.Comma(int64(rule.Instances)), 100*rule.Share,
			map[bool]string{true: "*", false: " "}[rule.Dominant], rule.File.Path, rule.Line(), strings.Join(strings.Fields(rule.Text()), " "))
	}
	return text.String()
}

func atomsOf(ctx context.Context, solver *clingo.Solver, task search.Task, result search.Result, predicate program.Signature) ([]string, error) {
	if result.Automaton == nil {
		return nil, errors.New("there is no answer set")
	}
	set, err := profile.Answer(ctx, solver, task.Encoding, task.Instance(result.Automaton.States), result.Automaton)
	if err != nil {
		return nil, err
	}
	if p := task.Encoding.Program; !p.Uses(predicate) && !p.Derives(predicate) {
		return nil, fmt.Errorf("the encoding has no predicate %s", predicate)
	}
	return set.Atoms(predicate, task.Symbols), nil
}
