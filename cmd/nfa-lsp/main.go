// Command nfa-lsp learns the smallest NFA from positive and negative words,
// on the command line and as a language server.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// version is set when a release is built.
var version = "0.1.0-dev"

// An exitStatus ends a command that has already printed its own messages.
// Any other error is printed, and gives the status of errInput.
type exitStatus int

const (
	errNegative exitStatus = 1 // the answer is no
	errInput    exitStatus = 2 // input or usage stopped the job
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// The help lists the commands of a group in the order in which a user needs them.
func init() { cobra.EnableCommandSorting = false }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "nfa-lsp",
		Short: "Learn the smallest NFA from positive and negative words",
		Long: `nfa-lsp learns the smallest NFA from positive and negative words, with clingo.
A sample is a file of such words: + marks one to accept, and - one to reject.
An encoding is the ASP program that describes the automata to choose from.
When an editor starts nfa-lsp with no command, it is a language server for .samples and .lp files.`,
		Example: `  printf '+ ab\n+ abab\n- a\n- aba\n' | nfa-lsp learn -
  nfa-lsp learn words.samples --encoding mine.lp --format json
  nfa-lsp check words.samples mine.lp`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	serve := newServeCommand()
	root.Flags().AddFlagSet(serve.Flags())
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if _, isTerminal := terminal(cmd.InOrStdin()); isTerminal {
			return cmd.Help()
		}
		return serve.RunE(cmd, args)
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Learning from words", newLearnCommand(), newConvertCommand(), newGenerateCommand())
	group("Questions about a result", newWhyCommand(), newEnoughCommand(), newAskCommand())
	group("Using an automaton", newClassifyCommand(), newEquivCommand())
	group("Working on an encoding", newVariantCommand(), newVerifyCommand(), newCompareCommand(), newFactsCommand(), newDIMACSCommand())
	group("Working on any ASP program", newSolveCommand(), newProfileCommand(), newCheckCommand(), newFmtCommand())
	group("Setting up", newDoctorCommand(), serve)
	return root
}

func main() {
	os.Exit(execute(interruptible(), newRootCommand()))
}

// execute runs a command line and returns its exit status. Messages are always
// escaped. Output is escaped only on a terminal, since a file or a pipe must get the exact text.
func execute(ctx context.Context, root *cobra.Command) int {
	_, onScreen := terminal(root.OutOrStdout())
	output := &stream{target: root.OutOrStdout(), escape: onScreen}
	messages := &stream{target: root.ErrOrStderr(), escape: true}
	root.SetOut(output)
	root.SetErr(messages)
	defer messages.flush() //nolint:errcheck // There is nowhere left to report it.

	err := root.ExecuteContext(ctx)
	if failed := output.flush(); failed != nil && (err == nil || errors.Is(err, errNegative)) {
		err = failed
	}
	if err == nil {
		return 0
	}
	status, isReported := errors.AsType[exitStatus](err)
	if !isReported {
		fmt.Fprintln(messages, "nfa-lsp:", plainCause(ctx, err))
		status = errInput
	}
	return int(status)
}
