package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/profile"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/search"
	"nfa-lsp/source"
)

// sampleFlags are those of profile that mean nothing without a sample.
var sampleFlags = []string{"encoding", "states", "errors"}

// profileProgram is the command profile for files that are a program of their own.
func profileProgram(cmd *cobra.Command, paths []string, constants map[string]string, options search.Options, predicate program.Signature, format string) error {
	if slices.ContainsFunc(sampleFlags, cmd.Flags().Changed) {
		return errors.New("--encoding, --states and --errors are for a sample. Give one sample, or only the files of a program")
	}
	p, err := loadProgram(cmd, paths)
	if err != nil {
		return err
	}
	ctx, cancel := clingo.WithTimeLimit(cmd.Context(), options.TimeLimit)
	defer cancel()
	call := invoke.Call{Program: p, Constants: constants}
	if predicate.Name != "" {
		return printAtoms(ctx, cmd, options.Solver, call, predicate, format)
	}
	counts, problems, err := profile.Count(ctx, options.Solver, call)
	if err != nil {
		return cmp.Or(printProblems(cmd, problems), err)
	}
	return printAnswer(cmd, format, counts, func() string { return profileText(counts, "") })
}

func printAtoms(ctx context.Context, cmd *cobra.Command, solver *clingo.Solver, call invoke.Call, predicate program.Signature, format string) error {
	call.HideShow, call.After = true, fmt.Sprintf("#show %s.", predicate)
	if p := call.Program; !source.HasErrors(p.Problems) && !p.Uses(predicate) && !p.Derives(predicate) {
		return fmt.Errorf("the program has no predicate %s", predicate)
	}
	var last *answers.Set
	result := answers.Solve(ctx, solver, call, func(set *answers.Set) { last = set })
	if err := cmp.Or(printProblems(cmd, result.Problems), result.Err); err != nil {
		return err
	}
	if last == nil {
		return errors.New("there is no answer set. To see why, run nfa-lsp solve")
	}
	atoms := []string{}
	for _, atom := range last.Of(predicate) {
		atoms = append(atoms, string(atom))
	}
	return printAnswer(cmd, format, atoms, func() string { return strings.Join(append(atoms, ""), "\n") })
}

// maxListedFacts is the most facts that a file may have for each to get its own line.
const maxListedFacts = 5

// profileText has a line for each rule. The facts of an instance file share one.
func profileText(p *profile.Profile, setting string) string {
	var text strings.Builder
	total := humanize.Comma(int64(p.Total))
	fmt.Fprintf(&text, "%s ground %s%s\n", total, english.PluralWord(p.Total, "rule", ""), setting)
	line := func(instances int, mark, what string) {
		share := float64(instances) / float64(max(p.Total, 1))
		fmt.Fprintf(&text, "%*s %3.0f %% %s %s\n", len(total), humanize.Comma(int64(instances)), 100*share, mark, what)
	}
	var files []*source.File
	facts, instances := map[*source.File]int{}, map[*source.File]int{}
	for _, rule := range p.Rules {
		if rule.IsSingleFact() {
			if facts[rule.File] == 0 {
				files = append(files, rule.File)
			}
			facts[rule.File]++
			instances[rule.File] += rule.Instances
		}
	}
	for _, rule := range p.Rules {
		if rule.IsSingleFact() && facts[rule.File] > maxListedFacts {
			continue
		}
		mark := " "
		if rule.Dominant {
			mark = "*"
		}
		line(rule.Instances, mark, fmt.Sprintf("%s:%d: %s", rule.File.Path, rule.Line(), strings.Join(strings.Fields(rule.Text()), " ")))
	}
	for _, file := range files {
		if facts[file] > maxListedFacts {
			line(instances[file], " ", file.Path+": single facts")
		}
	}
	return text.String()
}
