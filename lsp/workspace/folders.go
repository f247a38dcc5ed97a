package workspace

import (
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

// AddFolder makes a folder a root of the workspace.
func (s *Store) AddFolder(folder string) {
	s.update(func(next *Snapshot) { next.folders = append(slices.Clip(next.folders), folder) })
}

// RemoveFolder undoes AddFolder.
func (s *Store) RemoveFolder(folder string) {
	s.update(func(next *Snapshot) {
		next.folders = slices.DeleteFunc(slices.Clone(next.folders), func(other string) bool { return other == folder })
	})
}

// WorkingDirectory returns the folder in which clingo would be started for a
// file: the innermost root that holds it, or else the file's own folder.
func (s *Snapshot) WorkingDirectory(path string) string {
	root := ""
	for _, folder := range s.folders {
		if len(folder) > len(root) && program.Within(path, folder) {
			root = folder
		}
	}
	switch {
	case root != "":
		return root
	case !filepath.IsAbs(path) && len(s.folders) > 0: // a buffer that has no file
		return s.folders[0]
	}
	return filepath.Dir(path)
}

// ReaderFor returns [Snapshot.Newest] in the working directory of a file. It
// is the reader with which to load a program or an encoding that is to run.
func (s *Snapshot) ReaderFor(path string) source.Reader {
	return program.In(s.WorkingDirectory(path), s.Newest)
}
