package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/encoding/search"
)

var _ = register(newProfileCommand)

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
	input, solver, asJSON := addTaskFlags(cmd), addSolverFlags(cmd), addJSONFlag(cmd)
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
		var value any
		var text string
		if predicate.Name != "" {
			value, text, err = listAtoms(ctx, options.Solver, task, result, predicate)
		} else {
			value, text, err = listRules(ctx, options.Solver, task, result)
		}
		switch {
		case err != nil:
		case *asJSON:
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(value)
		default:
			_, err = io.WriteString(cmd.OutOrStdout(), text)
		}
		return err
	}
	return cmd
}

func listRules(ctx context.Context, solver *clingo.Solver, task search.Task, result search.Result) (*profile.Profile, string, error) {
	p, err := profile.Count(ctx, solver, task.Encoding, task.Instance(profile.Size(result)))
	if err != nil {
		return nil, "", err
	}
	var text strings.Builder
	total := humanize.Comma(int64(p.Total))
	fmt.Fprintf(&text, "%s ground rules with %s\n", total, search.States(p.States))
	for _, rule := range p.Rules {
		fmt.Fprintf(&text, "%*s %3.0f %% %s %s:%d: %s\n", len(total), humanize.Comma(int64(rule.Instances)), 100*rule.Share,
			map[bool]string{true: "*", false: " "}[rule.Dominant], rule.File.Path, rule.Line(), strings.Join(strings.Fields(rule.Text()), " "))
	}
	return p, text.String(), nil
}

func listAtoms(ctx context.Context, solver *clingo.Solver, task search.Task, result search.Result, predicate program.Signature) ([]string, string, error) {
	if result.Automaton == nil {
		return nil, "", errors.New("there is no answer set")
	}
	set, err := profile.Answer(ctx, solver, task.Encoding, task.Instance(result.Automaton.States), result.Automaton)
	if err != nil {
		return nil, "", err
	}
	if p := task.Encoding.Program; !p.Uses(predicate) && !p.Derives(predicate) {
		return nil, "", fmt.Errorf("the encoding has no predicate %s", predicate)
	}
	atoms := set.Atoms(predicate, task.Symbols)
	return atoms, strings.Join(append(atoms, ""), "\n"), nil
}
