//go:build unix

package lsp_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"nfa-lsp/lsp/lsptest"
)

// A binary is the path of the real nfa-lsp.
type binary string

// TestBinary meets the real binary with each fault that it must outlive.
func TestBinary(t *testing.T) {
	b := binary(filepath.Join(lsptest.Build(t), "nfa-lsp"))
	t.Run("BrokenClingo", b.brokenClingo)
	t.Run("MissingClingo", b.missingClingo)
	t.Run("EndlessGrounding", b.endlessGrounding)
	t.Run("NoClingoIsLeft", b.noClingoIsLeft)
	t.Run("BadMessages", b.badMessages)
	t.Run("FactsFile", b.factsFile)
	t.Run("FullDisk", b.fullDisk)
	t.Run("NoWatches", b.noWatches)
	t.Run("StrangersFolder", b.strangersFolder)
	t.Run("RapidEdits", b.rapidEdits)
}

// A process is a running server, and the connection to it.
type process struct {
	io.ReadCloser
	io.WriteCloser
	cmd  *exec.Cmd
	done chan struct{}
}

func (p *process) Close() error {
	_ = p.ReadCloser.Close()
	return p.WriteCloser.Close()
}

// spawn starts the server, after a line of shell that may set limits.
func (b binary) spawn(t *testing.T, dir, setUp string) *process {
	t.Helper()
	stdin, toServer, err := os.Pipe()
	must(t, err)
	fromServer, stdout, err := os.Pipe()
	must(t, err)
	p := &process{fromServer, toServer, exec.Command("sh", "-ec", setUp+"\n"+`exec "$0" --stdio`, string(b)), make(chan struct{})}
	var stderr bytes.Buffer
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = dir, stdin, stdout, &stderr
	must(t, p.cmd.Start())
	stdin.Close()
	stdout.Close()
	go func() {
		_ = p.cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		p.Close()
		p.wait(t)
		if stderr.Len() > 0 {
			t.Errorf("the server wrote: %s", &stderr)
		}
	})
	return p
}

func (p *process) wait(t *testing.T) (status int) {
	t.Helper()
	select {
	case <-p.done:
	case <-time.After(lsptest.Patience):
		t.Error("the server does not end")
		_ = p.cmd.Process.Signal(syscall.SIGQUIT)
		<-p.done
	}
	return p.cmd.ProcessState.ExitCode()
}

func (b binary) start(t *testing.T, config lsptest.Config, setUp string) (*lsptest.Editor, *process) {
	t.Helper()
	config.Dir = t.TempDir()
	p := b.spawn(t, config.Dir, setUp)
	config.Connection = p
	return config.Start(t), p
}
