package clingo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"nfa-lsp/clingo/install"
)

// defaultCommand stands for the clingo on PATH or, if there is none, for one that is installed elsewhere.
const defaultCommand = "clingo"

// retryInterval is how long a search outside PATH that found nothing is not repeated.
const retryInterval = 10 * time.Second

// ErrNotInstalled is the [ErrMissing] of the default command. Installing clingo would cure it.
var ErrNotInstalled = fmt.Errorf("%w on PATH, in a conda environment, in Homebrew or in Python", ErrMissing)

// A finder remembers the clingo outside PATH.
type finder struct {
	workspace atomic.Value // of []string
	onMissing atomic.Value // of func(error)

	mu       sync.Mutex
	command  []string
	searched time.Time
}

// Find returns the command with the path of its program, or an ErrMissing that says what to do.
func (s *Solver) Find() ([]string, error) {
	if s.config.Refusal != nil {
		return nil, s.config.Refusal
	}
	path, err := exec.LookPath(s.config.Command[0])
	switch {
	case err == nil:
		return slices.Concat([]string{path}, s.config.Command[1:]), nil
	case s.config.Command[0] != defaultCommand:
		return nil, fmt.Errorf("%w (looked for %q). Correct the command, or leave it out and install it with `nfa-lsp doctor --install`", ErrMissing, s.config.Command[0])
	}
	command := s.finder.find(s.machine())
	if command == nil {
		return nil, fmt.Errorf("%w. Install it with `nfa-lsp doctor --install`", ErrNotInstalled)
	}
	return slices.Concat(command, s.config.Command[1:]), nil
}

// PlanInstall returns the way in which clingo would be installed.
func (s *Solver) PlanInstall(inTerminal bool) (install.Plan, error) {
	return s.machine().Plan(inTerminal)
}

// Install carries out a plan, and returns an error unless clingo is found afterwards.
func (s *Solver) Install(ctx context.Context, plan install.Plan, input io.Reader, output io.Writer) error {
	if err := plan.Run(ctx, input, output); err != nil {
		return err
	}
	s.finder.mu.Lock()
	s.finder.searched = time.Time{}
	s.finder.mu.Unlock()
	if _, err := s.Find(); err != nil {
		return fmt.Errorf("%s has ended, but no clingo of version 5.4 or later can be found. Get one from https://potassco.org", plan.Manager)
	}
	return nil
}

// SetWorkspace names the folders from which nothing is run to find or install clingo.
func (s *Solver) SetWorkspace(folders ...string) { s.finder.workspace.Store(folders) }

// OnMissing sets a function that is called whenever a call fails because clingo is missing.
func (s *Solver) OnMissing(listener func(error)) { s.finder.onMissing.Store(listener) }

// Require is Find for work that needs clingo now, so a failure also goes to the listener of [Solver.OnMissing].
func (s *Solver) Require() ([]string, error) {
	command, err := s.Find()
	if listener, _ := s.finder.onMissing.Load().(func(error)); listener != nil && errors.Is(err, ErrMissing) {
		listener(err)
	}
	return command, err
}

func (s *Solver) machine() install.Machine {
	folders, _ := s.finder.workspace.Load().([]string)
	return install.Machine{Workspace: folders}
}

func (f *finder) find(machine install.Machine) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.command != nil {
		if _, err := exec.LookPath(f.command[0]); err == nil {
			return f.command
		}
	} else if time.Since(f.searched) < retryInterval {
		return nil
	}
	f.command = machine.Find(isRecentClingo)
	f.searched = time.Now()
	return f.command
}

func isRecentClingo(answer string) bool {
	for line := range strings.Lines(answer) {
		if found := parseBanner(strings.TrimSpace(line)); found.isClingo() {
			return found.check() == nil
		}
	}
	return false
}
