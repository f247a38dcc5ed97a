// Package samples has the language features of sample files.
package samples

import (
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// The commands.
const (
	Why    = "nfa.why"
	Enough = "nfa.enough"
	Ask    = "nfa.settle"
	Label  = "nfa.label"
	Export = "nfa.export"
	Render = "nfa.render"
)

// maxPolls is how many samples keep the answer of [Ask].
const maxPolls = 8

type samples struct {
	*feature.Host
	polls *lru.Cache[string, *cachedPoll] // by path
}

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	polls, _ := lru.New[string, *cachedPoll](maxPolls) // It fails only for a size below 1.
	f := samples{host, polls}
	return feature.Feature{
		For:         workspace.Samples,
		Diagnostics: diagnostics,
		Learned:     f.learned,
		Closed:      f.unmark,
		Hover:       f.hover,
		InlayHints:  f.hints,
		CodeLenses:  f.lenses,
		CodeActions: f.actions,
		Completion:  f.completion,
		Definition:  definition,
		Tokens:      tokens,
		Symbols:     outline,
		Folding:     folding,
		Format:      format,

		CompletionTriggers: []string{"@", "/"},
		Commands:           map[string]feature.Handler{Why: f.why, Enough: f.enough, Ask: f.ask, Label: f.label, Export: f.export, Render: f.render},
	}
}

func diagnostics(snapshot *workspace.Snapshot, file *source.File) []source.Problem {
	document := snapshot.Sample(file)
	if document.Encoding == "" {
		return document.Problems
	}
	// The words play no part in this, and sorting them would slow down typing.
	header := &sample.Document{File: file, Directives: document.Directives, Settings: sample.Settings{Encoding: document.Encoding, Errors: document.Errors}}
	_, problems := search.NewTask(header, nil, program.In(snapshot.WorkingDirectory(file.Path), snapshot.Read))
	return slices.Concat(document.Problems, problems)
}

// A question is a command that asks about a result, with a short title for its lens and a full one for
// its code action.
type question struct{ command, lens, action string }

func (f samples) questions(r *feature.Request) (questions []question) {
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || result.Running || result.Stale(r.Snapshot) {
		return nil
	}
	bound := result.LowerBound
	switch {
	case result.Status == search.None:
		questions = append(questions, question{Why, "Why?", "Why no automaton?"})
	case result.Status == search.Minimal && bound > 1:
		questions = append(questions, question{Why, fmt.Sprintf("Why %d?", bound), "Why " + search.States(bound) + "?"})
	case bound > 1 && result.Goal != sample.Likeliest:
		questions = append(questions, question{Why, fmt.Sprintf("Why %d?", bound), "Why at least " + search.States(bound) + "?"})
	}
	if result.Fits() {
		questions = append(questions, question{Enough, "Enough?", "Is the sample enough?"})
		if slices.ContainsFunc(r.Sample(r.File).Entries, isQuery) {
			questions = append(questions, question{Ask, "Check the ? words", "Do all automata agree on the ? words?"})
		}
	}
	return questions
}

func isQuery(entry sample.Entry) bool { return entry.Label == sample.Query }

func (f samples) lenses(r *feature.Request) (lenses []protocol.CodeLens) {
	for _, q := range f.questions(r) {
		command := feature.Command(q.lens, q.command, r.File.Path)
		command.Tooltip = &q.action
		lenses = append(lenses, protocol.CodeLens{Command: command})
	}
	return lenses
}

func (f samples) actions(r *feature.Request) []protocol.CodeAction {
	actions := f.labelActions(r)
	for _, q := range f.questions(r) {
		actions = append(actions, feature.Action(feature.Command(q.action, q.command, r.File.Path)))
	}
	if result := f.Runs.Result(r.Snapshot, r.File.Path); result != nil && result.Automaton != nil {
		actions = append(actions,
			feature.Action(feature.Command("Export the automaton...", Export, r.File.Path)),
			feature.Action(feature.Command("Export the automaton as a DFA...", Export, r.File.Path, "", exportOptions{Determinize: true})))
	}
	return actions
}

// labelActions turn the queries on the lines asked about into examples.
func (f samples) labelActions(r *feature.Request) (actions []protocol.CodeAction) {
	document := r.Sample(r.File)
	if !document.IsEditable() {
		return nil
	}
	entries := document.Within(source.Span{Start: lineAt(r.File, r.Span.Start).Start, End: lineAt(r.File, max(r.Span.Start, r.Span.End-1)).End})
	for _, label := range []sample.Label{sample.Positive, sample.Negative} {
		fix := source.Fix{Title: "Turn ? into " + string(label) + " (a " + label.String() + " word)"}
		for _, entry := range entries {
			if isQuery(entry) {
				fix.Edits = append(fix.Edits, document.Relabel(entry, label))
			}
		}
		if len(fix.Edits) > 0 {
			actions = append(actions, r.Map.Action(protocol.CodeActionKindQuickFix, r.File, fix))
		}
	}
	return actions
}

func lineAt(file *source.File, offset int) source.Span { return file.Line(file.LineAt(offset)) }
