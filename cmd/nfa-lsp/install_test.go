//go:build unix

package main

import (
	"testing"

	"nfa-lsp/clingo/install/installtest"
	"nfa-lsp/lsp/lsptest"
)

func TestDoctorInstallsAfterConsent(t *testing.T) {
	installtest.New(t).AddMicromamba()
	for _, step := range []struct {
		line, input, want string
		status            int
	}{
		{"doctor", "", "nfa-lsp doctor --install", 1},
		{"doctor --install", "", "nothing was installed", 2},
		{"doctor --install", "n\n", "micromamba create", 2},
		{"doctor --install", "y\n", "Linking clingo", 0},
		{"doctor", "", "nfa-lsp/clingo/bin/clingo learned a trial sample", 0},
		{"doctor --install", "", "learned a trial sample", 0},
	} {
		stdout, stderr, status := runLine(t, step.line, step.input)
		lsptest.Contains(t, stdout+stderr, step.want)
		if status != step.status {
			t.Fatalf("%s with %q: got the status %d", step.line, step.input, status)
		}
	}
}
