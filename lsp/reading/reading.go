// Package reading stands in for the flags that say how to read a file of words, such as --case and --positive.
package reading

import (
	"cmp"
	"errors"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
)

// ReadAs is the command. Its second argument is a [sample.Reading].
const ReadAs = "nfa.readAs"

// maxActions is how many quick fixes are offered, as a table may have very many columns.
const maxActions = 50

type reading struct{ *feature.Host }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	f := reading{host}
	return feature.Feature{
		For: workspace.Samples, CodeActions: actions, CodeLenses: lenses,
		Commands: map[string]feature.Handler{ReadAs: f.readAs},
	}
}

// choices returns the ways to resolve the first error that asks for a flag.
func choices(r *feature.Request) (found []sample.Choice, diagnostic protocol.Diagnostic) {
	document := r.Sample(r.File)
	for _, problem := range document.Problems {
		found = r.Choices(document, problem)
		if len(found) > 0 {
			return found[:min(len(found), maxActions)], r.Map.Diagnostic(problem)
		}
	}
	return nil, diagnostic
}

// actions are offered on every line, as they are about the whole file.
func actions(r *feature.Request) (actions []protocol.CodeAction) {
	found, diagnostic := choices(r)
	for _, choice := range found {
		action := feature.Action(feature.Command(choice.Title, ReadAs, r.File.Path, choice.Reading))
		action.Kind, action.Diagnostics = new(protocol.CodeActionKindQuickFix), []protocol.Diagnostic{diagnostic}
		actions = append(actions, action)
	}
	if present := r.Reading(r.File.Path); present != (sample.Reading{}) {
		actions = append(actions, feature.Action(feature.Command("Stop reading the file with "+present.String(), ReadAs, r.File.Path, sample.Reading{})))
	}
	return actions
}

func lenses(r *feature.Request) []protocol.CodeLens {
	if found, _ := choices(r); len(found) == 0 {
		return nil
	}
	return []protocol.CodeLens{{Command: feature.Command("Read it as…", ReadAs, r.File.Path)}}
}

// readAs asks which way is meant, unless the command says.
func (f reading) readAs(r *feature.Request) (any, error) {
	if r.Kind(r.File.Path) != workspace.Samples || workspace.KindOf(r.File.Path) != 0 {
		return nil, errors.New("this is for a table, a log or a list of words; a .samples file has directives instead")
	}
	var chosen *sample.Reading
	err := r.Scan(&chosen)
	if err == nil && chosen == nil {
		chosen, err = f.ask(r)
	}
	if chosen == nil {
		return nil, err
	}
	if err := cmp.Or(err, chosen.Check()); err != nil {
		return nil, err
	}
	if err := f.Store.SetReading(r.File.Path, *chosen); err != nil {
		f.Editor.WarnOnce("reading", "The way to read this file holds only for this session: "+err.Error())
	}
	f.Runs.Learn(r.File.Path)
	f.Problems.Changed(r.File.Path)
	return nil, nil
}

func (f reading) ask(r *feature.Request) (*sample.Reading, error) {
	found, _ := choices(r)
	if len(found) == 0 {
		return nil, errors.New("there is no doubt about how to read this file")
	}
	var titles []string
	for _, choice := range found {
		titles = append(titles, choice.Title)
	}
	title, err := f.Editor.Ask(r.Context, "Choose how to read the file…", titles...)
	for _, choice := range found {
		if choice.Title == title {
			return &choice.Reading, nil
		}
	}
	return nil, err
}
