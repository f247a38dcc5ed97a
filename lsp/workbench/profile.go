package workbench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/solve/inspect"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

// An inspection is what has been worked out, on demand, about one result.
type inspection struct {
	*learn.Result
	counts  inspect.Demand[*profile.Profile]
	answers inspect.Demand[*profile.AnswerSet]
}

// setting names the sample and the size that a profile was made for.
func (i *inspection) setting(p *profile.Profile) string {
	return fmt.Sprintf("on %s with %s", filepath.Base(i.Task.Path), search.States(p.States))
}

// inspect returns the inspection of a file's current result, or nil if that
// is not about the texts in the editor.
func (w *workbench) inspect(r *feature.Request) *inspection {
	result := w.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || result.Running || result.Stale(r.Snapshot) {
		return nil
	}
	if result.Task.Encoding == nil || errors.Is(result.Err, encoding.ErrFaulty) || source.HasErrors(result.Document.Problems) {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	i, found := w.inspections.Get(result.Task.Path)
	if !found || i.Task.Encoding != result.Task.Encoding {
		i = &inspection{Result: result}
		w.inspections.Add(result.Task.Path, i)
	}
	return i
}

func (i *inspection) count(ctx context.Context, solver *clingo.Solver) (*profile.Profile, error) {
	return profile.Count(ctx, solver, i.Task.Encoding, i.Task.Instance(profile.Size(i.Result.Result)))
}

// hints put the number of its ground instances after each rule.
func (w *workbench) hints(r *feature.Request) []protocol.InlayHint {
	if r.Kind(r.File.Path) != workspace.ASP {
		return nil
	}
	i := w.inspect(r)
	if i == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context, inspect.Patience)
	defer cancel()
	p, err := i.counts.Get(ctx, w.Host, profileWork.On(i.Task.Path), i.count)
	if err != nil {
		return nil
	}
	return inspect.Hints(r, p.Profile, i.setting(p))
}

// profile names the rules that dominate, and returns all counts.
func (w *workbench) profile(r *feature.Request) (any, error) {
	w.Runs.Flush(r.Context)
	i := w.inspect(r)
	if i == nil {
		return nil, errors.New("there is no finished run to profile. Open a sample that uses this encoding, fix any errors, and save")
	}
	p, err := i.counts.Require(r.Context, w.Host, profileWork.On(i.Task.Path), i.count)
	if err != nil {
		return nil, err
	}
	w.Editor.Show(protocol.MessageTypeInfo, inspect.Summary(p.Profile, i.setting(p)))
	return p, nil
}

// hover lists a predicate's atoms in the answer set. For delta and final the results feature shows the automaton.
func (w *workbench) hover(r *feature.Request) (markdown string, at source.Span) {
	if r.Kind(r.File.Path) != workspace.ASP {
		return "", at
	}
	predicate, at := inspect.PredicateAt(r)
	if at.End == 0 || predicate == encoding.Delta || predicate == encoding.Final {
		return "", at
	}
	i := w.inspect(r)
	if i == nil || i.Automaton == nil {
		return "", at
	}
	ctx, cancel := context.WithTimeout(r.Context, inspect.Patience)
	defer cancel()
	set, err := i.answers.Get(ctx, w.Host, atomsWork.On(i.Task.Path), func(ctx context.Context, solver *clingo.Solver) (*profile.AnswerSet, error) {
		return profile.Answer(ctx, solver, i.Task.Encoding, i.Task.Instance(i.Automaton.States), i.Automaton)
	})
	if err != nil {
		return inspect.NoAtoms(err), at
	}
	place := "the answer set"
	if set.Other {
		place = "an answer set with another automaton of the same size"
	}
	return inspect.Atoms(set.Atoms(predicate, i.Symbols), place+" for "+export.Code(filepath.Base(i.Task.Path))), at
}
