package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/profile"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/solve/inspect"
	"nfa-lsp/lsp/work"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

// hover lists a predicate's atoms in the answer that is shown.
func (s *solver) hover(r *feature.Request) (markdown string, at source.Span) {
	predicate, at := inspect.PredicateAt(r)
	if at.End == 0 {
		return "", at
	}
	var shown *run
	var set *answers.Set
	var hidden *inspect.Demand[*answers.Set]
	var name string
	_ = s.withSession(r.File.Path, func(session *session) {
		shown, name = session.displayed(), title(session.setup)
		set = shown.pick(session.chosen)
		if shown.hiddenOf != set {
			shown.hiddenOf, shown.hidden = set, &inspect.Demand[*answers.Set]{}
		}
		hidden = shown.hidden
	})
	if set == nil {
		return "", at
	}
	place := fmt.Sprintf("answer %d of %s", set.Number, export.Code(name))
	if r.Stale(shown.sources) {
		place += " (out of date)"
	}
	if answers.Shows(shown.call.Program, predicate) {
		return inspect.Atoms(set.Of(predicate), place), at
	}
	ctx, cancel := context.WithTimeout(r.Context, inspect.Patience)
	defer cancel()
	all, err := hidden.Get(ctx, s.Host, atomsWork.On(shown.call.Program.Paths()[0]), func(ctx context.Context, solver *clingo.Solver) (*answers.Set, error) {
		return answers.WithHidden(ctx, solver, shown.call, set)
	})
	if err != nil {
		return inspect.NoAtoms(err), at
	}
	return inspect.Atoms(all.Of(predicate), "an answer set that shows as "+place), at
}

// count works out a run's profile, once its program is loaded.
func (r *run) count(ctx context.Context, solver *clingo.Solver) (*profile.Profile, error) {
	select {
	case <-r.loaded:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.call.Program == nil {
		return nil, errors.New("the files of the program could not be read. Run it again")
	}
	counts, problems, err := profile.Count(ctx, solver, r.call)
	for _, problem := range problems {
		if problem.Severity == source.Error {
			return nil, fmt.Errorf("%s: %s", problem.Location, problem.Message)
		}
	}
	return counts, err
}

// hints put the number of its ground instances after each rule. They wait for
// the search to end, as they need a call of clingo of their own.
func (s *solver) hints(r *feature.Request) []protocol.InlayHint {
	var finished *run
	var name string
	var key work.Key
	_ = s.withSession(r.File.Path, func(session *session) {
		// A run that was stopped, or reached a limit before any answer, may be one that never finishes grounding.
		grounds := session.current.result.Err == nil || session.current.result.Count > 0
		if session.onSave && !session.current.running && grounds {
			finished, name, key = session.current, title(session.setup), profileWork.On(session.main())
		}
	})
	if finished == nil || r.Stale(finished.sources) {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context, inspect.Patience)
	defer cancel()
	counts, err := finished.counts.Get(ctx, s.Host, key, finished.count)
	if err != nil {
		return nil
	}
	// An instance would have the same hint after each of its facts.
	rules := slices.DeleteFunc(slices.Clone(counts.Rules), profile.Rule.IsSingleFact)
	return inspect.Hints(r, &profile.Profile{Total: counts.Total, Rules: rules}, "in "+name)
}

// profile names the rules that dominate, and returns all counts. It solves nothing that the user has not run.
func (s *solver) profile(r *feature.Request) (any, error) {
	if !isStandalone(r) {
		return nil, feature.ErrOtherFeature
	}
	var current *run
	var setup family.Run
	_ = s.withSession(r.File.Path, func(session *session) {
		if session.current.sources == nil && !session.current.running || r.Stale(session.current.sources) {
			s.start(r.Snapshot, session, false)
		}
		current, setup = session.current, session.setup
	})
	if current == nil {
		chosen, isChosen, err := s.choose(r, false)
		if !isChosen {
			return nil, err
		}
		current, setup = s.open(s.Store.Snapshot(), chosen, 0), chosen
	}
	counts, err := current.counts.Require(r.Context, s.Host, profileWork.On(setup.Paths[0]), current.count)
	if errors.Is(err, context.Canceled) {
		// Otherwise the next request for hints would start the grounding again.
		s.mu.Lock()
		defer s.mu.Unlock()
		s.drop(func(session *session) bool { return session.current == current && session.limit == 0 })
	}
	if err != nil {
		return nil, err
	}
	s.Editor.Show(protocol.MessageTypeInfo, inspect.Summary(counts, "in "+title(setup)))
	return counts, nil
}
