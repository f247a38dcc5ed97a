package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/compare"
	"nfa-lsp/encoding/search"
	"nfa-lsp/source"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare FILE|FOLDER...",
		Short: "Compare the sizes and times of several encodings",
		Long: `Run several encodings on several samples, and compare sizes and times.
Each encoding runs alone. With --aided, all of them get the lower bounds and the automata
that learn finds without clingo. A folder stands for its .samples and .txt files.
After an interruption, the same command with --resume goes on where it stopped.`,
		Example: `  nfa-lsp compare samples/ --encoding default,paper,mine.lp --runs 3 --output cactus.svg
  nfa-lsp compare samples/ --encoding mine.lp:depth=1..3 --format latex
  nfa-lsp compare samples/ --encoding paper,sat,paper@8,oa-ps1 --jobs 8 --format paper
  nfa-lsp compare samples/ --encoding paper,mine.lp --clingo "srun clingo" --jobs 64`,
		Args: cobra.MinimumNArgs(1),
	}
	// The usual --encoding takes one name, so the task's flags are made apart, and added after ours.
	single := &cobra.Command{}
	input, solver, flags := addTaskFlags(single), addSolverFlags(cmd), cmd.Flags()
	names := flags.StringSlice("encoding", []string{encoding.Default, "paper"}, "the `ENCODINGS`: built-in names or files; NAME:CONST=VALUE sets a constant, NAME@N runs on N cores")
	flags.AddFlagSet(single.Flags())
	_ = cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions(encoding.BuiltInNames(), cobra.ShellCompDirectiveDefault))
	runs := flags.Uint16("runs", 1, "run each encoding `N` times on each sample, and show medians")
	aided := flags.Bool("aided", false, "give every encoding the lower bounds and automata that learn finds without clingo")
	resume := flags.Bool("resume", false, "reuse the finished runs that had the same sample, encoding and limits")
	format := flags.String("format", "text", "text, markdown, latex, csv, json, svg (a cactus plot) or paper (the paper's Tables 1 to 4)")
	files := flags.StringArray("output", nil, "also write a `FILE` that ends in .md, .tex, .csv, .json or .svg; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write, err := comparisonWriter(cmd.OutOrStdout(), *format, *files, args)
		if err != nil {
			return err
		}
		configurations, err := loadConfigurations(cmd, *names, solver.config.AllowScripts)
		if err != nil {
			return err
		}
		samples, err := loadSamples(cmd, input, args)
		if err != nil {
			return err
		}
		settings := solver.options()
		progress := startProgress(cmd, "starting clingo")
		c, err := compare.Run(cmd.Context(), samples, configurations, compare.Options{
			Solver: settings.Solver, TimeLimit: settings.TimeLimit, Runs: int(*runs), Aided: *aided, Store: compare.UserStore(), Resume: *resume,
			Progress: func(done, total int) { progress.set(progressBar(done, total)) },
		})
		progress.clear()
		if err != nil {
			return err
		}
		if err := write(c); err != nil {
			return err
		}
		return reportComparison(cmd, c, *format, *resume)
	}
	return cmd
}

func progressBar(done, total int) string {
	const width = 30
	filled := width * done / total
	return fmt.Sprintf("[%s%s] %d of %d runs", strings.Repeat("#", filled), strings.Repeat("-", width-filled), done, total)
}

// comparisonWriter checks the formats and the files' folders before the long work starts.
func comparisonWriter(stdout io.Writer, name string, files, inputs []string) (func(*compare.Comparison) error, error) {
	shown := slices.IndexFunc(compare.Formats, func(f compare.Format) bool { return f.Name == name })
	if shown < 0 {
		return nil, fmt.Errorf("there is no format %q. Write text, markdown, latex, csv, json, svg or paper", name)
	}
	formats := map[string]compare.Format{}
	for _, file := range files {
		i := slices.IndexFunc(compare.Formats, func(f compare.Format) bool { return f.Extension != "" && f.Extension == filepath.Ext(file) })
		if i < 0 {
			return nil, fmt.Errorf("the output %s must end in .md, .tex, .csv, .json or .svg", file)
		}
		if _, err := os.Stat(filepath.Dir(file)); err != nil {
			return nil, fmt.Errorf("the output %s cannot be written: %w", file, err)
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, file) }) {
			return nil, fmt.Errorf("the output %s is one of the samples", file)
		}
		formats[file] = compare.Formats[i]
	}
	return func(c *compare.Comparison) error {
		_, err := io.WriteString(stdout, compare.Formats[shown].Render(c))
		for _, file := range files {
			err = errors.Join(err, source.Write(file, formats[file].Render(c)))
		}
		return err
	}, nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

func loadConfigurations(cmd *cobra.Command, names []string, allowScripts bool) ([]compare.Configuration, error) {
	// A file that is named twice is read only once, so that its problems are printed once.
	loaded := map[string]*encoding.Encoding{}
	load := func(name string) (*encoding.Encoding, error) {
		if e := loaded[name]; e != nil {
			return e, nil
		}
		e, err := encoding.Load(name, "", source.Read)
		if err != nil {
			return nil, err
		}
		loaded[name] = e
		return e, printProblems(cmd, invoke.AddProblems(slices.Clone(e.Problems), e.Obstacles(allowScripts)...))
	}
	var configurations []compare.Configuration
	for _, name := range names {
		named, err := compare.LoadConfigurations(name, load)
		if err != nil {
			return nil, err
		}
		configurations = append(configurations, named...)
	}
	return configurations, nil
}

func loadSamples(cmd *cobra.Command, input *taskFlags, args []string) ([]search.Task, error) {
	paths, err := compare.SampleFiles(args)
	if err != nil {
		return nil, err
	}
	input.encoding = encoding.Default // so that a sample's own @encoding is not read
	samples := make([]search.Task, len(paths))
	for i, path := range paths {
		samples[i], _, err = input.task(cmd, path)
		if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// reportComparison prints what the output does not say, and returns the exit status.
func reportComparison(cmd *cobra.Command, c *compare.Comparison, format string, resume bool) error {
	if format == "csv" || format == "svg" {
		for _, note := range c.Notes {
			cmd.PrintErrln(note)
		}
	}
	if resume {
		cmd.PrintErrln("nfa-lsp: reused", english.Plural(c.Resumed, "finished run", ""))
	}
	if !c.Complete {
		cmd.PrintErrln("nfa-lsp: to go on, run the same command with --resume")
	}
	if !c.Complete || c.HasFaults() {
		return errNegative
	}
	return nil
}
