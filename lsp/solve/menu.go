package solve

import (
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
)

// menu returns the commands that apply to a file now.
func (s *solver) menu(r *feature.Request) (commands []protocol.Command) {
	if !isStandalone(r) {
		return nil
	}
	add := func(title, command string) { commands = append(commands, feature.Command(title, command, r.File.Path)) }
	var state, others string
	var onSave bool
	var sources workspace.Sources
	_ = s.withSession(r.File.Path, func(session *session) {
		if session.limit > 0 {
			state, others = session.current.summary(), describeOtherFiles(session.setup, r.File.Path)
			onSave, sources = session.onSave, session.current.sources
		}
	})
	if state == "" {
		add("Run", Solve)
		add("Run with…", SolveWith)
		return commands
	}
	if others != alone {
		state = "with " + others + ": " + state
	}
	if r.Stale(sources) {
		state += " (out of date)"
	}
	add(state, ShowAnswers)
	if onSave {
		add("Stop", StopSolving)
	} else {
		add("Run again", Solve)
	}
	add("Run with…", SolveWith)
	return commands
}

func (s *solver) lenses(r *feature.Request) (lenses []protocol.CodeLens) {
	for _, command := range s.menu(r) {
		lenses = append(lenses, protocol.CodeLens{Command: command})
	}
	return lenses
}

// actionTitles say in full what the lenses say in short.
var actionTitles = map[string]string{
	Solve:       "Run this program",
	SolveWith:   "Run this program with another file…",
	ShowAnswers: "Show the answer sets",
	StopSolving: "Stop running this program",
}

// actions serve the editors that show no lenses. They are only on the first line, to keep the menu short elsewhere.
func (s *solver) actions(r *feature.Request) (actions []protocol.CodeAction) {
	if r.File.LineAt(r.Span.Start) > 0 {
		return nil
	}
	for _, command := range s.menu(r) {
		command.Title = actionTitles[command.Command]
		actions = append(actions, feature.Action(command))
	}
	if len(actions) > 0 {
		actions = append(actions, feature.Action(feature.Command("Profile this program", Profile, r.File.Path)))
	}
	return actions
}
