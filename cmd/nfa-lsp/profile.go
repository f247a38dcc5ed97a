package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/encoding/search"
)

func newProfileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile FILE...",
		Short: "Count the ground instances of each rule of a program or an encoding",
		Long: `Count the ground instances of each rule. A * marks the rules that dominate.
Given .lp or .asp files, it grounds them as one program. Given a sample, it grounds the encoding
for all words, at the size at which learning ends. With --states K, it does not learn first.`,
		Example: `  nfa-lsp profile encoding.lp instance.lp --const horizon=20
  nfa-lsp profile words.samples --encoding mine.lp
  nfa-lsp profile words.samples --encoding paper --states 8
  nfa-lsp profile words.samples --encoding plain --atoms reach/2`,
		Args: cobra.MinimumNArgs(1),
	}
	input, solver, format := addTaskFlags(cmd), addSolverFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	var predicate program.Signature
	cmd.Flags().Func("atoms", "list instead the atoms of a `PREDICATE`, such as reach/2, in the answer set", func(text string) (err error) {
		name, arity, _ := strings.Cut(text, "/")
		predicate.Name = name
		predicate.Arity, err = strconv.Atoi(arity)
		if err != nil || name == "" {
			return errors.New("write NAME/ARITY, such as reach/2")
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 || program.IsProgram(args[0]) {
			return profileProgram(cmd, args, input.constants, solver.options(), predicate, *format)
		}
		task, _, err := input.task(cmd, args[0])
		if err != nil {
			return err
		}
		options, result := solver.options(), search.Result{Size: task.Sizes.Max}
		if err := printProblems(cmd, task.Encoding.Obstacles(solver.config.AllowScripts)); err != nil {
			return err
		}
		if predicate.Name != "" || task.Sizes.Max == 0 || task.Sizes.Min != task.Sizes.Max {
			result, err = learn(cmd, search.Learn, task, options)
			if err != nil {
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
			_, located := learn(cmd, search.Learn, task, options)
			return cmp.Or(located, err)
		} else if err != nil {
			return err
		}
		return printAnswer(cmd, *format, p, func() string { return profileText(p.Profile, " with "+search.States(p.States)) })
	}
	return cmd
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
