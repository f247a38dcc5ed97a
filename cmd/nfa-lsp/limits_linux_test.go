package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// The binary is built without the race detector, whose own memory would count. The
// tests share it, and run side by side since the second mostly waits.
func TestTheBuiltProgram(t *testing.T) {
	binary := build(t)
	t.Run("refuses large input under a memory cap", func(t *testing.T) {
		t.Parallel()
		checkRefusals(t, binary)
	})
	t.Run("ends at the first interrupt though it is stuck", func(t *testing.T) {
		t.Parallel()
		checkInterrupt(t, binary)
	})
}

func checkRefusals(t *testing.T, binary string) {
	folder := t.TempDir()
	longest := "+ " + strings.Repeat("a", sample.MaxWordLength) + "\n"
	for _, c := range []struct {
		line, unit string
		repeats    int
		want       string
	}{
		{"learn /dev/zero", "", 0, "limit of 64 MiB"},
		{"learn a.samples", "#", source.MaxSize + 1, "limit of 64 MiB"},
		{"learn a.samples", "+\n", source.MaxSize / 2, "limit of 2000000 lines"},
		{"learn a.csv", ",", source.MaxSize, "limit of 4 MiB"},
		{"learn a.samples", "+ a ", sample.MaxWordLength, "limit of 100000 symbols"},
		{"learn a.samples", longest, sample.MaxSymbols/sample.MaxWordLength + 1, "limit of 10000000 symbols"},
		{"learn a.samples", "@states 1001\n", 1, "limit is 1000 states"},
		{"check a.lp", "p(", 1 << 24, "more than 5000 deep"},
		{"check a.lp", "a.", 1 << 24, "limit of 10000000 terms"},
	} {
		if c.repeats > 0 {
			if err := os.WriteFile(filepath.Join(folder, strings.Fields(c.line)[1]), []byte(strings.Repeat(c.unit, c.repeats)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 1048576; exec "$0" `+c.line, binary)
		cmd.Dir = folder
		output, _ := cmd.CombinedOutput()
		if text := string(output); cmd.ProcessState.Success() || !strings.Contains(text, c.want) || strings.Contains(text, "goroutine") {
			t.Errorf("%s on %d times %.10q: %v, %.300s", c.line, c.repeats, c.unit, cmd.ProcessState, text)
		}
	}
}

func TestThreadsDoNotUseUpTheMemoryLimit(t *testing.T) {
	solver := clingo.New(clingo.Config{Jobs: 64, MemoryLimit: 100 << 20})
	outcome, err := solver.Solve(t.Context(), clingo.Request{Program: "{ a }.", Threads: 64})
	if err != nil || outcome.Verdict != clingo.Satisfiable {
		t.Errorf("verdict %d, %v", outcome.Verdict, err)
	}
}

// A command that waits for its reader looks at no context.
func checkInterrupt(t *testing.T, binary string) {
	cmd := exec.CommandContext(t.Context(), binary, "convert", "-")
	cmd.Stdin = strings.NewReader(lsptest.Oversized()["wide.samples"])
	var messages strings.Builder
	cmd.Stderr = &messages
	output, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	_, err = output.Read(make([]byte, 1))
	if err := errors.Join(err, cmd.Process.Signal(os.Interrupt)); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != int(errInput) || !strings.Contains(messages.String(), "interrupted") {
		t.Errorf("%v: %s", err, &messages)
	}
}
