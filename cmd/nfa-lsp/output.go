package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// addChoiceFlag adds a flag whose value is one of the choices, by default the first.
func addChoiceFlag(cmd *cobra.Command, name string, choices ...string) *string {
	value, list := choices[0], strings.Join(choices, ", ")
	cmd.Flags().Func(name, fmt.Sprintf("the `FORMAT`: %s (default %s)", list, value), func(text string) error {
		value = strings.ToLower(text)
		if !slices.Contains(choices, value) {
			return fmt.Errorf("write one of %s", list)
		}
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return &value
}

// printAnswer prints a value as JSON, or else its text, which is for people wherever it goes.
func printAnswer(cmd *cobra.Command, format string, value any, text func() string) error {
	if format != "json" {
		_, err := io.WriteString(cmd.OutOrStdout(), source.Escape(text()))
		return err
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// sampleLine returns a word as a line of a .samples file has it.
func sampleLine(mode sample.Mode, word nfa.Word, positive bool) string {
	return string(sample.LabelOf(positive)) + " " + mode.Spell(word)
}
