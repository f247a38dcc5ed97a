package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// taskFlags override a sample's directives, and add to its constraints.
type taskFlags struct {
	*wordFlags
	encoding  string
	sizes     sample.Sizes
	constants map[string]string
	// patterns are the values of --never and --always.
	patterns     map[constraint.Kind]*[]string
	prefixClosed bool
}

func addTaskFlags(cmd *cobra.Command) *taskFlags {
	f, flags := &taskFlags{wordFlags: addWordFlags(cmd), constants: addConstFlag(cmd)}, cmd.Flags()
	flags.StringVar(&f.encoding, "encoding", "", fmt.Sprintf("the `ENCODING`: a file of your own, or one of %s", strings.Join(encoding.BuiltInNames(), ", ")))
	_ = cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions(encoding.BuiltInNames(), cobra.ShellCompDirectiveDefault))
	flags.Func("states", "the `SIZES` to try, as K or A..B", func(text string) (err error) {
		f.sizes, err = sample.ParseSizes(text)
		return err
	})
	flags.Func("errors", "let the automaton get up to `N` words wrong", func(text string) error {
		n, err := strconv.Atoi(text)
		f.options.Errors = &n
		if err != nil || n < 0 {
			return errors.New("write a whole number from 0")
		}
		return nil
	})
	f.patterns = map[constraint.Kind]*[]string{
		constraint.Never:  flags.StringArray("never", nil, "accept no word that matches the `REGEX` as a whole; may be repeated"),
		constraint.Always: flags.StringArray("always", nil, "accept each word that matches the `REGEX` as a whole; may be repeated"),
	}
	flags.Func("class", "make all characters of a `CLASS` such as [0-9] one symbol; may be repeated", func(text string) (err error) {
		f.options.Classes, err = sample.AddClass(f.options.Classes, text)
		return err
	})
	flags.BoolVar(&f.prefixClosed, "prefix-closed", false, "accept each prefix of an accepted word")
	return f
}

// constraints returns those that the flags add to a sample's own.
func (f *taskFlags) constraints(mode sample.Mode) (constraints []constraint.Constraint, err error) {
	for _, kind := range []constraint.Kind{constraint.Never, constraint.Always} {
		for _, text := range *f.patterns[kind] {
			pattern, err := sample.ParsePattern(text, mode)
			if err != nil {
				return nil, fmt.Errorf("--%s: %w", kind, err)
			}
			constraints = append(constraints, constraint.Constraint{Kind: kind, Pattern: pattern})
		}
	}
	if f.prefixClosed {
		constraints = append(constraints, constraint.Constraint{Kind: constraint.PrefixClosed})
	}
	return constraints, nil
}

func addConstFlag(cmd *cobra.Command) map[string]string {
	constants := map[string]string{}
	cmd.Flags().FuncP("const", "c", "set a constant of the encoding, as `NAME=VALUE`; may be repeated", func(text string) error {
		name, value, err := invoke.ParseConstant(text)
		constants[name] = value
		return err
	})
	return constants
}

// task reads a sample file and its encoding, and fails if the sample has errors.
func (f *taskFlags) task(cmd *cobra.Command, path string) (search.Task, *sample.Document, error) {
	if err := encoding.CheckConstants(f.constants); err != nil {
		return search.Task{}, nil, err
	}
	document, err := f.document(cmd, path)
	if err != nil {
		return search.Task{}, nil, err
	}
	var override *encoding.Encoding
	if f.encoding != "" {
		override, err = encoding.Load(f.encoding, "", source.Read)
		if err != nil {
			return search.Task{}, nil, err
		}
	}
	task, problems := search.NewTask(document, override, source.Read)
	task.Constants = f.constants
	if f.sizes.Max > 0 {
		task.Sizes = f.sizes
	}
	further, err := f.constraints(document.Symbols)
	if err != nil || len(further) == 0 {
		return task, document, cmp.Or(err, printProblems(cmd, problems))
	}
	all := slices.Concat(document.Constraints, further)
	for _, problem := range document.ConstraintProblems(all) {
		if !slices.ContainsFunc(document.Problems, func(shown source.Problem) bool { return shown.Message == problem.Message }) {
			problems = append(problems, problem)
		}
	}
	return task, document, cmp.Or(printProblems(cmd, problems), task.Constrain(all))
}
