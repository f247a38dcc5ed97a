// Package samples has the language features of sample files.
package samples

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// The commands.
const (
	Why    = "nfa.why"
	Enough = "nfa.enough"
	Settle = "nfa.settle"
	Export = "nfa.export"
	Render = "nfa.render"
)

type samples struct {
	*feature.Host
	settled *lru.Cache[string, *settlement] // by path
}

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	settled, _ := lru.New[string, *settlement](8) // It fails only for a size below 1.
	f := samples{host, settled}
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
		Commands:           map[string]feature.Handler{Why: f.why, Enough: f.enough, Settle: f.settle, Export: f.export, Render: f.render},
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

// holds reports whether a result is still right, as it is after an edit of only comments and queries.
func holds(snapshot *workspace.Snapshot, result *learn.Result) bool {
	return workspace.Cached(snapshot, holdsKey{result.Document, result.Task.Encoding}, func() bool {
		if !result.Stale(snapshot) {
			return true
		}
		file, err := snapshot.Read(result.Task.Path)
		return err == nil && result.Task.Encoding != nil && !result.EncodingStale(snapshot) && snapshot.Sample(file).AsksTheSame(result.Document)
	})
}

type holdsKey struct {
	document *sample.Document
	encoding *encoding.Encoding
}

// questions returns the commands that a result leaves open.
func (f samples) questions(r *feature.Request) (commands []protocol.Command) {
	result, path := f.Runs.Result(r.Snapshot, r.File.Path), r.File.Path
	if result == nil || result.Running {
		return nil
	}
	switch {
	case result.Status == search.None:
		commands = append(commands, feature.Command("Why no automaton?", Why, path))
	case result.Status == search.Minimal && result.LowerBound > 1:
		commands = append(commands, feature.Command("Why "+search.States(result.LowerBound)+"?", Why, path))
	case result.LowerBound > 1:
		commands = append(commands, feature.Command("Why at least "+search.States(result.LowerBound)+"?", Why, path))
	}
	if result.Fits() {
		commands = append(commands, feature.Command("Is the sample enough?", Enough, path))
		if slices.ContainsFunc(r.Sample(r.File).Entries, isQuery) {
			commands = append(commands, feature.Command("Do all automata agree on the ? words?", Settle, path))
		}
	}
	return commands
}

func isQuery(entry sample.Entry) bool { return entry.Label == sample.Query }

func (f samples) lenses(r *feature.Request) (lenses []protocol.CodeLens) {
	for _, command := range f.questions(r) {
		lenses = append(lenses, protocol.CodeLens{Command: command})
	}
	return lenses
}

func (f samples) actions(r *feature.Request) []protocol.CodeAction {
	actions := f.labelActions(r)
	for _, command := range f.questions(r) {
		actions = append(actions, feature.Action(command))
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
