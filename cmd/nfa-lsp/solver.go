package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
)

// solverFlags are those of every command that solves.
type solverFlags struct {
	config    clingo.Config
	timeLimit time.Duration
}

func addSolverFlags(cmd *cobra.Command) *solverFlags {
	f, flags := &solverFlags{}, cmd.Flags()
	flags.Func("clingo", "the `COMMAND` that runs clingo: a path, or a command line such as 'srun clingo' (default clingo)", func(text string) (err error) {
		f.config.Command, err = clingo.SplitCommand(text)
		if err == nil && len(f.config.Command) == 0 {
			err = errors.New("the command is empty")
		}
		return err
	})
	flags.Func("jobs", "use `N` cores in all (default all)", func(text string) (err error) {
		f.config.Jobs, err = strconv.Atoi(text)
		if err != nil || f.config.Jobs < 1 {
			return errors.New("write a whole number from 1")
		}
		return nil
	})
	flags.Func("time-limit", fmt.Sprintf("the `TIME` for all work on one sample (default %.0fs)", clingo.DefaultTimeLimit.Seconds()), func(text string) (err error) {
		f.timeLimit, err = time.ParseDuration(text)
		if err != nil || f.timeLimit <= 0 {
			return errors.New("write a time with its unit, such as 500ms, 30s or 5m")
		}
		return nil
	})
	flags.Func("memory-limit", "the `SIZE` of clingo's memory for one sample (default "+humanize.IBytes(clingo.DefaultMemoryLimit)+")", func(text string) (err error) {
		f.config.MemoryLimit, err = humanize.ParseBytes(text)
		if err != nil || f.config.MemoryLimit < humanize.MByte {
			return errors.New("write a size with its unit, such as 500MB or 4GB")
		}
		return nil
	})
	flags.BoolVar(&f.config.AllowScripts, "allow-scripts", false, "run #script blocks in encodings")
	return f
}

// options returns the solver and the time limit. Each call makes a new solver.
func (f *solverFlags) options() search.Options {
	solver := clingo.New(f.config)
	if folder, err := os.Getwd(); err == nil {
		solver.SetWorkspace(folder)
	}
	return search.Options{Solver: solver, TimeLimit: f.timeLimit}
}
