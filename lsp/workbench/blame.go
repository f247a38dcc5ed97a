package workbench

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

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
		options := w.Runs.Options()
		options.Memory = w.references
		searching, done := context.WithCancel(ctx)
		b := blame.Run(ctx, task, result, options, func(early blame.Blame) {
			time.AfterFunc(patience, func() { _ = w.post(searching, owner, blameProblems(&early, document)) })
		})
		done()
		return w.post(ctx, owner, blameProblems(b, document))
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

// blameProblems returns the problems that blame a missing answer for a sample, if any is missing.
func blameProblems(b *blame.Blame, document *sample.Document) []source.Problem {
	if b == nil {
		return nil
	}
	headline := source.Problem{Severity: source.Warning, Code: blame.Code, Message: fmt.Sprintf(
		"an automaton with %s fits %s, but the encoding has none", search.States(b.Instance.States), filepath.Base(document.File.Path))}
	if b.Encoding.Restricted {
		headline.Severity = source.Info
	}
	problems := b.Problems(headline, document.Symbols)
	if !b.Encoding.BuiltIn {
		return problems
	}
	// A built-in encoding has no file to mark, so the sample's directive quotes the rule.
	directive, _ := document.Directive("encoding")
	first := problems[0]
	return []source.Problem{{
		Location: document.File.At(directive.Span()), Severity: source.Info, Code: blame.Code,
		Message: fmt.Sprintf("line %d of %s, `%s`: %s", first.Line(), b.Encoding.Name, first.Text(), first.Message),
	}}
}
