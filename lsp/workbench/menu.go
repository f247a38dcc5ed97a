package workbench

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/variant"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
)

// maxLensSamples is how many samples fit beside the other lenses.
const maxLensSamples = 6

// lenses go after the one for the current sample, which the results feature has.
func (w *workbench) lenses(r *feature.Request) (lenses []protocol.CodeLens) {
	mains := w.mainFiles(r.Snapshot, r.File)
	if len(mains) == 0 {
		return nil
	}
	add := func(title, command string, arguments ...any) {
		lenses = append(lenses, protocol.CodeLens{Command: feature.Command(title, command, r.File.Path, arguments...)})
	}
	main := workspace.Resolve(mains[0])
	if v := w.lastVerification(main); v.Report != nil && !r.Stale(workspace.SourcesOf(v.Encoding)) {
		add("Verify: "+v.Brief(), Verify)
	} else {
		add("Verify", Verify)
	}
	add("Compare", Compare)
	if result := w.Runs.Result(r.Snapshot, r.File.Path); result != nil && !result.Running && !result.Stale(r.Snapshot) {
		if change := w.changeOn(r.Snapshot, pair{main, result.Task.Path}); change != "" {
			add(change, Compare)
		}
	}
	others := w.otherSamples(r)
	listed := slices.DeleteFunc(slices.Clone(others), func(path string) bool {
		return !r.Uses(path, main) && !w.runOnResults.Contains(pair{main, path})
	})
	for _, path := range listed[:min(len(listed), maxLensSamples)] {
		name := nameFrom(r.File, path) + ": "
		if result := w.Runs.Result(r.Snapshot, path); result != nil && r.Uses(path, main) {
			add(name+result.StatusLine(r.Snapshot), Pin, mapper.URI(path))
		} else if t, found := w.runOnResults.Get(pair{main, path}); found {
			add(name+t.line(r.Snapshot), RunOn, mapper.URI(path))
		} else {
			add(name+"not run", RunOn, mapper.URI(path))
		}
	}
	if more := len(listed) - maxLensSamples; more > 0 {
		add(fmt.Sprintf("%d more…", more), RunOn)
	} else if len(others) > len(listed) {
		add("Run on…", RunOn)
	}
	if r.Pinned(r.File.Path) != "" {
		add("Unpin", Pin)
	}
	return lenses
}

// actions offer every command, for editors that show no lenses and ask no questions.
// The long lists show only on a file's first line or its @encoding, to keep the menu short.
func (w *workbench) actions(r *feature.Request) (actions []protocol.CodeAction) {
	add := func(title, command string, arguments ...any) {
		actions = append(actions, feature.Action(feature.Command(title, command, r.File.Path, arguments...)))
	}
	line := r.File.LineAt(r.Span.Start)
	if r.Kind(r.File.Path) == workspace.Samples {
		document := r.Sample(r.File)
		if directive, _ := document.Directive("encoding"); line != 0 && line != r.File.LineAt(directive.Span().Start) {
			return nil
		}
		if document.Format == sample.Samples {
			for _, from := range variant.Sources() {
				add("Start a variant of the encoding "+from, Variant, from)
			}
		}
		add("Compare encodings on this sample", Compare)
		return actions
	}
	mains := w.mainFiles(r.Snapshot, r.File)
	if len(mains) == 0 {
		return nil
	}
	for _, main := range mains {
		actions = append(actions, w.findingActions(r, main)...)
	}
	name := filepath.Base(mains[0])
	add("Verify "+name+" thoroughly", Verify)
	add("Compare "+name+" with other encodings", Compare)
	if result := w.Runs.Result(r.Snapshot, r.File.Path); result != nil {
		add("Profile "+name+" on "+filepath.Base(result.Task.Path), Profile)
	}
	if r.Pinned(r.File.Path) != "" {
		add("Unpin the current sample", Pin)
	}
	others := w.otherSamples(r)
	if len(others) > 0 && (line != 0 || len(others) > maxChoices) {
		add("Run "+name+" on another sample…", RunOn)
	}
	if line != 0 {
		return actions
	}
	for _, path := range others[:min(len(others), maxChoices)] {
		if r.IsOpen(path) && r.Uses(path, r.File.Path) {
			add("Pin "+nameFrom(r.File, path)+" as the current sample", Pin, mapper.URI(path))
		} else {
			add("Run "+name+" on "+nameFrom(r.File, path), RunOn, mapper.URI(path))
		}
	}
	return actions
}
