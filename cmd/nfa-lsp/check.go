package main

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxChecked is how many problems check prints for one file.
const maxChecked = 1000

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find faults in samples and .lp files, without solving",
		Long: `Check prints what an editor shows while you type, as FILE:LINE:COL: SEVERITY: MESSAGE [CODE].
It exits with 1 if there is an error, and with 2 if a file cannot be read.`,
		Example: "  nfa-lsp check words.samples mine.lp",
		Args:    cobra.MinimumNArgs(1),
	}
	c := &checker{words: addWordFlags(cmd), files: map[string]func() (*source.File, error){}, parsed: map[*source.File]*syntax.File{}}
	cmd.Flags().BoolVar(&c.allowScripts, "allow-scripts", false, "do not report the #script blocks of an encoding; check never runs them")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		c.programs = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return filepath.Ext(path) != ".lp" })
		output := bufio.NewWriter(cmd.OutOrStdout())
		printed := map[string]bool{} // files may share an include
		return eachFile(cmd, paths, func(file *source.File) error {
			problems := source.Cap(c.check(file), maxChecked)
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
		if status, said := errors.AsType[exitStatus](err); said {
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
	if extension := filepath.Ext(file.Path); extension == ".lp" || extension == ".samples" {
		return extension == ".lp"
	}
	document := sample.Parse(file, options)
	if !source.HasErrors(document.Problems) {
		return false
	}
	parsed := syntax.Parse(file)
	return len(parsed.Problems) == 0 && parsed.Root().Len() > 0 || len(parsed.Problems) <= len(document.Problems) && strings.Contains(file.Text, ":-")
}

// A checker reads and parses each file once, however many of the checked ones include it.
type checker struct {
	words        *wordFlags
	allowScripts bool
	programs     []string // the .lp files on the command line
	files        map[string]func() (*source.File, error)
	parsed       map[*source.File]*syntax.File
}

func (c *checker) read(path string) (*source.File, error) {
	if c.files[path] == nil {
		c.files[path] = sync.OnceValues(func() (*source.File, error) { return source.Read(path) })
	}
	return c.files[path]()
}

func (c *checker) parse(file *source.File) *syntax.File {
	if c.parsed[file] == nil {
		c.parsed[file] = syntax.Parse(file)
	}
	return c.parsed[file]
}

func (c *checker) check(file *source.File) []source.Problem {
	if isProgram(file, c.words.options) {
		c.files[file.Path] = func() (*source.File, error) { return file, nil }
		around := encoding.Surroundings{Read: c.read, Parse: c.parse, Paths: slices.Concat(c.programs, program.Neighbours(file.Path))}
		return encoding.Check(file, encoding.Analyze(file, around), c.allowScripts)
	}
	document := sample.Parse(file, c.words.options)
	task, problems := search.NewTask(document, nil, c.read)
	problems = slices.Concat(document.Problems, problems)
	if source.Sort(problems); task.Encoding != nil {
		problems = append(problems, task.Encoding.Obstacles(c.allowScripts)...)
	}
	return problems
}
