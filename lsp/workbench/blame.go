package workbench

import (
	"context"
	"fmt"
	"path/filepath"

	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// blame replaces an owner's blame with that for a new run.
func (w *workbench) blame(owner string, task search.Task, document *sample.Document, result search.Result) {
	w.Work.Cancel(owner)
	_ = w.post(context.Background(), owner, nil)
	if task.Encoding == nil || task.Encoding.IsDefault() {
		return
	}
	w.Work.Go(owner, "", func(ctx context.Context, _ *editor.Progress) error {
		return w.post(ctx, owner, w.blameRun(ctx, task, document, result))
	})
}

// post shows problems, unless the work that found them has been stopped or replaced.
func (w *workbench) post(ctx context.Context, owner string, problems []source.Problem) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if ctx.Err() == nil {
		w.Problems.Set(owner, problems)
	}
	return ctx.Err()
}

// blameRun returns the problems that blame a run's missing answer, if any is missing.
func (w *workbench) blameRun(ctx context.Context, task search.Task, document *sample.Document, result search.Result) []source.Problem {
	options := w.Runs.Options()
	options.Memory = w.references
	b := blame.Run(ctx, task, result, options)
	if b == nil {
		return nil
	}
	headline := source.Problem{Severity: source.Warning, Code: blame.Code, Message: fmt.Sprintf(
		"an automaton with %s fits %s, but the encoding has none", search.States(b.Instance.States), filepath.Base(task.Path))}
	if task.Encoding.Restricted {
		headline.Severity = source.Info
	}
	problems := b.Problems(headline, task.Symbols)
	if !task.Encoding.BuiltIn {
		return problems
	}
	// A built-in encoding has no file to mark, so the sample's directive quotes the rule.
	directive, _ := document.Directive("encoding")
	first := problems[0]
	return []source.Problem{{
		Location: document.File.At(directive.Span()), Severity: source.Info, Code: blame.Code,
		Message: fmt.Sprintf("line %d of %s, `%s`: %s", first.Line(), task.Encoding.Name, first.Text(), first.Message),
	}}
}
