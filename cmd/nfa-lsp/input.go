package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxProblems is how many problems are printed before a job; check prints more.
const maxProblems = 20

// readFile reads a file that the user named, which may be a pipe. "-" is
// standard input. Ctrl-C ends the wait for it.
func readFile(cmd *cobra.Command, path string) (*source.File, error) {
	var file *source.File
	var err error
	stopped := unlessInterrupted(cmd.Context(), func() { file, err = decodeFile(cmd, path) })
	if stopped != nil {
		return nil, stopped
	}
	return file, err
}

// decodeFile lets an event log be larger than other files, and packed with gzip.
func decodeFile(cmd *cobra.Command, path string) (*source.File, error) {
	if path == "-" {
		return source.Decode("<stdin>", cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch {
	case !sample.MayBeLog(path):
		return source.Decode(path, file)
	case strings.EqualFold(filepath.Ext(path), ".gz"):
		return decodePacked(path, file)
	}
	return source.DecodeAtMost(path, file, sample.MaxLogSize)
}

func decodePacked(path string, packed io.Reader) (file *source.File, err error) {
	unpacked, err := gzip.NewReader(packed)
	if err == nil {
		file, err = source.DecodeAtMost(path, unpacked, sample.MaxLogSize)
	}
	if _, namesPath := errors.AsType[*fs.PathError](err); err != nil && !namesPath {
		return nil, fmt.Errorf("%s cannot be unpacked: %w", path, err)
	}
	return file, err
}

// printProblemsAndNotes is printProblems, but first prints the notes on how a file was read.
func printProblemsAndNotes(cmd *cobra.Command, problems []source.Problem) error {
	for _, problem := range problems {
		if problem.Severity == source.Info {
			cmd.PrintErrln(problem)
		}
	}
	return printProblems(cmd, problems)
}

// printProblems prints errors and warnings to standard error, and returns errInput if there is an error.
func printProblems(cmd *cobra.Command, problems []source.Problem) error {
	shown := slices.DeleteFunc(slices.Clone(problems), func(p source.Problem) bool { return p.Severity > source.Warning })
	slices.SortStableFunc(shown, func(a, b source.Problem) int { return int(a.Severity - b.Severity) })
	for _, problem := range shown[:min(len(shown), maxProblems)] {
		cmd.PrintErrln(problem)
	}
	if len(shown) > maxProblems {
		cmd.PrintErrf("... and %d more problems\n", source.Count(shown[maxProblems:]))
	}
	if source.HasErrors(problems) {
		return errInput
	}
	return nil
}

// wordFlags are those of every command that reads words.
type wordFlags struct {
	options sample.Options
	lists   []listFlag
}

// A listFlag names a file of words that all have one label.
type listFlag struct {
	path  string
	label sample.Label
}

func (l listFlag) isStdin() bool { return l.path == "-" }

func addWordFlags(cmd *cobra.Command) *wordFlags {
	f := &wordFlags{}
	cmd.Flags().Func("symbols", "`MODE` chars: each character is a symbol; words: blanks separate symbols", func(text string) (err error) {
		f.options.Symbols, err = sample.ParseMode(text)
		return err
	})
	cmd.Flags().StringVar(&f.options.Case, "case", "", "in an event log, the `COLUMN` that says which case an event belongs to")
	cmd.Flags().StringVar(&f.options.Event, "event", "", "in an event log, the `COLUMN` or XES attribute that names the event")
	return f
}

// allowLists lets word lists stand in for the file, which is the argument after the given number of others.
func (f *wordFlags) allowLists(cmd *cobra.Command, others int) {
	for _, label := range []sample.Label{sample.Positive, sample.Negative, sample.Query} {
		cmd.Flags().Func(label.String(), fmt.Sprintf("in place of FILE, a `LIST` of %s words: one a line, FASTA, JSON or a log", label), func(path string) error {
			f.lists = append(f.lists, listFlag{path, label})
			return nil
		})
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args)+f.listInputs() != others+1 {
			return fmt.Errorf("give either one file of words, or lists with --positive and --negative: %s", cmd.UseLine())
		}
		return nil
	}
}

// listInputs returns 1 if there are lists, as together they take the place of one file, and else 0.
func (f *wordFlags) listInputs() int { return min(len(f.lists), 1) }

// fileArgument returns the last argument, which is the file unless there are lists.
func fileArgument(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[len(args)-1]
}

// reader reads the lists or else a sample file, and returns a function that parses them.
func (f *wordFlags) reader(cmd *cobra.Command, path string) (func(sample.Options) *sample.Document, error) {
	if len(f.lists) == 0 {
		file, err := readFile(cmd, path)
		return func(options sample.Options) *sample.Document { return sample.Parse(file, options) }, err
	}
	lists := make([]sample.WordList, len(f.lists))
	for i, list := range f.lists {
		if list.isStdin() && slices.ContainsFunc(f.lists[:i], listFlag.isStdin) {
			return nil, errors.New("only one list can come from standard input")
		}
		file, err := readFile(cmd, list.path)
		if err != nil {
			return nil, err
		}
		lists[i] = sample.WordList{File: file, Label: list.label}
	}
	return func(options sample.Options) *sample.Document { return sample.ParseLists(lists, options) }, nil
}

// document reads the lists or else a sample file, and fails if there are errors.
func (f *wordFlags) document(cmd *cobra.Command, path string) (*sample.Document, error) {
	parse, err := f.reader(cmd, path)
	if err != nil {
		return nil, err
	}
	document := parse(f.options)
	return document, printProblemsAndNotes(cmd, document.Problems)
}
