// Package solve runs any clingo program from the editor: once when the user
// asks, and from then on at each save. It works out all that a client shows of
// the answer sets, and explains a program that has none.
package solve

import (
	"errors"
	"slices"
	"sync"

	"nfa-lsp/clingo/family"
	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// The commands. The workbench serves Profile for the encodings of automata.
const (
	Solve       = "nfa.solve"
	SolveWith   = "nfa.solveWith"
	SolveMore   = "nfa.solveMore"
	StopSolving = "nfa.stopSolving"
	ShowAnswers = "nfa.showAnswers"
	Profile     = "nfa.profile"
)

const (
	solveWork   work.Kind = "solve"
	profileWork work.Kind = "profile a program"
	atomsWork   work.Kind = "hidden atoms"
)

const (
	// firstAnswers is how many answer sets a run looks for, and moreAnswers the factor of each request for more.
	firstAnswers = 10
	moreAnswers  = 10
	// maxSessions is how many programs are followed at one time.
	maxSessions = 8
)

var errNotRun = errors.New("this file has not been run. Run it first")

type solver struct {
	*feature.Host

	// mu guards the sessions and their runs.
	mu       sync.Mutex
	sessions []*session // the one that was started last comes first
}

// A session is a program that the user has asked to run or to profile.
type session struct {
	setup family.Run
	// limit is how many answer sets to look for. It is 0 for a program that is only profiled.
	limit int
	// onSave says that each save of one of paths runs the program again.
	onSave bool
	paths  []string // with links resolved
	// previous is the last run before the current one that found an answer, or nil.
	current, previous *run
	// chosen is the number of the answer that the client last asked for, or 0.
	chosen int
	// noticeDue says that a notice of the run's progress will soon be sent.
	noticeDue bool
}

// main returns the path by which the session is known.
func (s *session) main() string { return s.setup.Paths[0] }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	s := &solver{Host: host}
	return feature.Feature{
		For:   workspace.ASP,
		Hover: s.hover, InlayHints: s.hints, CodeLenses: s.lenses, CodeActions: s.actions,
		Saved: s.saved, Closed: s.closed,
		Commands: map[string]feature.Handler{
			Solve: s.solve, SolveWith: s.solveWith, SolveMore: s.solveMore, StopSolving: s.stop, ShowAnswers: s.show, Profile: s.profile,
		},
		Requests: map[string]feature.Handler{"nfa/answers": s.answers, "nfa/derivations": s.derivations},
	}
}

// isStandalone reports whether a file is a program that can run without the facts of a sample.
func isStandalone(r *feature.Request) bool {
	return r.Kind(r.File.Path) == workspace.ASP && !encoding.Is(r.Program(r.File)) && len(r.Users(r.File.Path)) == 0
}

// sessionOf returns the latest session whose program has a file, or nil. The caller holds the lock.
func (s *solver) sessionOf(path string) *session {
	path = workspace.Resolve(path)
	i := slices.IndexFunc(s.sessions, func(session *session) bool { return slices.Contains(session.paths, path) })
	if i < 0 {
		return nil
	}
	return s.sessions[i]
}

// withSession calls a function on a file's session under the lock, or returns errNotRun.
func (s *solver) withSession(path string, do func(*session)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.sessionOf(path)
	if session == nil {
		return errNotRun
	}
	do(session)
	return nil
}

// open starts a session, in the place of any that has the same main file, and returns its first run.
func (s *solver) open(snapshot *workspace.Snapshot, setup family.Run, limit int) *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	opened := &session{setup: setup, limit: limit, paths: resolved(setup.Paths)}
	s.drop(func(other *session) bool { return other.main() == opened.main() })
	if len(s.sessions) == maxSessions {
		oldest := s.sessions[maxSessions-1]
		s.drop(func(other *session) bool { return other == oldest })
	}
	s.sessions = slices.Insert(s.sessions, 0, opened)
	s.start(snapshot, opened, true)
	return opened.current
}

// drop ends some sessions, and takes back their problems. The caller holds the lock.
func (s *solver) drop(ends func(*session) bool) {
	s.sessions = slices.DeleteFunc(s.sessions, func(session *session) bool {
		if !ends(session) {
			return false
		}
		session.current.stop()
		session.current.replaced = true
		s.setProblems(session, nil)
		s.notify(session, false)
		return true
	})
}

func (s *solver) setProblems(session *session, problems []source.Problem) {
	s.Problems.Set(solveWork.On(session.main()).String(), problems)
}

// solve runs a file as it was run last, unless the command names other files.
func (s *solver) solve(r *feature.Request) (any, error) {
	if len(r.Arguments) > 0 {
		return nil, s.chooseAndOpen(r, false)
	}
	err := s.withSession(r.File.Path, func(session *session) {
		session.limit = max(session.limit, firstAnswers)
		s.start(r.Snapshot, session, true)
	})
	if err == nil {
		return nil, nil
	}
	return nil, s.chooseAndOpen(r, false)
}

func (s *solver) solveWith(r *feature.Request) (any, error) { return nil, s.chooseAndOpen(r, true) }

func (s *solver) chooseAndOpen(r *feature.Request, alwaysAsk bool) error {
	if !isStandalone(r) {
		return errors.New("only a standalone clingo program can be run. To learn from a sample with its encoding, save either file")
	}
	setup, chosen, err := s.choose(r, alwaysAsk)
	if chosen {
		// The user may have saved while the question was open.
		s.open(s.Store.Snapshot(), setup, firstAnswers)
	}
	return err
}

func (s *solver) solveMore(r *feature.Request) (any, error) {
	return nil, s.withSession(r.File.Path, func(session *session) {
		session.limit = min(max(session.limit, firstAnswers)*moreAnswers, maxAnswers)
		s.start(r.Snapshot, session, true)
	})
}

// stop ends the search and the runs at each save. The answers so far stay.
func (s *solver) stop(r *feature.Request) (any, error) {
	return nil, s.withSession(r.File.Path, func(session *session) {
		session.onSave = false
		session.current.stop()
		s.notify(session, false)
	})
}

func (s *solver) saved(snapshot *workspace.Snapshot, file *source.File) {
	path := workspace.Resolve(file.Path)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.sessions {
		if !slices.Contains(session.paths, path) {
			continue
		}
		// Saving several files at once must start only one run. A second would replace the previous
		// run, against which the changes in the answers are shown.
		last := session.current
		upToDate := last.sources != nil && last.result.Err == nil && !snapshot.Stale(last.sources)
		if session.onSave && !upToDate {
			s.start(snapshot, session, false)
		} else {
			s.notify(session, false)
		}
	}
}

// closed ends the sessions of which no file is open any more.
func (s *solver) closed(path string) {
	path = workspace.Resolve(path)
	open := resolved(s.Store.Snapshot().Open())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(func(session *session) bool {
		inUse := slices.ContainsFunc(session.paths, func(path string) bool { return slices.Contains(open, path) })
		return slices.Contains(session.paths, path) && !inUse
	})
}

func resolved(paths []string) []string {
	targets := make([]string, len(paths))
	for i, path := range paths {
		targets[i] = workspace.Resolve(path)
	}
	return targets
}
