package workspace

import (
	"reflect"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/settings"
)

// A configuration is the settings, and the solver that all work under them shares.
type configuration struct {
	settings settings.Settings
	solver   *clingo.Solver
}

// Settings returns the settings that held when the snapshot was made.
func (s *Snapshot) Settings() settings.Settings { return s.configuration.settings }

// Options returns the options for any search: the solver that all work shares, and the time limit.
func (s *Snapshot) Options() search.Options {
	return search.Options{Solver: s.configuration.solver, TimeLimit: s.Settings().TimeLimit}
}

// Configure changes the settings. It reports whether that may change results.
func (s *Store) Configure(next settings.Settings) (changesResults bool) {
	s.update(func(snapshot *Snapshot) {
		solver, before := next.Solver(), snapshot.Options()
		changesResults = !reflect.DeepEqual(solver.Config(), before.Solver.Config()) || next.TimeLimit != before.TimeLimit
		snapshot.configuration.settings = next
		if changesResults {
			snapshot.configuration.solver = solver
		}
	})
	return changesResults
}

// OnMissingClingo sets the function to call whenever clingo is needed and missing, under any settings.
func (s *Store) OnMissingClingo(listener func(error)) {
	s.update(func(*Snapshot) { s.onMissingClingo = listener })
}
