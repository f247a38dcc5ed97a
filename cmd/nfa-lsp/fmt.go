package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"nfa-lsp/clingo/format"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func newFmtCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt FILE...",
		Short: "Format programs and samples",
		Long: `Print the files formatted, or rewrite them with -w. Every comment and word is kept.
A file with syntax errors is left as it is, and the exit status is then 2.`,
		Example: "  nfa-lsp fmt -w mine.lp words.samples\n  nfa-lsp fmt -l *.lp",
		Args:    cobra.MinimumNArgs(1),
	}
	words := addWordFlags(cmd)
	write := cmd.Flags().BoolP("write", "w", false, "rewrite the files")
	list := cmd.Flags().BoolP("list", "l", false, "name the files that are not formatted, and exit with 1 if there is one")
	cmd.MarkFlagsMutuallyExclusive("write", "list")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *write && slices.Contains(paths, "-") {
			return errors.New("standard input cannot be rewritten. Leave out -w")
		}
		var rewritten []string
		err := eachFile(cmd, paths, func(file *source.File) error {
			var text string
			var problems []source.Problem
			if err := unlessInterrupted(cmd.Context(), func() { text, problems = formatted(file, words.options) }); err != nil {
				return errInput // The interrupt is reported below.
			}
			switch {
			case !*write && !*list:
				if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil {
					return err
				}
			case text != file.Text && *write:
				if err := rewrite(file, text); err != nil {
					return err
				}
				rewritten = append(rewritten, file.Path)
			case text != file.Text:
				fmt.Fprintln(cmd.OutOrStdout(), file.Path)
				return errNegative
			}
			return printProblems(cmd, problems)
		})
		switch cause := context.Cause(cmd.Context()); {
		case cause == nil || err == nil:
			return err
		case !*write:
			return cause
		case len(rewritten) == 0:
			return fmt.Errorf("%w. No file was rewritten", cause)
		default:
			return fmt.Errorf("%w. Only these files were rewritten:\n%s", cause, strings.Join(rewritten, "\n"))
		}
	}
	return cmd
}

// formatted returns a file's text formatted, or unchanged with the errors that forbid it.
func formatted(file *source.File, options sample.Options) (string, []source.Problem) {
	if isProgram(file, options) {
		parsed := syntax.Parse(file)
		return format.Text(parsed), parsed.Problems
	}
	document := sample.Parse(file, options)
	if slices.ContainsFunc(document.Problems, func(p source.Problem) bool { return p.Severity == source.Error && p.Code == "syntax" }) {
		return file.Text, document.Problems
	}
	return document.Formatted(), nil
}

// rewrite replaces a file's text, in place and in the file's own character encoding.
func rewrite(file *source.File, text string) error {
	path := file.Path
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", file.Path)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, e := range []textencoding.Encoding{
		textencoding.Nop, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if old, err := e.NewEncoder().String(file.Text); err != nil || old != string(raw) {
			continue
		}
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			return err
		}
		return source.Rewrite(path, string(raw), encoded)
	}
	return fmt.Errorf("%s was not rewritten, because it has just changed or has bytes that would be lost. Save it as UTF-8, and try again", file.Path)
}
