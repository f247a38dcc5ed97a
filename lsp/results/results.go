// Package results shows and controls runs: the code lens, the commands to
// learn and cancel, the hover in encodings, and the requests of a client that draws.
package results

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// The commands. Cancel alone may come without a URI, and then stops everything.
const (
	Learn  = "nfa.learn"
	Cancel = "nfa.cancel"
)

type results struct{ *feature.Host }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	f := results{host}
	return feature.Feature{
		Hover:       f.hover,
		CodeLenses:  f.lenses,
		CodeActions: f.actions,
		Commands:    map[string]feature.Handler{Learn: f.learn, Cancel: f.cancel},
		Requests:    map[string]feature.Handler{"nfa/currentResult": f.current, "nfa/trace": f.trace, "nfa/words": f.words},
	}
}

func (f results) lenses(r *feature.Request) []protocol.CodeLens {
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil {
		return nil
	}
	title, command := result.StatusLine(r.Snapshot), Learn
	if result.Running {
		title, command = "Stop "+title, Cancel // The action comes first, as a long title loses its end.
	} else if explanation := result.Explanation(r.Snapshot); explanation != "" {
		title += ": " + strings.SplitN(explanation, "\n", 2)[0]
	}
	if r.Kind(r.File.Path) == workspace.ASP {
		title = filepath.Base(result.Task.Path) + ": " + title
	}
	return []protocol.CodeLens{{Command: feature.Command(title, command, result.Task.Path)}}
}

// actions serve the editors that show no lenses.
func (f results) actions(r *feature.Request) []protocol.CodeAction {
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil {
		return nil
	}
	title, command := "Learn %s again", Learn
	if result.Running {
		title, command = "Stop learning %s", Cancel
	}
	return []protocol.CodeAction{feature.Action(feature.Command(fmt.Sprintf(title, filepath.Base(result.Task.Path)), command, result.Task.Path))}
}

// sample returns the followed sample that a request is about.
func (f results) sample(r *feature.Request) (string, error) {
	path := r.File.Path
	if r.Kind(path) == workspace.ASP {
		path = r.Current(path)
	}
	switch {
	case path == "":
		return "", errors.New("no sample in the workspace uses this file. Name it in a sample with @encoding")
	case !r.IsFollowed(path):
		return "", fmt.Errorf("%s is learned only while it or its encoding is open. Open it first", filepath.Base(path))
	}
	return path, nil
}

func (f results) learn(r *feature.Request) (any, error) {
	path, err := f.sample(r)
	if err == nil {
		f.Runs.Relearn(path)
	}
	return nil, err
}

func (f results) cancel(r *feature.Request) (any, error) {
	f.Runs.Cancel(cmp.Or(r.Current(r.File.Path), r.File.Path))
	return nil, nil
}

// hover shows the automaton on delta/3 and final/1.
func (f results) hover(r *feature.Request) (markdown string, at source.Span) {
	if r.Kind(r.File.Path) != workspace.ASP {
		return "", at
	}
	for _, statement := range r.Program(r.File).Statements {
		if statement.File != r.File || !statement.Contains(r.Span.Start) {
			continue
		}
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			name := source.Span{Start: o.Node.Span().Start, End: o.Node.Span().Start + len(o.Name)}
			if (o.Signature == encoding.Delta || o.Signature == encoding.Final) && name.Contains(r.Span.Start) {
				at = name
			}
		})
	}
	if at.End == 0 {
		return "", at
	}
	if result := f.Runs.Result(r.Snapshot, r.File.Path); result != nil {
		markdown = Markdown(f.Host, r, result)
	}
	return markdown, at
}
