package workbench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/profile"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

const (
	// patience is how long a hover or a request for hints waits for the solver.
	patience = 500 * time.Millisecond
	maxAtoms = 60
)

// An inspection is what has been worked out, on demand, about one result.
type inspection struct {
	*learn.Result
	counts  demand[*profile.Profile]
	answers demand[*profile.AnswerSet]
}

// A demand is a value that is worked out once it is asked for.
type demand[T any] struct {
	mu   sync.Mutex
	call *call[T]
}

type call[T any] struct {
	done  chan struct{}
	value T
	err   error
}

var errPending = errors.New("the solver is still at work")

// get starts the work if need be, and waits for it as long as ctx lasts. Work
// that was cancelled starts anew at the next demand.
func (d *demand[T]) get(ctx context.Context, w *workbench, key work.Key, compute func(context.Context, *clingo.Solver) (T, error)) (value T, err error) {
	d.mu.Lock()
	c := d.call
	if c == nil {
		c = &call[T]{done: make(chan struct{})}
		d.call = c
		w.Editor.Go(func() {
			c.err = w.Work.Do(w.Editor.Session(), key, "", func(ctx context.Context, _ *editor.Progress) (err error) {
				options := w.Store.Snapshot().Options()
				ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
				defer cancel()
				c.value, err = compute(ctx, options.Solver)
				return err
			})
			if close(c.done); !errors.Is(c.err, context.Canceled) {
				w.Editor.Refresh()
				return
			}
			d.mu.Lock()
			defer d.mu.Unlock()
			d.call = nil
		})
	}
	d.mu.Unlock()
	select {
	case <-c.done:
		return c.value, c.err
	case <-ctx.Done():
		return value, errPending
	}
}

// inspect returns the inspection of a file's current result, or nil if that
// is not about the texts in the editor.
func (w *workbench) inspect(r *feature.Request) *inspection {
	result := w.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || result.Running || result.Stale(r.Snapshot) || result.Task.Encoding == nil ||
		errors.Is(result.Err, encoding.ErrFaulty) || source.HasErrors(result.Document.Problems) {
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

func (w *workbench) counts(ctx context.Context, i *inspection) (*profile.Profile, error) {
	return i.counts.get(ctx, w, profileWork.On(i.Task.Path), func(ctx context.Context, solver *clingo.Solver) (*profile.Profile, error) {
		return profile.Count(ctx, solver, i.Task.Encoding, i.Task.Instance(profile.Size(i.Result.Result)))
	})
}

// hints put the number of its ground instances after each rule.
func (w *workbench) hints(r *feature.Request) (hints []protocol.InlayHint) {
	if r.Kind(r.File.Path) != workspace.ASP {
		return nil
	}
	i := w.inspect(r)
	if i == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context, patience)
	defer cancel()
	p, err := w.counts(ctx, i)
	if err != nil {
		return nil
	}
	tooltip := protocol.String(fmt.Sprintf("Ground instances, of %s in all, on %s with %s", humanize.Comma(int64(p.Total)), filepath.Base(i.Task.Path), search.States(p.States)))
	here := map[*source.File]bool{}
	for _, file := range i.Task.Encoding.Program.Files {
		here[file.File] = file.Text == r.File.Text && workspace.Resolve(file.Path) == workspace.Resolve(r.File.Path)
	}
	for _, rule := range p.Rules {
		if !here[rule.File] || !r.Span.Contains(rule.End) {
			continue
		}
		label := "×" + humanize.Comma(int64(rule.Instances))
		if rule.Dominant {
			label += fmt.Sprintf(" ▲ %.0f %%", 100*rule.Share)
		}
		hints = append(hints, protocol.InlayHint{Position: r.Map.Position(r.File, rule.End), Label: protocol.String(label), Tooltip: tooltip, PaddingLeft: new(true)})
	}
	return hints
}

// profile names the rules that dominate, and returns all counts.
func (w *workbench) profile(r *feature.Request) (any, error) {
	w.Runs.Flush(r.Context)
	i := w.inspect(r)
	if i == nil {
		return nil, errors.New("a profile needs a finished run: open a sample that uses this encoding, mend any errors, and save")
	}
	p, err := w.counts(r.Context, i)
	if err != nil {
		return nil, err
	}
	parts := []string{fmt.Sprintf("%s ground rules on %s with %s", humanize.Comma(int64(p.Total)), filepath.Base(i.Task.Path), search.States(p.States))}
	for _, rule := range p.Rules {
		if rule.Dominant {
			parts = append(parts, fmt.Sprintf("%.0f %% from line %d of %s", 100*rule.Share, rule.Line(), filepath.Base(rule.File.Path)))
		}
	}
	w.Editor.Show(protocol.MessageTypeInfo, strings.Join(parts, "; "))
	return p, nil
}

// hover lists a predicate's atoms in the answer set. For delta and final the results feature shows the automaton.
func (w *workbench) hover(r *feature.Request) (markdown string, at source.Span) {
	if r.Kind(r.File.Path) != workspace.ASP {
		return "", at
	}
	predicate, at := predicateAt(r.Syntax(r.File), r.Span.Start)
	if at.End == 0 || predicate == encoding.Delta || predicate == encoding.Final {
		return "", at
	}
	i := w.inspect(r)
	if i == nil || i.Automaton == nil {
		return "", at
	}
	ctx, cancel := context.WithTimeout(r.Context, patience)
	defer cancel()
	set, err := i.answers.get(ctx, w, atomsWork.On(i.Task.Path), func(ctx context.Context, solver *clingo.Solver) (*profile.AnswerSet, error) {
		return profile.Answer(ctx, solver, i.Task.Encoding, i.Task.Instance(i.Automaton.States), i.Automaton)
	})
	if errors.Is(err, errPending) {
		return "*Its atoms are being worked out. Hover again in a moment.*", at
	} else if err != nil {
		return "Its atoms are not known: " + export.Code(err.Error()), at
	}
	atoms, where := set.Atoms(predicate, i.Symbols), "the answer set"
	if set.Other {
		where = "an answer set with another automaton of the same size"
	}
	markdown = fmt.Sprintf("**%s** in %s for %s", english.Plural(len(atoms), "atom", ""), where, export.Code(filepath.Base(i.Task.Path)))
	if len(atoms) > maxAtoms {
		atoms = append(atoms[:maxAtoms], fmt.Sprintf("… and %d more", len(atoms)-maxAtoms))
	}
	if len(atoms) > 0 {
		markdown += "\n\n" + export.CodeBlock(strings.Join(atoms, "\n")+"\n")
	}
	return markdown, at
}

// predicateAt returns the predicate whose name a cursor touches, with an empty span for none.
func predicateAt(file *syntax.File, offset int) (predicate program.Signature, at source.Span) {
	if path := file.PathTo(offset); len(path) > 0 {
		program.Occurrences(path[0], func(o program.Occurrence) {
			if o.Node.NameSpan().Contains(offset) {
				predicate, at = o.Signature, o.Node.NameSpan()
			}
		})
	}
	return predicate, at
}
