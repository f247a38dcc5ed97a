package clingo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"nfa-lsp/process"
)

// maxLine is the longest line of output that is read. A whole answer set is one line.
const maxLine = 256 << 20

type exit struct {
	code       int // negative after a signal
	status     string
	stderr     string
	overMemory bool
}

// run starts the command and hands each line of its output to onLine.
func (s *Solver) run(ctx context.Context, args []string, cores int, input string, onLine func(string)) (exit, error) {
	command, err := s.Require()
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
	stdout, output := io.Pipe()
	read := make(chan struct{})
	go func() {
		defer close(read)
		lines := bufio.NewScanner(stdout)
		lines.Buffer(nil, maxLine)
		lines.Split(wholeLines)
		for lines.Scan() {
			call.begin()
			onLine(lines.Text())
		}
		if err := lines.Err(); err != nil {
			cancel(fmt.Errorf("reading clingo's output: %w", err))
			stdout.Close()
		}
	}()
	ended, err := process.Run(ctx, process.Command{
		Program:    command[0],
		Args:       slices.Concat(s.config.launchOptions(cores), command[1:], args),
		Stdin:      strings.NewReader(input),
		Stdout:     output,
		Memory:     s.config.MemoryLimit,
		Threads:    cores,
		Background: s.config.Background,
		Grace:      s.config.stopGrace(),
	})
	output.Close()
	<-read
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return exit{ended.Code, ended.Status, ended.Stderr, ended.OverMemory}, err
}

// wholeLines drops a last line that has no line break. A clingo that is killed
// may leave half an answer set, which must not pass for a whole one.
func wholeLines(data []byte, _ bool) (advance int, line []byte, err error) {
	return bufio.ScanLines(data, false)
}
