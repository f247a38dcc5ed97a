package learn

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// updateFacts writes the facts of some open samples, and of the closed ones
// that have a facts file and that the changed files touch.
func (s *Scheduler) updateFacts(snapshot *workspace.Snapshot, samples, changed []string) {
	for _, path := range changed {
		touched := []string{path}
		if snapshot.Kind(path) != workspace.Samples {
			touched = snapshot.Users(path)
		}
		for _, sample := range touched {
			if _, err := os.Lstat(factsPath(sample)); err == nil && !slices.Contains(samples, sample) {
				samples = append(samples, sample)
			}
		}
	}
	for _, sample := range samples {
		file, err := snapshot.Read(sample)
		if err != nil || !filepath.IsAbs(sample) {
			continue
		}
		if prepared := prepare(snapshot, file); prepared.Err == nil {
			if err := writeFacts(prepared.Task); err != nil {
				s.editor.WarnOnce("facts "+filepath.Dir(sample), fmt.Sprintf("The facts of %s were not written: %v. Learning goes on without the file.", filepath.Base(sample), err))
			}
		}
	}
}

func factsPath(sample string) string {
	dir, name := filepath.Split(sample)
	if short := strings.TrimSuffix(name, ".samples"); strings.Trim(short, ".") != "" {
		name = short
	}
	return filepath.Join(dir, ".nfa", name, encoding.FactsFile)
}

// writeFacts follows no link and replaces no file but our own.
func writeFacts(task search.Task) error {
	path := factsPath(task.Path)
	dir, ignored := filepath.Dir(path), false
	for _, folder := range []string{filepath.Dir(dir), dir} {
		err := os.Mkdir(folder, 0o777) //nolint:gosec // The user's umask decides, as for any folder.
		if errors.Is(err, fs.ErrExist) {
			err = ours(folder, fs.FileInfo.IsDir)
		} else if err == nil && !ignored {
			// In a folder that we did not make, this could hide the user's files from git.
			err, ignored = source.Write(filepath.Join(folder, ".gitignore"), "*\n"), true
		}
		if err != nil {
			return err
		}
	}
	if err := ours(path, func(info fs.FileInfo) bool { return info.Mode().IsRegular() && marked(path) }); err != nil {
		return err
	}
	return source.Write(path, task.FactsFile(dir))
}

// ours returns an error if something is at the path that fails a test.
func ours(path string, test func(fs.FileInfo) bool) error {
	if info, err := os.Lstat(path); err == nil && !test(info) {
		return fmt.Errorf("%s is a link or a file of yours, which nfa-lsp leaves alone", path)
	}
	return nil
}

func marked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(search.FactsMark))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == search.FactsMark
}
