// Package clingo runs the clingo program. It knows nothing of automata.
package clingo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"
)

// The reasons for which a call ends with no verdict. Test for them with errors.Is.
var (
	ErrMissing     = errors.New("clingo was not found")
	ErrTimeLimit   = errors.New("the time limit was reached")
	ErrMemoryLimit = errors.New("the memory limit was reached")
	// ErrProgram means that clingo refused the program; the outcome's messages say why.
	ErrProgram = errors.New("clingo refused the program")
	// ErrCommand means that clingo refused an option of the user's command.
	ErrCommand = errors.New("the clingo command has an option that cannot be used")
)

// A Solver runs clingo, and makes calls wait while all its cores are in use.
// It is safe for concurrent use.
type Solver struct {
	config Config
	cores  *semaphore.Weighted
	finder finder
	// commandOptions holds the names of the options that the command was found to set itself.
	commandOptions sync.Map
}

// New returns a solver. It does not look for clingo yet.
func New(config Config) *Solver {
	if len(config.Command) == 0 {
		config.Command = []string{defaultCommand}
	}
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	config.Queued = config.Queued || config.onSlurm()
	config.MemoryLimit = cmp.Or(config.MemoryLimit, DefaultMemoryLimit)
	return &Solver{config: config, cores: semaphore.NewWeighted(int64(config.Jobs))}
}

// Config returns the configuration with its defaults filled in.
func (s *Solver) Config() Config { return s.config }

// maxThreads is clingo's own limit.
const maxThreads = 64

// A Request is one call of clingo.
type Request struct {
	// Program goes to standard input.
	Program string
	Args    []string
	// Defaults are options, each written --NAME or --NAME=VALUE, that give way
	// to the same option in Args or in the user's command.
	Defaults []string
	// Threads is how many of the solver's cores the call takes; at least one.
	Threads int
	// Split makes the threads share out one search, where they would otherwise
	// race with different strategies. That is faster for a refutation.
	Split bool
	// AllModels keeps every model that clingo prints, not only the last.
	AllModels bool
	// OnModel, if set, is called with each model as it arrives, with its number from 1.
	// A model's assignment and cost come on later lines, and each of them
	// brings a further call with the same number.
	OnModel func(number int, model Model)
}

// Solve runs clingo once, and returns only when the process is gone. With an
// error the verdict is never Unsatisfiable, but the outcome has the messages
// and models that came before it. When ctx ends, the error is its cause.
func (s *Solver) Solve(ctx context.Context, request Request) (Outcome, error) {
	threads := min(max(request.Threads, 1), s.config.Jobs, maxThreads)
	defaults := slices.Concat([]string{"--stats", "--fast-exit"}, parallelOptions(threads, request.Split), request.Defaults)
	for {
		defaults = slices.DeleteFunc(defaults, func(option string) bool {
			_, inCommand := s.commandOptions.Load(optionName(option))
			return inCommand || countOption(request.Args, optionName(option)) > 0
		})
		outcome, err := s.solveWith(ctx, request, slices.Concat(defaults, request.Args), threads)
		// Only clingo can tell which options the command sets, as that may be a script.
		refusal, refused := errors.AsType[*optionError](err)
		if !refused || !refusal.repeated || countOption(defaults, refusal.option) == 0 {
			return outcome, err
		}
		s.commandOptions.Store(refusal.option, true)
	}
}

func parallelOptions(threads int, split bool) []string {
	mode := "--parallel-mode=" + strconv.Itoa(threads)
	switch {
	case threads == 1:
		return nil
	case split:
		return []string{mode + ",split", "--configuration=tweety"}
	}
	return []string{mode}
}

func (s *Solver) solveWith(ctx context.Context, request Request, args []string, threads int) (Outcome, error) {
	output := outputReader{keepAll: request.AllModels, onModel: request.OnModel}
	var first time.Time
	exit, err := s.run(ctx, args, threads, request.Program, func(line string) {
		if first.IsZero() {
			first = time.Now()
		}
		output.line(line)
	})
	outcome := output.outcome
	if outcome.Stats.Calls == 0 && !first.IsZero() {
		// It was killed before it could report, as srun does on a cancel.
		outcome.Stats.Time = time.Since(first)
	}
	outcome.Messages = parseMessages(exit.stderr)
	if err == nil {
		err = s.callError(ctx, &output, exit, args)
	}
	if err != nil && outcome.Verdict == Unsatisfiable {
		outcome.Verdict = Unknown
	}
	outcome.Complete = outcome.Complete && err == nil
	// clingcon optimises by itself, and ends without OPTIMUM FOUND.
	if outcome.Complete && output.theoryCost {
		outcome.Optimal = true
	}
	return outcome, err
}

// callError returns why the output of a finished call cannot be trusted, or nil.
func (s *Solver) callError(ctx context.Context, output *outputReader, exit exit, args []string) error {
	detail := failureDetail(exit.stderr)
	if err := output.banner.check(); err != nil {
		return err
	}
	refusal := refusedCommandOption(exit, args)
	isUsageError := exit.code == exitUsage && strings.Contains(exit.stderr, "*** ERROR")
	switch {
	case output.agreesWith(exit.code):
		return nil
	case exit.code == exitMemory || exit.overMemory || isOutOfMemory(exit.stderr):
		return fmt.Errorf("%w (%s)", ErrMemoryLimit, humanize.IBytes(s.config.MemoryLimit))
	case refusal != nil:
		return refusal
	case exit.code == exitError || isUsageError:
		return fmt.Errorf("%w%s", ErrProgram, detail)
	case exit.code < 0 || output.interrupted:
		return fmt.Errorf("clingo was stopped from outside (%s)", exit.status)
	case output.banner.name == "":
		// A clingo that is too old may fail on our options before it names itself.
		if _, err := s.Version(ctx); errors.Is(err, errTooOld) {
			return err
		}
	}
	return fmt.Errorf("%s gave no answer that can be read (%s)%s", s.config.Command[0], exit.status, detail)
}

// Reserve waits for some of the solver's cores, for work that is done in clingo's place.
func (s *Solver) Reserve(ctx context.Context, cores int) (release func(), err error) {
	weight, waiting := int64(min(cores, s.config.Jobs)), clockOf(ctx).enqueue()
	defer waiting.finish()
	if s.cores.Acquire(ctx, weight) != nil {
		return nil, context.Cause(ctx)
	}
	return func() { s.cores.Release(weight) }, nil
}
