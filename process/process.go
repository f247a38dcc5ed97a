// Package process runs other programs. Every child process starts here, so
// that its limits hold from its first instruction and it never outlives us.
package process

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// DefaultMemory is the memory limit of a command that names none.
	DefaultMemory = 2 << 30

	defaultGrace = time.Second / 2
	maxStderr    = 1 << 20
)

// A Command is a program to run, with its limits.
type Command struct {
	// Program is a path, or a name to look up in PATH.
	Program string
	// Args reach the program as they are. No shell interprets them.
	Args   []string
	Stdin  io.Reader
	Stdout io.Writer
	// Dir is the working directory. Empty means our own.
	Dir string

	// Memory is the limit in bytes. Zero means [DefaultMemory].
	Memory uint64
	// Threads is how many threads the program will start. The space that they
	// reserve for their stacks, and hardly use, does not count against Memory.
	Threads int
	// Background lowers the priority, so that an editor stays quick.
	Background bool
	// Grace is the time between asking the program to stop and killing it.
	// Zero means half a second.
	Grace time.Duration
}

// An Exit says how a program ended.
type Exit struct {
	// Code is negative after a signal.
	Code int
	// Status is for people, such as "exit status 1" or "signal: killed".
	Status string
	// Stderr is the start of what the program wrote there.
	Stderr string
	// OverMemory says that we killed the program for its size. That happens only
	// on macOS. Elsewhere an allocation fails, and the program reports it.
	OverMemory bool
}

var running atomic.Int64

// Running reports whether any call of [Run] is under way.
func Running() bool { return running.Load() > 0 }

// Run runs a command, and returns when it has ended, its output is written, and
// all that it started has been killed. They also end if this process dies, however it dies.
//
// An exit code other than zero is no error. When ctx ends, the error is its
// cause. A program that is not in PATH gives [exec.ErrNotFound].
func Run(ctx context.Context, command Command) (Exit, error) {
	path, err := exec.LookPath(command.Program)
	if err != nil {
		return Exit{}, err
	}
	running.Add(1)
	defer running.Add(-1)
	command.Program = path
	command.Memory = cmp.Or(command.Memory, DefaultMemory)
	command.Grace = cmp.Or(command.Grace, defaultGrace)

	stdout, finishOutput, err := relay(command.Stdout)
	if err != nil {
		return Exit{}, err
	}
	argv := commandLine(command)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var stderr cappedBuffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Stdin, stdout, &stderr
	cmd.Dir, cmd.WaitDelay = command.Dir, command.Grace
	overMemory, err := runConfined(cmd, command)
	outputErr := finishOutput()
	exit := Exit{cmd.ProcessState.ExitCode(), cmd.ProcessState.String(), stderr.text.String(), overMemory}
	switch {
	case ctx.Err() != nil:
		return exit, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return exit, fmt.Errorf("starting %s: %w", path, err)
	case outputErr != nil:
		return exit, fmt.Errorf("passing on the output of %s: %w", path, outputErr)
	}
	return exit, nil
}

// A cappedBuffer keeps the start of what is written to it.
type cappedBuffer struct{ text strings.Builder }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	b.text.Write(p[:min(len(p), maxStderr-b.text.Len())])
	return len(p), nil
}
