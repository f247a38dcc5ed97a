package solve

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/blame"
	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/profile"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/solve/inspect"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// A run keeps its latest answer sets, up to this many and with this many atoms in all.
const (
	maxAnswers = 1000
	maxAtoms   = 3_000_000
)

// noticeDelay is how long answers are gathered before the client is notified.
const noticeDelay = 100 * time.Millisecond

// A run is one search for the answer sets of one version of a program.
type run struct {
	cancel context.CancelFunc
	// loaded is closed once call and sources are set, or will never be.
	loaded  chan struct{}
	call    invoke.Call
	sources workspace.Sources

	running bool
	// replaced says that the run is no longer its session's current one, and must show nothing.
	replaced bool
	result   answers.Result
	sets     []*answers.Set
	atoms    int // in all sets
	// problems are the errors that stopped the run, or the conflict of a program without an answer set.
	problems []source.Problem

	counts inspect.Demand[*profile.Profile]
	// hidden has all atoms of the set hiddenOf.
	hidden   *inspect.Demand[*answers.Set]
	hiddenOf *answers.Set
}

// start replaces a session's run by a new one. The caller holds the lock.
func (s *solver) start(snapshot *workspace.Snapshot, session *session, asked bool) {
	if last := session.current; last != nil {
		last.stop()
		last.replaced = true
		if len(last.sets) > 0 {
			session.previous = last
		}
	}
	ctx, cancel := context.WithCancel(s.Editor.Session())
	r := &run{cancel: cancel, loaded: make(chan struct{}), running: true, result: answers.Result{Status: answers.Unknown}}
	session.current, session.onSave = r, true
	s.setProblems(session, nil)
	s.notify(session, asked && session.limit > 0)

	setup, limit, progressTitle := session.setup, session.limit, ""
	if limit > 0 {
		progressTitle = "Solving " + filepath.Base(session.main())
	}
	markLoaded := sync.OnceFunc(func() { close(r.loaded) })
	load := sync.OnceValue(func() error {
		defer markLoaded()
		return s.load(ctx, snapshot, session, r, setup)
	})
	ended := s.Work.Start(ctx, solveWork.On(session.main()), progressTitle, func(attempt context.Context, _ *editor.Progress) error {
		if err := load(); err != nil || limit == 0 {
			return err
		}
		return s.search(attempt, snapshot, session, r, limit)
	})
	s.Editor.Go(func() {
		err := <-ended
		cancel()
		markLoaded()
		s.finish(session, r, err, asked && limit > 0)
	})
}

// stop ends a run's search, and the work for its hints and hovers. The caller holds the lock.
func (r *run) stop() {
	r.cancel()
	r.counts.Cancel()
	if r.hidden != nil {
		r.hidden.Cancel()
	}
}

// update changes a run under the lock, unless it has been replaced.
func (s *solver) update(r *run, change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !r.replaced {
		change()
	}
}

func (s *solver) load(ctx context.Context, snapshot *workspace.Snapshot, session *session, r *run, setup family.Run) error {
	setup = withCurrentConstants(ctx, snapshot, setup)
	p, err := loadProgram(snapshot, setup.Paths)
	if err != nil {
		return err
	}
	sources := workspace.Sources{}
	for _, file := range p.Files {
		sources[file.Path] = file.File
	}
	paths := resolved(p.Paths())
	s.mu.Lock()
	defer s.mu.Unlock()
	r.call, r.sources = invoke.Call{Program: p, Constants: setup.Constants}, sources
	if !r.replaced {
		session.setup, session.paths = setup, paths
	}
	return nil
}

func loadProgram(snapshot *workspace.Snapshot, paths []string) (*program.Program, error) {
	var mains []*source.File
	for _, path := range paths {
		file, err := snapshot.Newest(path)
		if err != nil {
			return nil, err
		}
		mains = append(mains, file)
	}
	return program.LoadAll(mains, snapshot.ReaderFor(paths[0]), program.Options{Parse: snapshot.Syntax}), nil
}

