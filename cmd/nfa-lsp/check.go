package main

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxChecked is how many problems check prints for one file.
const maxChecked = 1000

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find faults in programs and samples, without solving",
		Long: `Print what an editor shows while you type, as FILE:LINE:COL: SEVERITY: MESSAGE [CODE].
A program may use predicates from the others that you name, and from those in its folder.
It exits with 1 if there is an error, and with 2 if a file cannot be read.`,
		Example: "  nfa-lsp check words.samples mine.lp\n  nfa-lsp check encoding.lp instance.lp",
		Args:    cobra.MinimumNArgs(1),
	}
	c := newChecker(addWordFlags(cmd))
	cmd.Flags().BoolVar(&c.allowScripts, "allow-scripts", false, "do not report the #script blocks of an encoding; check never runs them")
	var config clingo.Config
	cmd.Flags().Func("clingo", "the `COMMAND` of the clingo whose version decides what is unsafe (default clingo)", func(text string) (err error) {
		config.Command, err = clingo.SplitCommand(text)
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		c.programs = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !program.IsProgram(path) })
		if len(c.programs) > 0 {
			c.noteEncodings(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isSample(path) }))
		}
		c.version = sync.OnceValue(func() string {
			version, _ := clingo.New(config).Version(cmd.Context()) // Without clingo, only what holds for all its versions is reported.
			return version
		})
		output := bufio.NewWriter(cmd.OutOrStdout())
		printed := map[string]bool{} // files may share an include
		return eachFile(cmd, paths, func(file *source.File) error {
			problems := source.Cap(c.check(cmd.Context(), file), maxChecked)
			for _, problem := range problems {
				if key := fmt.Sprint(filepath.Clean(problem.File.Path), problem.Span, problem.Message); !printed[key] {
					printed[key] = true
					fmt.Fprintln(output, problem)
				}
			}
			if err := output.Flush(); err != nil || !source.HasErrors(problems) {
				return err
			}
			return errNegative
		})
	}
	return cmd
}

// eachFile goes on after a file that fails, and returns the worst exit status.
func eachFile(cmd *cobra.Command, paths []string, do func(*source.File) error) error {
	var worst exitStatus
	for _, path := range paths {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		file, err := readFile(cmd, path)
		if err == nil {
			err = do(file)
		}
		if status, isReported := errors.AsType[exitStatus](err); isReported {
			worst = max(worst, status)
		} else if err != nil {
			cmd.PrintErrln("nfa-lsp:", err)
			worst = errInput
		}
	}
	if worst == 0 {
		return nil
	}
	return worst
}

// isProgram tells clingo's language from words: by the file's name or, failing
// that, by which of the two it reads as.
func isProgram(file *source.File, options sample.Options) bool {
	if program.IsProgram(file.Path) || isSample(file.Path) {
		return !isSample(file.Path)
	}
	document := sample.Parse(file, options)
	if !source.HasErrors(document.Problems) {
		return false
	}
	parsed := syntax.Parse(file)
	parsesAsProgram := len(parsed.Problems) == 0 && parsed.Root().Len() > 0
	return document.Format == sample.Program || parsesAsProgram
}
