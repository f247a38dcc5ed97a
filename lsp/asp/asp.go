// Package asp has the editor features for clingo programs: diagnostics, hover,
// completion, navigation, renaming, semantic tokens and formatting.
package asp

import (
	"fmt"
	"path/filepath"
	"sync"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/format"
	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

type language struct {
	*feature.Host

	mu      sync.Mutex
	asked   *clingo.Solver // the solver that was last asked for its version
	version string         // its answer, or ""
}

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	l := &language{Host: host}
	return feature.Feature{
		For:                workspace.ASP,
		Diagnostics:        l.diagnostics,
		Hover:              l.hover,
		Completion:         l.completion,
		CompletionTriggers: []string{"#", `"`, "/"},
		SignatureHelp:      l.signatureHelp,
		Definition:         l.definition,
		References:         l.references,
		Highlights:         l.highlights,
		PrepareRename:      l.prepareRename,
		Rename:             l.rename,
		Symbols:            symbols,
		WorkspaceSymbols:   workspaceSymbols,
		Tokens:             l.tokens,
		Folding:            folding,
		Links:              l.links,
		Format:             l.format,
		CodeActions:        l.codeActions,
		Commands:           map[string]feature.Handler{removeMark: l.removeByteOrderMark},
	}
}

// neighbourhood returns a file with those around it, as far as they are read while the user types.
func (l *language) neighbourhood(s *workspace.Snapshot, file *source.File) *encoding.Neighbourhood {
	type key struct{ *source.File }
	return workspace.Cached(s, key{file}, func() *encoding.Neighbourhood {
		around := s.Surroundings(file)
		around.Clingo = func() string { return l.clingoVersion(s) }
		return encoding.Around(l.Editor.Session(), file, around, family.Typing)
	})
}

// programs returns the programs that include a file, or else the file's own.
func (l *language) programs(s *workspace.Snapshot, file *source.File) []*analysis.Analysis {
	type key struct{ *source.File }
	return workspace.Cached(s, key{file}, func() []*analysis.Analysis { return l.neighbourhood(s, file).Analyze() })
}

// mainProgram returns the one program in which a request's file is read.
func (l *language) mainProgram(r *feature.Request) *analysis.Analysis {
	return l.programs(r.Snapshot, r.File)[0]
}

// clingoVersion returns "" until clingo has answered. When the answer comes, the diagnostics are worked out again.
func (l *language) clingoVersion(s *workspace.Snapshot) string {
	solver := s.Options().Solver
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.asked != solver {
		l.asked, l.version = solver, ""
		l.Editor.Go(func() { l.askVersion(solver) })
	}
	return l.version
}

func (l *language) askVersion(solver *clingo.Solver) {
	version, err := solver.Version(l.Editor.Session())
	if err != nil {
		return // Without clingo, only what holds for all its versions is reported.
	}
	l.mu.Lock()
	if l.asked == solver {
		l.version = version
	}
	l.mu.Unlock()
	l.Store.Refresh()
	l.Problems.Changed()
}

// format returns the edits that format a file, or tells the user why there are none.
func (l *language) format(r *feature.Request) []source.Edit {
	file := r.Syntax(r.File)
	if len(file.Problems) > 0 {
		l.Editor.Show(protocol.MessageTypeWarning, fmt.Sprintf("%s was not formatted, because line %d has a syntax error. Correct that first.",
			filepath.Base(file.Path), file.Problems[0].Line()))
	}
	return format.Edits(file)
}

// diagnostics returns a file's own problems, and marks the #include of a file that has an error.
func (l *language) diagnostics(s *workspace.Snapshot, file *source.File) []source.Problem {
	// Even if the file has changed during the wait, this version gets its diagnostics.
	release, _ := s.LockIfLarge(l.Editor.Session(), file.Path)
	defer release()
	programs := l.programs(s, file)
	var own []source.Problem
	firstErrors := map[*source.File]source.Problem{}
	for _, problem := range l.neighbourhood(s, file).Check(programs, s.Settings().Clingo.AllowScripts) {
		_, known := firstErrors[problem.File]
		if problem.File == file {
			own = append(own, problem)
		} else if problem.Severity == source.Error && !known {
			firstErrors[problem.File] = problem
		}
	}
	for _, include := range programs[0].Includes {
		if include.Location.File != file || include.File == nil {
			continue
		}
		if problem, ok := firstErrors[include.File.File]; ok {
			own = append(own, source.Problem{
				Location: include.Location, Severity: source.Info, Code: "included",
				Message: fmt.Sprintf("this file has an error on line %d", problem.Line()),
				Related: []source.Note{{Location: problem.Location, Message: problem.Message}},
			})
		}
	}
	return own
}
