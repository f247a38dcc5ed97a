package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// maxChoices is how many samples a question or a menu offers.
const maxChoices = 20

// A runOnResult is the outcome of [RunOn], which runs an encoding on a sample that is closed or names
// another encoding.
type runOnResult struct {
	sources workspace.Sources
	summary string
}

func (t runOnResult) line(snapshot *workspace.Snapshot) string {
	if snapshot.Stale(t.sources) {
		return t.summary + " (out of date)"
	}
	return t.summary
}

// runOn runs an encoding on any sample, which it leaves as it is.
func (w *workbench) runOn(r *feature.Request) (any, error) {
	var target uri.URI
	e, err := w.subject(r)
	err = cmp.Or(err, r.Scan(&target))
	if err != nil {
		return nil, err
	}
	path := mapper.Path(target)
	if target == "" {
		path, err = w.chooseSample(r, e)
		if path == "" {
			return nil, err
		}
	}
	task, document, err := taskFor(r.Snapshot, path, e)
	if err != nil {
		return nil, err
	}
	var result search.Result
	options, title := r.Options(), e.Name+" on "+filepath.Base(path)
	var knowledge search.Knowledge // It keeps the bounds while learning interrupts.
	err = w.Work.Do(r.Context, work.Key{Kind: runOnWork, Path: pathOf(e), Other: path}, "Running "+title, func(ctx context.Context, progress *editor.Progress) error {
		options.Update = func(now search.Result) { progress.Report(now.Progress()) }
		result, knowledge = search.Resume(ctx, task, knowledge, options)
		return ctx.Err()
	})
	err = cmp.Or(err, firstError(result.Problems))
	if err != nil {
		return nil, err
	}
	w.runOnResults.Add(pair{pathOf(e), path}, runOnResult{workspace.SourcesOf(e, document.File), result.Summary()})
	w.Editor.Refresh()
	if result.Message != "" {
		w.Editor.Show(protocol.MessageTypeWarning, fmt.Sprintf("%s: %s: %s", title, result.Summary(), result.Message))
	} else {
		w.Editor.Show(protocol.MessageTypeInfo, title+": "+result.Summary())
	}
	if !e.BuiltIn {
		w.blame(runOnBlameWork.On(pathOf(e)), task, document, result)
	}
	return result, nil
}

// otherSamples returns the ordinary samples of the workspace but the encoding's current one, the open ones first.
func (w *workbench) otherSamples(r *feature.Request) []string {
	current := r.Current(r.File.Path)
	var open, closed []string
	for _, path := range r.Ordinary(r.Paths(workspace.Samples)) {
		switch {
		case path == current:
		case r.IsOpen(path):
			open = append(open, path)
		default:
			closed = append(closed, path)
		}
	}
	return slices.Concat(open, closed)
}

// chooseSample asks for a sample, a page at a time. It returns "" if the user chose none.
func (w *workbench) chooseSample(r *feature.Request, e *encoding.Encoding) (string, error) {
	const more = "More…"
	paths := w.otherSamples(r)
	if len(paths) == 0 {
		return "", errors.New("the workspace has no other .samples file. Create one to run this encoding on")
	}
	for page := range slices.Chunk(paths, maxChoices) {
		var names []string
		for _, path := range page {
			names = append(names, nameFrom(r.File, path))
		}
		if page[len(page)-1] != paths[len(paths)-1] {
			names = append(names, more)
		}
		choice, err := w.Editor.Ask(r.Context, "Run "+e.Name+" on which sample?", names...)
		if i := slices.Index(names[:len(page)], choice); i >= 0 {
			return page[i], nil
		} else if choice != more {
			return "", err
		}
	}
	return "", nil
}

// nameFrom returns a path as seen from a file's folder.
func nameFrom(file *source.File, path string) string {
	if relative, err := filepath.Rel(filepath.Dir(file.Path), path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}

// pin makes a sample the one that an encoding's hints and hovers are about.
func (w *workbench) pin(r *feature.Request) (any, error) {
	var target uri.URI
	if err := r.Scan(&target); err != nil {
		return nil, err
	}
	if r.Kind(r.File.Path) != workspace.ASP {
		return nil, errors.New("this file is not an encoding. Open the sample's encoding, and pin the sample there")
	}
	path := ""
	if target != "" {
		path = mapper.Path(target)
		if !r.IsOpen(path) || !r.Uses(path, r.File.Path) {
			return nil, fmt.Errorf("%s cannot be pinned. Open it, and name this encoding in it with @encoding", filepath.Base(path))
		}
	}
	w.Store.Pin(r.File.Path, path)
	w.Runs.Repinned(r.File.Path)
	return map[string]uri.URI{"pinned": target}, nil
}
