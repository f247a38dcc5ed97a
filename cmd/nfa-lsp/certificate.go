package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"nfa-lsp/encoding/certificate"
	"nfa-lsp/encoding/explain"
)

// certificateFlag is learn's --certificate.
type certificateFlag struct {
	path   string
	folder certificate.Folder
}

func addCertificateFlag(cmd *cobra.Command) *certificateFlag {
	f := &certificateFlag{}
	cmd.Flags().Func("certificate", "write the automaton, and why smaller ones fail, into a new `FOLDER`, for others to check", func(path string) error {
		if path == "" {
			return errors.New("name a new or empty folder")
		}
		f.path = path
		return nil
	})
	_ = cmd.MarkFlagDirname("certificate")
	return f
}

// withFolder returns a command that makes the folder first, and removes it again if nothing was written.
func (f *certificateFlag) withFolder(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		if f.path != "" {
			f.folder, err = certificate.NewFolder(f.path)
			if err != nil {
				return err
			}
			defer f.folder.RemoveIfUnused()
		}
		return run(cmd, args)
	}
}

// write writes the certificate, if one is wanted. A result that shows nothing has none, which is no further error.
func (f *certificateFlag) write(ctx context.Context, cmd *cobra.Command, subject explain.Subject) error {
	if f.path == "" {
		return nil
	}
	progress := startProgress(cmd, "writing the certificate")
	made, err := certificate.New(ctx, subject.Task, subject.Result, subject.Options)
	if err == nil {
		err = f.folder.Write(made)
	}
	progress.clear()
	switch {
	case errors.Is(err, certificate.ErrNothingShown):
		cmd.PrintErrln("nfa-lsp:", err)
	case err != nil:
		return fmt.Errorf("no certificate was written: %w", err)
	default:
		for _, omission := range made.Omissions {
			cmd.PrintErrln("nfa-lsp: the certificate has", omission)
		}
		cmd.PrintErrf("nfa-lsp: wrote the certificate. %s says what it shows and how to check it\n", filepath.Join(f.path, "README.md"))
	}
	return nil
}
