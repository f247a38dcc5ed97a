package main

import (
	"time"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
)

// causeTimeLimit is how long learn looks for the cause of a missing automaton. It is short, as nobody has asked for that.
const causeTimeLimit = 2 * time.Second

// printCause says why an automaton is missing, if one is. Either rules of the
// encoding exclude one that fits, or some words need more states than are allowed.
func printCause(cmd *cobra.Command, subject explain.Subject, document *sample.Document) {
	if cmd.Context().Err() != nil {
		return
	}
	subject.Options.TimeLimit = causeTimeLimit
	if found := findBlame(cmd, subject); found != nil {
		printBlame(cmd, found, document)
		return
	}
	if subject.Result.Status != search.None || subject.Task.Sizes.Max == 0 {
		return
	}
	reason, err := subject.Why(cmd.Context(), document)
	if err != nil {
		return
	}
	cmd.PrintErr("\n", reasonText(reason.Unasked(), document))
	if !reason.Minimal && reason.States > 0 {
		cmd.PrintErrln("To look for longer, run nfa-lsp why on the same words and sizes.")
	}
}

// findBlame returns nil unless the encoding has ruled out a size at which an automaton fits.
func findBlame(cmd *cobra.Command, subject explain.Subject) *blame.Blame {
	e := subject.Task.Encoding
	if !e.HasRules() || e.Properties.AllNFAs {
		return nil
	}
	if e.BuiltIn && subject.Result.Fits() {
		return nil // The user has an answer, and no rule of their own to correct.
	}
	progress := startProgress(cmd, "looking for the rule to blame")
	defer progress.clear()
	return blame.Run(cmd.Context(), subject.Task, subject.Result, subject.Options, nil)
}

func printBlame(cmd *cobra.Command, found *blame.Blame, document *sample.Document) {
	if found.Err != nil && len(found.Alternatives) == 0 {
		name := found.Encoding.Name
		if !found.Encoding.BuiltIn {
			name = found.Encoding.Program.Files[0].Path // The name may be relative to the sample's folder.
		}
		cmd.PrintErrf("nfa-lsp: no rule to blame was found, because %v. To look on smaller samples, run nfa-lsp verify %s\n", found.Err, name)
		return
	}
	for _, problem := range found.ProblemsFor(document) {
		cmd.PrintErrln(problem)
	}
}
