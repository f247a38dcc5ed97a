package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/profile"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/solve/inspect"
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

// counts returns a run's profile. It waits for the run's program to be loaded.
func (s *solver) counts(ctx context.Context, r *run) (*profile.Profile, error) {
	select {
	case <-r.loaded:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.call.Program == nil {
		return nil, errors.New("a file of the program cannot be read")
	}
	return r.counts.Get(ctx, s.Host, profileWork.On(r.call.Program.Paths()[0]), func(ctx context.Context, solver *clingo.Solver) (*profile.Profile, error) {
		counts, problems, err := profile.Count(ctx, solver, r.call)
		for _, problem := range problems {
			if invoke.IsFaulty(err) && problem.Severity == source.Error {
				return nil, fmt.Errorf("%s: %s", problem.Location, problem.Message)
			}
		}
		return counts, err
	})
}

// hints put the number of its ground instances after each rule. They wait for
// the search to end, as they need a call of clingo of their own.
func (s *solver) hints(r *feature.Request) []protocol.InlayHint {
	var finished *run
	var name string
	_ = s.withSession(r.File.Path, func(session *session) {
		if session.onSave && !session.current.running {
			finished, name = session.current, title(session.setup)
		}
	})
	if finished == nil || r.Stale(finished.sources) {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context, inspect.Patience)
	defer cancel()
	counts, err := s.counts(ctx, finished)
	if err != nil {
		return nil
	}
	// An instance would have the same hint after each of its facts.
	rules := slices.DeleteFunc(slices.Clone(counts.Rules), profile.Rule.IsSingleFact)
	return inspect.Hints(r, &profile.Profile{Total: counts.Total, Rules: rules}, "in "+name)
}

// profile names the rules that dominate, and returns all counts. It solves nothing that the user has not run.
func (s *solver) profile(r *feature.Request) (any, error) {
	if !isPlain(r) {
		return nil, feature.ErrOtherFeature
	}
	var current *run
	var name string
	_ = s.withSession(r.File.Path, func(session *session) {
		if r.Stale(session.current.sources) {
			s.start(r.Snapshot, session, false)
		}
		current, name = session.current, title(session.setup)
	})
	if current == nil {
		setup, chosen, err := s.choose(r, false)
		if !chosen {
			return nil, err
		}
		current, name = s.open(s.Store.Snapshot(), setup, 0), title(setup)
	}
	counts, err := s.counts(r.Context, current)
	if err != nil {
		return nil, cmp.Or(r.Context.Err(), err)
	}
	s.Editor.Show(protocol.MessageTypeInfo, inspect.Summary(counts, "in "+name))
	return counts, nil
}
