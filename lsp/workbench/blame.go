package workbench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/solve/inspect"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// blame looks in the background for the rules that rule out an automaton which fits the sample. What
// it finds replaces the earlier diagnostics with the same key.
func (w *workbench) blame(key work.Key, task search.Task, document *sample.Document, result search.Result) {
	w.clearBlame(key)
	if task.Encoding == nil || task.Encoding.Properties.AllNFAs {
		return
	}
	w.blamed.Store(key, workspace.SourcesOf(task.Encoding, document.File))
	w.Work.Go(key, "", func(ctx context.Context, _ *editor.Progress) error {
		snapshot := w.Store.Snapshot()
		if w.isMisspelt(snapshot, task.Encoding) {
			return nil
		}
		options := snapshot.Options()
		searching, done := context.WithCancel(ctx)
		b := blame.Run(ctx, task, result, options, func(early blame.Blame) {
			time.AfterFunc(inspect.Patience, func() { _ = w.showBlame(searching, key, blameProblems(&early, document)) })
		})
		done()
		return w.showBlame(ctx, key, blameProblems(b, document))
	})
}

// isMisspelt reports whether the editor marks a predicate of an encoding as
// misspelt. Whatever else goes wrong follows from that, so no other line is blamed.
func (w *workbench) isMisspelt(snapshot *workspace.Snapshot, e *encoding.Encoding) bool {
	isMisspelling := func(p source.Problem) bool { return p.Code == "undefined" && p.Severity == source.Error }
	return slices.ContainsFunc(e.Paths(), func(path string) bool {
		return slices.ContainsFunc(w.Problems.Problems(snapshot, path), isMisspelling)
	})
}

func (w *workbench) clearBlame(key work.Key) {
	w.Work.Cancel(key)
	w.blamed.Delete(key)
	_ = w.showBlame(context.Background(), key, nil)
}

// clearOutdatedBlame removes the blame that a saved file has made out of date.
func (w *workbench) clearOutdatedBlame(snapshot *workspace.Snapshot, saved *source.File) {
	for key, value := range w.blamed.Range {
		file, used := value.(workspace.Sources)[saved.Path]
		if used && snapshot.Stale(workspace.Sources{saved.Path: file}) {
			w.clearBlame(key.(work.Key))
		}
	}
}

// showBlame shows problems, unless the work that found them has been stopped or replaced.
func (w *workbench) showBlame(ctx context.Context, key work.Key, problems []source.Problem) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if ctx.Err() == nil {
		w.Problems.Set(key.String(), problems)
	}
	return ctx.Err()
}

// blameProblems returns the problems that blame a missing answer for a sample, if any is missing.
func blameProblems(b *blame.Blame, document *sample.Document) []source.Problem {
	if b == nil {
		return nil
	}
	problems := b.ProblemsFor(document)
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
