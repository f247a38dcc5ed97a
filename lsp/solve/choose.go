package solve

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
)

// maxChoices is how many ways to run a file are offered.
const maxChoices = 1000

// choose returns the files to run the request's file with. A command may name
// them as URIs. Otherwise the user picks, unless there is only one way.
func (s *solver) choose(r *feature.Request, alwaysAsk bool) (setup family.Run, chosen bool, err error) {
	if len(r.Arguments) > 0 {
		setup, err = namedSetup(r)
		return setup, err == nil, err
	}
	setups := slices.Clone(r.Runs(r.Context, r.File))
	if len(setups) == 1 && !alwaysAsk {
		return setups[0], true, nil
	}
	setups = append(setups, unrelatedSetups(r)...)
	var labels []string
	byLabel := map[string]family.Run{}
	for _, setup := range setups[:min(len(setups), maxChoices)] {
		label := describeOtherFiles(setup, r.File.Path)
		if _, known := byLabel[label]; !known {
			labels, byLabel[label] = append(labels, label), setup
		}
	}
	choice, err := s.Editor.Ask(r.Context, fmt.Sprintf("Run %s with…", filepath.Base(r.File.Path)), labels...)
	setup, chosen = byLabel[choice]
	return setup, chosen, err
}

// unrelatedSetups returns further choices, in case the right one was not detected: the file alone, and
// the file with each other program in its folder.
func unrelatedSetups(r *feature.Request) []family.Run {
	path := r.File.Path
	setups := []family.Run{{Paths: []string{path}}}
	for _, other := range r.Paths(workspace.ASP) {
		if other != path && filepath.Dir(other) == filepath.Dir(path) {
			setups = append(setups, family.Run{Paths: []string{path, other}})
		}
	}
	return setups
}

// withCurrentConstants returns a declared setup with the constants that its declaration has by now.
func withCurrentConstants(ctx context.Context, snapshot *workspace.Snapshot, setup family.Run) family.Run {
	file, err := snapshot.Newest(setup.Paths[0])
	if err != nil || !setup.Explicit {
		return setup
	}
	sameFiles := slices.DeleteFunc(slices.Clone(snapshot.Runs(ctx, file)), func(other family.Run) bool { return !slices.Equal(other.Paths, setup.Paths) })
	unchanged := slices.ContainsFunc(sameFiles, func(other family.Run) bool { return maps.Equal(other.Constants, setup.Constants) })
	if unchanged || len(sameFiles) == 0 {
		return setup
	}
	return sameFiles[0]
}

// alone describes a setup that has only one file and no constants.
const alone = "no other file"

// describeOtherFiles names the files and constants of a setup other than one file, as seen from that file.
func describeOtherFiles(setup family.Run, path string) string {
	var words []string
	for _, other := range setup.Paths {
		if workspace.Resolve(other) == workspace.Resolve(path) {
			continue
		}
		if relative, err := filepath.Rel(filepath.Dir(path), other); err == nil {
			other = filepath.ToSlash(relative)
		}
		words = append(words, other)
	}
	return cmp.Or(strings.Join(append(words, invoke.ConstantOptions(setup.Constants)...), " "), alone)
}

// title names all files and constants of a setup.
func title(setup family.Run) string {
	name := filepath.Base(setup.Paths[0])
	if others := describeOtherFiles(setup, setup.Paths[0]); others != alone {
		return name + " with " + others
	}
	return name
}

// namedSetup reads a command's argument, the URIs of the other files.
func namedSetup(r *feature.Request) (family.Run, error) {
	var others []uri.URI
	err := r.Scan(&others)
	setup := family.Run{Paths: []string{r.File.Path}}
	for _, other := range others {
		setup.Paths = append(setup.Paths, mapper.Path(other))
	}
	return setup, err
}
