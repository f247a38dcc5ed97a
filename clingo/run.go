package clingo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
)

const (
	maxLine   = 256 << 20
	maxStderr = 1 << 20
)

type exit struct {
	code       int // negative after a signal
	status     string
	stderr     string
	overMemory bool
}

// run starts the command and hands each line of its output to onLine.
func (s *Solver) run(ctx context.Context, args []string, cores int, input string, onLine func(string)) (exit, error) {
	path, err := s.Find()
	if err != nil {
		return exit{}, err
	}
	call := clockOf(ctx).enqueue()
	defer call.finish()
	release, err := s.Reserve(ctx, cores)
	if err != nil {
		return exit{}, err
	}
	defer release()
	if !s.config.Queued {
		call.begin()
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cmd := exec.CommandContext(ctx, path, slices.Concat(s.config.launchOptions(cores), s.config.Command[1:], args)...)
	stdout, output := io.Pipe()
	stderr := cappedBuffer{}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), output, &stderr, s.config.stopGrace()
	read := make(chan struct{})
	go func() {
		defer close(read)
		lines := bufio.NewScanner(stdout)
		lines.Buffer(nil, maxLine)
		for lines.Scan() {
			call.begin()
			onLine(lines.Text())
		}
		if err := lines.Err(); err != nil {
			cancel(fmt.Errorf("reading clingo's output: %w", err))
			stdout.Close()
		}
	}()
	overMemory, err := runConfined(cmd, s.config)
	output.Close()
	<-read
	result := exit{cmd.ProcessState.ExitCode(), cmd.ProcessState.String(), stderr.text.String(), overMemory}
	switch {
	case ctx.Err() != nil:
		return result, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return result, fmt.Errorf("starting clingo: %w", err)
	}
	return result, nil
}

// A cappedBuffer keeps the start of what is written to it.
type cappedBuffer struct{ text strings.Builder }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	b.text.Write(p[:min(len(p), maxStderr-b.text.Len())])
	return len(p), nil
}
