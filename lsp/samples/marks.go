package samples

import (
	"context"
	"time"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// sizingTime is how long to search for the size to which @states should be raised.
const sizingTime = 2 * time.Second

// The kinds of work on a sample. Each also names the owner of the diagnostics that it finds.
const (
	suspectsWork work.Kind = "suspects"
	whyWork      work.Kind = "why"
	enoughWork   work.Kind = "enough"
)

// learned marks the words that the automaton misclassifies under @errors. If @states is too low, it
// marks the words that need more states.
func (f samples) learned(_ *workspace.Snapshot, result *learn.Result) {
	path := result.Task.Path
	f.unmark(path)
	f.Problems.Set(suspectsWork.On(path).String(), explain.Suspects(result.Document, result.Result))
	if !tooFewStates(result) {
		return
	}
	f.Problems.Set(whyWork.On(path).String(), []source.Problem{statesProblem(result.Document, result.Message, nil)})
	f.Work.Go(whyWork.On(path), "", func(ctx context.Context, _ *editor.Progress) error {
		s, err := f.subjectOf(f.Store.Snapshot(), result)
		if err == nil {
			// If no words can be named, the mark on @states says all that is known.
			if reason, err := s.Why(ctx, s.document); err == nil {
				f.mark(ctx, s, reason.Unasked())
			}
		}
		return ctx.Err()
	})
}

// unmark drops all that was found about an earlier result.
func (f samples) unmark(path string) {
	f.Work.Cancel(whyWork.On(path))
	for _, kind := range []work.Kind{suspectsWork, whyWork, enoughWork} {
		f.Problems.Set(kind.On(path).String(), nil)
	}
}

func tooFewStates(result *learn.Result) bool {
	return result.Status == search.None && result.Task.Sizes.Max > 0
}

// mark puts a diagnostic on each word of a reason, unless ctx has ended.
func (f samples) mark(ctx context.Context, s subject, reason explain.Reason) {
	problems := reason.Problems(source.Info, "why")
	if tooFewStates(s.result) {
		fixes := raiseStates(ctx, s)
		problems = reason.Problems(source.Error, "too-few-states")
		onDirective := statesProblem(s.document, reason.Message, fixes)
		for i, problem := range problems {
			problems[i].Fixes = fixes
			onDirective.Related = append(onDirective.Related, source.Note{Location: problem.Location, Message: problem.Text()})
		}
		problems = append(problems, onDirective)
	}
	if ctx.Err() == nil {
		f.Problems.Set(whyWork.On(s.Task.Path).String(), problems)
	}
}

func statesProblem(document *sample.Document, message string, fixes []source.Fix) source.Problem {
	directive, _ := document.Directive("states")
	return source.Problem{
		Location: document.Locate(directive.Span()), Severity: source.Error, Code: "states", Message: message,
		Fixes: append(fixes, source.Fix{Title: "Remove `@states`", Edits: []source.Edit{document.Remove(directive.Span())}}),
	}
}

// raiseStates returns the fix that allows a size known to be enough or, if none is found soon, the next one to try.
func raiseStates(ctx context.Context, s subject) []source.Fix {
	sizes, task, options := s.Task.Sizes, s.Task, s.Options
	task.Sizes, options.TimeLimit = sample.Sizes{}, sizingTime
	switch found := search.Learn(ctx, task, options); {
	case found.Status == search.None:
		return nil
	case found.Fits() && found.Automaton.States > sizes.Max:
		sizes.Max = found.Automaton.States
	default:
		sizes.Max = max(sizes.Max+1, found.LowerBound)
	}
	if s.Task.Sizes.Min == s.Task.Sizes.Max {
		sizes.Min = sizes.Max
	}
	if sizes.Max > sample.MaxStates {
		return nil
	}
	return []source.Fix{{Title: "Raise `@states` to " + sizes.String(), Edits: []source.Edit{s.document.SetDirective("states", sizes.String())}}}
}
