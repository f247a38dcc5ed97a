// Package setup tells the user when clingo is missing, and installs it.
package setup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// Install is the command. It takes no arguments.
const Install = "nfa.installClingo"

type setup struct {
	*feature.Host
	offered    sync.Once
	installing sync.Mutex
}

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	s := &setup{Host: host}
	host.Store.OnMissingClingo(s.tell)
	return feature.Feature{
		Opened: s.opened, CodeActions: s.actions,
		Commands: map[string]feature.Handler{Install: func(r *feature.Request) (any, error) { return nil, s.install(r.Context) }},
	}
}

// opened tells at once of a command that names no program, and of a missing
// clingo when a program is opened. Most samples are learned without it.
func (s *setup) opened(path string) {
	s.Editor.Go(func() {
		snapshot := s.Store.Snapshot()
		_, err := snapshot.Options().Solver.Find()
		if snapshot.Kind(path) == workspace.ASP || !errors.Is(err, clingo.ErrNotInstalled) {
			s.tell(err)
		}
	})
}

// tell offers to install clingo, or warns of a command that names no program, each once in a session.
func (s *setup) tell(err error) {
	switch {
	case errors.Is(err, clingo.ErrNotInstalled):
		s.offered.Do(func() { s.Editor.Go(s.offer) })
	case errors.Is(err, clingo.ErrMissing):
		s.Editor.WarnOnce("clingo", err.Error())
	}
}

func (s *setup) offer() {
	if err := s.install(s.Editor.Session()); err != nil && !errors.Is(err, context.Canceled) {
		s.Editor.Show(protocol.MessageTypeWarning, err.Error())
	}
}

// actions serve whoever has let the offer pass.
func (s *setup) actions(r *feature.Request) []protocol.CodeAction {
	if result := s.Runs.Result(r.Snapshot, r.File.Path); result == nil || !errors.Is(result.Err, clingo.ErrNotInstalled) {
		return nil
	}
	return []protocol.CodeAction{feature.Action(feature.Command("Install clingo…", Install, r.File.Path))}
}

// install asks for consent to a command, runs it, and goes on learning.
func (s *setup) install(ctx context.Context) error {
	solver := s.Store.Snapshot().Options().Solver
	command, err := solver.Find()
	if err == nil {
		s.Editor.Show(protocol.MessageTypeInfo, "clingo is installed, and runs through "+command[0])
		s.Runs.Reconfigured()
		return nil
	}
	if !errors.Is(err, clingo.ErrNotInstalled) {
		return err
	}
	plan, err := solver.PlanInstall(false)
	if err != nil {
		return fmt.Errorf("%w, and %w", clingo.ErrMissing, err)
	}
	const agree = "Install clingo"
	question := fmt.Sprintf("clingo is needed, and was not found. Install it with %s? That runs: %s", plan.Manager, plan)
	if choice, err := s.Editor.Ask(ctx, question, agree); choice != agree {
		return err
	}
	s.installing.Lock()
	defer s.installing.Unlock()
	if _, err := solver.Find(); err == nil {
		return nil // The user has agreed to two questions.
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	progress := s.Editor.Begin("Installing clingo", cancel)
	defer progress.End("")
	if err := solver.Install(ctx, plan, nil, lastLine{progress}); err != nil {
		return err
	}
	s.Editor.Show(protocol.MessageTypeInfo, "clingo is installed.")
	s.Runs.Reconfigured()
	return nil
}

// A lastLine reports the end of what is written to it as progress.
type lastLine struct{ progress *editor.Progress }

func (l lastLine) Write(output []byte) (int, error) {
	text := strings.TrimSpace(string(output))
	if text != "" {
		l.progress.Report(source.Escape(text[strings.LastIndexAny(text, "\r\n")+1:]))
	}
	return len(output), nil
}
