// Package clingo runs the clingo program. It knows nothing of automata.
package clingo

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"
)

// The limits on the work for one sample, unless the user sets others.
const (
	DefaultTimeLimit   = 60 * time.Second
	DefaultMemoryLimit = 2 << 30
)

// The reasons for which a call ends with no verdict. Test for them with errors.Is.
var (
	ErrMissing     = errors.New("clingo was not found")
	ErrTimeLimit   = errors.New("the time limit was reached")
	ErrMemoryLimit = errors.New("the memory limit was reached")
	// ErrProgram means that clingo refused the program; the outcome's messages say why.
	ErrProgram = errors.New("clingo refused the program")
)

// Config says how to run clingo. The zero value has the defaults.
type Config struct {
	// Command is an argument list, never run by a shell.
	Command []string
	// Jobs is how many cores all calls together may use.
	Jobs int
	// MemoryLimit is in bytes, for each process.
	MemoryLimit uint64
	// AllowScripts lets #script blocks run. Callers that build programs enforce it.
	AllowScripts bool
	// Background lowers clingo's priority, so that an editor stays quick.
	Background bool
	// Queued says that Command may wait in a cluster's queue. The wait for
	// clingo's first output is then not charged to the time limit, and the
	// command gets time to withdraw its job. It is always set for srun.
	Queued bool
	// Refusal, if set, is why clingo must not run. It is then as good as missing.
	Refusal error
}

// A Solver runs clingo, and makes calls wait while all its cores are in use.
// It is safe for concurrent use.
type Solver struct {
	config Config
	cores  *semaphore.Weighted
}

// New returns a solver. It does not look for clingo yet.
func New(config Config) *Solver {
	if len(config.Command) == 0 {
		config.Command = []string{"clingo"}
	}
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	config.Queued = config.Queued || filepath.Base(config.Command[0]) == "srun"
	config.MemoryLimit = cmp.Or(config.MemoryLimit, DefaultMemoryLimit)
	return &Solver{config, semaphore.NewWeighted(int64(config.Jobs))}
}

// Config returns the configuration with its defaults filled in.
func (s *Solver) Config() Config { return s.config }

// A Request is one call of clingo.
type Request struct {
	// Program goes to standard input.
	Program string
	Args    []string
	// Threads is how many of the solver's cores the call takes; at least one.
	Threads int
	// AllModels keeps every model that clingo prints, not only the last.
	AllModels bool
}

// Solve runs clingo once, and returns only when the process is gone. With an
// error the verdict is never Unsatisfiable, but the outcome has the messages
// and models that came before it. When ctx ends, the error is its cause.
func (s *Solver) Solve(ctx context.Context, request Request) (Outcome, error) {
	args := append([]string{"--stats", "--fast-exit"}, request.Args...)
	threads := min(max(request.Threads, 1), s.config.Jobs, maxThreads)
	if threads > 1 {
		args = append(args, "--parallel-mode="+strconv.Itoa(threads))
	}
	output := outputReader{keepAll: request.AllModels}
	exit, err := s.run(ctx, args, threads, request.Program, output.line)
	outcome := output.outcome
	outcome.Messages = parseMessages(exit.stderr)
	if err == nil {
		err = s.judge(ctx, &output, exit)
	}
	if err != nil && outcome.Verdict == Unsatisfiable {
		outcome.Verdict = Unknown
	}
	return outcome, err
}

// judge returns why a finished call cannot be believed, or nil.
func (s *Solver) judge(ctx context.Context, output *outputReader, exit exit) error {
	detail := lastWords(exit.stderr)
	if err := checkVersion(output.version); err != nil {
		return err
	}
	switch {
	case output.agreesWith(exit.code):
		return nil
	case exit.code == exitMemory || exit.overMemory || isOutOfMemory(exit.stderr):
		return fmt.Errorf("%w (%s)", ErrMemoryLimit, humanize.IBytes(s.config.MemoryLimit))
	case exit.code == exitError || strings.Contains(exit.stderr, "*** ERROR") && exit.code == exitUsage:
		return fmt.Errorf("%w%s", ErrProgram, detail)
	case exit.code < 0 || output.interrupted:
		return fmt.Errorf("clingo was stopped from outside (%s)", exit.status)
	case output.version == "":
		// A clingo that is too old may fail on our options before it names itself.
		if _, err := s.Version(ctx); errors.Is(err, errTooOld) {
			return err
		}
	}
	return fmt.Errorf("%s gave no answer that can be read (%s)%s", s.config.Command[0], exit.status, detail)
}

// Reserve waits for cores on behalf of work that runs in place of clingo. As
// for a call, the wait is not charged to the time limit. The work is own time.
func (s *Solver) Reserve(ctx context.Context, cores int) (release func(), err error) {
	weight := int64(min(max(cores, 1), s.config.Jobs))
	defer clockOf(ctx).enqueue().finish()
	if s.cores.Acquire(ctx, weight) != nil {
		return nil, context.Cause(ctx)
	}
	return func() { s.cores.Release(weight) }, nil
}

// Find returns the path of the command's program, or an ErrMissing that says how to install it.
func (s *Solver) Find() (string, error) {
	if s.config.Refusal != nil {
		return "", s.config.Refusal
	}
	path, err := exec.LookPath(s.config.Command[0])
	if err != nil {
		return "", fmt.Errorf("%w (looked for %q); install it with: %s", ErrMissing, s.config.Command[0], installCommand())
	}
	return path, nil
}

const (
	maxThreads = 64 // clingo's own limit
	maxLine    = 256 << 20
	maxStderr  = 1 << 20
)

// stopGrace is how long a process has between being asked to stop and being
// killed. A launcher that is killed leaves its job behind, so it gets longer.
func (c Config) stopGrace() time.Duration {
	if c.Queued {
		return 30 * time.Second
	}
	return time.Second / 2
}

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
	if s.cores.Acquire(ctx, int64(cores)) != nil {
		return exit{}, context.Cause(ctx)
	}
	defer s.cores.Release(int64(cores))
	if !s.config.Queued {
		call.begin()
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cmd := exec.CommandContext(ctx, path, slices.Concat(s.config.Command[1:], args)...)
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
