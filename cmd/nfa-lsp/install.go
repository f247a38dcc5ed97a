package main

import (
	"bufio"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"nfa-lsp/clingo"
)

// installClingo installs clingo if there is none, once the user has agreed to the command.
func installClingo(cmd *cobra.Command, solver *clingo.Solver, agreed bool) error {
	if _, err := solver.Find(); !errors.Is(err, clingo.ErrNotInstalled) {
		return nil
	}
	terminal, isFile := cmd.InOrStdin().(*os.File)
	plan, err := solver.PlanInstall(isFile && term.IsTerminal(int(terminal.Fd())))
	if err != nil {
		return err
	}
	cmd.PrintErrf("clingo was not found. This installs it with %s:\n\n  %s\n\n", plan.Manager, plan)
	if !agreed {
		if err := confirm(cmd); err != nil {
			return err
		}
	}
	var password string
	if plan.NeedsPassword {
		password, err = readPassword(cmd, int(terminal.Fd()))
		if err != nil {
			return err
		}
	}
	return solver.Install(cmd.Context(), plan, strings.NewReader(password), cmd.ErrOrStderr())
}

// confirm returns an error unless the user answers yes.
func confirm(cmd *cobra.Command) error {
	cmd.PrintErr("Run it? [y/N] ")
	var answer string
	read := func() { answer, _ = bufio.NewReader(cmd.InOrStdin()).ReadString('\n') } // The end of the input is a no.
	if err := unlessInterrupted(cmd.Context(), read); err != nil {
		return err
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was installed. Answer y, or pass --yes")
	}
	return nil
}

// readPassword asks in sudo's place, since a child process cannot read from the terminal.
func readPassword(cmd *cobra.Command, terminal int) (string, error) {
	state, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	defer term.Restore(terminal, state) //nolint:errcheck // After Ctrl-C the terminal must echo again.
	cmd.PrintErr("Your password, for sudo: ")
	defer cmd.PrintErrln()
	var password []byte
	read := func() { password, err = term.ReadPassword(terminal) }
	if stopped := unlessInterrupted(cmd.Context(), read); stopped != nil {
		return "", stopped
	}
	return string(password) + "\n", err
}
