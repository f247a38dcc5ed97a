// Package asp has the language features of clingo programs.
package asp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/format"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

type language struct{ *feature.Host }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	l := language{host}
	return feature.Feature{
		For:                workspace.ASP,
		Diagnostics:        l.diagnostics,
		Hover:              l.hover,
		Completion:         l.completion,
		CompletionTriggers: []string{"#", `"`, "/"},
		SignatureHelp:      signatureHelp,
		Definition:         definition,
		References:         references,
		Highlights:         highlights,
		PrepareRename:      prepareRename,
		Rename:             rename,
		Symbols:            symbols,
		WorkspaceSymbols:   workspaceSymbols,
		Tokens:             tokens,
		Folding:            folding,
		Links:              links,
		Format:             func(r *feature.Request) []source.Edit { return format.Edits(r.Syntax(r.File)) },
	}
}

// While the user types, only this many of the nearest files are searched for
// one that includes theirs. References and renaming search all.
const nearest, all = 100, 1 << 30

// programs returns those that a file is a part of, as found among the workspace's files.
func programs(s *workspace.Snapshot, file *source.File, searched int) []*analysis.Analysis {
	paths := s.Paths(workspace.ASP)
	type key struct {
		*source.File
		searched int
	}
	searched = min(searched, len(paths))
	return workspace.Cached(s, key{file, searched}, func() []*analysis.Analysis {
		paths := slices.SortedStableFunc(slices.Values(paths), func(a, b string) int {
			return cmp.Compare(sharedPrefix(b, file.Path), sharedPrefix(a, file.Path))
		})[:searched]
		if filepath.IsAbs(file.Path) && len(paths) < nearest { // it may lie outside the workspace
			paths = slices.Compact(slices.Sorted(slices.Values(append(paths, program.Neighbours(file.Path)...))))
		}
		return encoding.Analyze(file, encoding.Surroundings{Read: s.Read, Parse: s.Syntax, Paths: paths})
	})
}

func sharedPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// mainProgram returns the one program in which a request's file is read.
func mainProgram(r *feature.Request) *analysis.Analysis {
	return programs(r.Snapshot, r.File, nearest)[0]
}

// diagnostics returns a file's own problems, and marks the #include of a file that has an error.
func (l language) diagnostics(s *workspace.Snapshot, file *source.File) []source.Problem {
	wholes := programs(s, file, nearest)
	var own []source.Problem
	firstErrors := map[*source.File]source.Problem{}
	for _, problem := range encoding.Check(file, wholes, s.Settings().Clingo.AllowScripts) {
		if _, known := firstErrors[problem.File]; problem.File == file {
			own = append(own, problem)
		} else if problem.Severity == source.Error && !known {
			firstErrors[problem.File] = problem
		}
	}
	for _, include := range wholes[0].Includes {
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
