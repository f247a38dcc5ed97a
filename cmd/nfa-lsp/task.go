package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// taskFlags override a sample's directives.
type taskFlags struct {
	*wordFlags
	encoding  string
	sizes     sample.Sizes
	constants map[string]string
}

func addTaskFlags(cmd *cobra.Command) *taskFlags {
	f, flags := &taskFlags{wordFlags: addWordFlags(cmd), constants: addConstFlag(cmd)}, cmd.Flags()
	flags.StringVar(&f.encoding, "encoding", "", fmt.Sprintf("a `FILE` of your own, or one of %v", encoding.BuiltInNames()))
	_ = cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions(encoding.BuiltInNames(), cobra.ShellCompDirectiveDefault))
	flags.Func("states", "the `SIZES` to try, as K or A..B", func(text string) (err error) {
		f.sizes, err = sample.ParseSizes(text)
		return err
	})
	flags.Func("errors", "let the automaton get up to `N` words wrong", func(text string) error {
		n, err := strconv.Atoi(text)
		if f.options.Errors = &n; err != nil || n < 0 {
			return errors.New("write a whole number from 0")
		}
		return nil
	})
	return f
}

func addConstFlag(cmd *cobra.Command) map[string]string {
	constants := map[string]string{}
	cmd.Flags().Func("const", "set a constant of the encoding, as `NAME=VALUE`; may be repeated", func(text string) error {
		return encoding.AddConstant(constants, text)
	})
	return constants
}

// task reads a sample file and its encoding, and fails if the sample has errors.
func (f *taskFlags) task(cmd *cobra.Command, path string) (search.Task, *sample.Document, error) {
	document, err := f.document(cmd, path)
	if err != nil {
		return search.Task{}, nil, err
	}
	var override *encoding.Encoding
	if f.encoding != "" {
		if override, err = encoding.Load(f.encoding, "", source.Read); err != nil {
			return search.Task{}, nil, err
		}
	}
	task, problems := search.NewTask(document, override, source.Read)
	if task.Constants = f.constants; f.sizes.Max > 0 {
		task.Sizes = f.sizes
	}
	return task, document, warn(cmd, problems)
}
