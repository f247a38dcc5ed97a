package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/cache"
	"nfa-lsp/lsp"
	"nfa-lsp/lsp/settings"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Long:  "Run the language server on standard input and output. The editor's settings override the flags.",
		Args:  cobra.NoArgs,
	}
	solver := addSolverFlags(cmd)
	cmd.Flags().Bool("stdio", false, "accepted for editors that pass it; there is no other transport")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// A write to an editor that is gone must fail, not kill us before we have stopped clingo.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		connection := struct {
			io.ReadCloser
			io.Writer
		}{io.NopCloser(cmd.InOrStdin()), unwrapped(cmd.OutOrStdout())}
		options := lsp.Options{
			Version: version, Settings: settings.Settings{Clingo: solver.config, TimeLimit: solver.timeLimit},
			CacheDir: cache.UserFolder(cache.ResultsFolder),
		}
		if err := lsp.Serve(cmd.Context(), connection, options); !errors.Is(err, lsp.ErrNoShutdown) {
			return err
		}
		return errNegative
	}
	return cmd
}
