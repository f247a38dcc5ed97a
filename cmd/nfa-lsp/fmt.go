package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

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
		Short: "Format samples and .lp files",
		Long: `Fmt prints files formatted, or rewrites them. Every comment and word is kept.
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
			return errors.New("standard input cannot be rewritten; leave out -w")
		}
		return eachFile(cmd, paths, func(file *source.File) error {
			text, problems := formatted(file, words.options)
			switch {
			case !*write && !*list:
				if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil {
					return err
				}
			case text != file.Text && *write:
				return rewrite(file, text)
			case text != file.Text:
				fmt.Fprintln(cmd.OutOrStdout(), file.Path)
				return errNegative
			}
			return warn(cmd, problems)
		})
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

// rewrite replaces a file's text, through a link and in the file's own character encoding.
func rewrite(file *source.File, text string) error {
	path, err := filepath.EvalSymlinks(file.Path)
	if err != nil {
		return err
	}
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
		if text, err = e.NewEncoder().String(text); err != nil {
			return err
		}
		return source.Write(path, text)
	}
	return fmt.Errorf("%s was not rewritten: it has just changed, or has bytes that would be lost", file.Path)
}
