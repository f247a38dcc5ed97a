package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/family"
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
func (s *Snapshot) ReaderFor(path string) source.Reader { return s.readerFor(path, s.Newest) }

func (s *Snapshot) readerFor(user string, read source.Reader) source.Reader {
	return program.In(s.WorkingDirectory(user), func(path string) (*source.File, error) {
		// A file of an untrusted workspace may not include one from outside it, even an open one.
		if s.Settings().Untrusted && filepath.IsAbs(path) && !s.Inside(path) && s.Inside(user) {
			return nil, &fs.PathError{Op: "read", Path: path, Err: program.ErrOutside}
		}
		return read(path)
	})
}

// inFolders reports whether a path lies below a root, by its name alone.
func (s *Snapshot) inFolders(path string) bool {
	return slices.ContainsFunc(s.folders, func(folder string) bool { return program.Within(path, folder) })
}

// Inside reports whether a file lies in the workspace, wherever its links lead.
func (s *Snapshot) Inside(path string) bool {
	target := s.resolve(path)
	return slices.ContainsFunc(s.folders, func(folder string) bool { return program.Within(target, s.resolve(folder)) })
}

// mayRead returns an error for a path that the server must not read. Every read from disk checks it
// first.
func (s *Snapshot) mayRead(path string) error {
	switch {
	case !filepath.IsAbs(path): // The server's own working directory means nothing to the user.
		return &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	case s.Settings().Untrusted && !s.Inside(path):
		return &fs.PathError{Op: "read", Path: path, Err: program.ErrOutside}
	}
	return nil
}

// ReadDir lists a folder, unless it lies outside an untrusted workspace.
func (s *Snapshot) ReadDir(folder string) ([]fs.DirEntry, error) {
	if err := s.mayRead(folder); err != nil {
		return nil, err
	}
	return os.ReadDir(folder)
}

// ReadOnce is like [Snapshot.Read], but keeps nothing of a closed file.
func (s *Snapshot) ReadOnce(path string) (*source.File, error) {
	if doc, ok := s.document(path); ok {
		return doc.File, nil
	}
	if err := s.mayRead(path); err != nil {
		return nil, err
	}
	return source.Read(path)
}

// size returns the bytes that reading a file would add to the memory: none if it is open.
func (s *Snapshot) size(path string) (int64, error) {
	if _, open := s.open[path]; open {
		return 0, nil
	}
	if err := s.mayRead(path); err != nil {
		return 0, err
	}
	size, err := family.FileSize(path)
	if err != nil {
		s.store.watcher.Track(path) // It may be an include that is yet to be written.
	}
	return size, err
}