// search solves, and explains if there is no answer set. Learning may interrupt it, and it then starts afresh.
func (s *solver) search(attempt context.Context, snapshot *workspace.Snapshot, session *session, r *run, limit int) error {
	s.update(r, func() { r.result, r.sets, r.atoms = answers.Result{Status: answers.Unknown}, nil, 0 })
	options, call := snapshot.Options(), r.call
	ctx, cancel := clingo.WithTimeLimit(attempt, options.TimeLimit)
	defer cancel()
	if !mayOptimize(call.Program) {
		call.Request.Defaults = []string{fmt.Sprint("--models=", limit)}
	}
	result := answers.Solve(ctx, options.Solver, call, func(set *answers.Set) {
		s.update(r, func() {
			r.add(set)
			s.notifySoon(session)
		})
	})
	setProblems := func(problems []source.Problem) {
		s.update(r, func() {
			r.result, r.problems = result, problems
			s.setProblems(session, slices.Concat(result.Problems, problems))
			s.notifySoon(session)
		})
	}
	setProblems(slices.DeleteFunc(slices.Clone(result.Problems), func(p source.Problem) bool { return p.Severity != source.Error }))
	if result.Status == answers.Unsatisfiable {
		conflict := blame.Explain(ctx, options.Solver, call, func(early blame.Conflict) { setProblems(early.Problems()) })
		setProblems(conflict.Problems())
	}
	return attempt.Err()
}

// mayOptimize reports whether a limit on the answers could end the search before the best one.
func mayOptimize(p *program.Program) bool {
	return slices.ContainsFunc(p.Statements, func(statement program.Statement) bool {
		if head := statement.Node.Child(0); head.Kind() == syntax.TheoryAtom {
			name := head.Child(0).Name()
			return name == "minimize" || name == "maximize"
		}
		return statement.Kind == syntax.Optimize || statement.Kind == syntax.WeakConstraint
	})
}

// add keeps a set, which may be a fuller version of the last one, and drops the oldest ones past the limits.
func (r *run) add(set *answers.Set) {
	if last := len(r.sets) - 1; last >= 0 && r.sets[last].Number == set.Number {
		r.atoms -= r.sets[last].Size()
		r.sets = r.sets[:last]
	}
	r.result.Record(set)
	r.sets = append(r.sets, set)
	r.atoms += set.Size()
	for len(r.sets) > maxAnswers || len(r.sets) > 1 && r.atoms > maxAtoms {
		r.atoms -= r.sets[0].Size()
		r.sets = slices.Delete(r.sets, 0, 1)
	}
}

func (s *solver) finish(session *session, r *run, err error, asked bool) {
	s.update(r, func() {
		r.running = false
		if r.result.Err == nil && !r.result.Complete {
			r.result.Err = err
		}
		s.notify(session, false)
		if asked && !s.Editor.Can.Answers {
			s.Editor.Show(protocol.MessageTypeInfo, session.plainMessage())
		}
	})
}

// message says why a run has no full result, or is empty.
func (r *run) message() string {
	switch err := r.result.Err; {
	case err == nil || r.running || invoke.IsFaulty(err):
		return ""
	case errors.Is(err, context.Canceled):
		return "the search was stopped"
	default:
		return err.Error()
	}
}

// summary returns the state of a run in a few words.
func (r *run) summary() string {
	switch {
	case r.running && r.result.Status == answers.Unknown:
		return "solving…"
	case r.running && r.result.Status == answers.Unsatisfiable:
		return "no answer set; looking for the cause…"
	case r.running && len(r.result.Cost) > 0:
		return "cost " + answers.FormatCost(r.result.Cost) + ", improving…"
	case invoke.IsFaulty(r.result.Err):
		return "the program has errors"
	}
	return r.result.Summary()
}

// A Notice tells the client that what nfa/answers would say of a program has changed.
type Notice struct {
	URI string `json:"uri"`
	// Reveal says that the user has asked to see the answers.
	Reveal bool `json:"reveal"`
}

// notify tells the client of a change. The caller holds the lock.
func (s *solver) notify(session *session, reveal bool) {
	if s.Editor.Can.Answers {
		s.Editor.Notify("nfa/answersChanged", editor.JSON(Notice{URI: string(mapper.URI(session.main())), Reveal: reveal}))
	}
	s.Editor.Refresh()
}

// notifySoon is notify for changes that may come thousands of times a second.
func (s *solver) notifySoon(session *session) {
	if session.noticeDue {
		return
	}
	session.noticeDue = true
	time.AfterFunc(noticeDelay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		session.noticeDue = false
		s.notify(session, false)
	})
}
