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
	"sync"

	"nfa-lsp/encoding/facts"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// A factsWriter keeps facts files up to date, beside the runs. Saves that come
// faster than it writes are taken together.
type factsWriter struct {
	editor *editor.Editor
	job    *editor.Job

	mu       sync.Mutex
	snapshot *workspace.Snapshot // of the last save
	open     []string            // These samples get a facts file.
	changed  []string            // The samples that depend on these files get an existing facts file updated.
}

func newFactsWriter(e *editor.Editor) *factsWriter {
	w := &factsWriter{editor: e}
	w.job = e.NewJob(w.flush)
	return w
}

func (w *factsWriter) saved(snapshot *workspace.Snapshot, open, changed []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.snapshot, w.open, w.changed = snapshot, append(w.open, open...), append(w.changed, changed...)
	w.job.Trigger()
}

func (w *factsWriter) flush() {
	w.mu.Lock()
	snapshot, samples, changed := w.snapshot, w.open, w.changed
	w.snapshot, w.open, w.changed = nil, nil, nil
	w.mu.Unlock()
	for _, path := range changed {
		touched := []string{path}
		if snapshot.Kind(path) != workspace.Samples {
			touched = snapshot.Users(path)
		}
		for _, sample := range touched {
			if _, err := os.Lstat(factsPath(sample)); err == nil {
				samples = append(samples, sample)
			}
		}
	}
	slices.Sort(samples)
	for _, sample := range slices.Compact(samples) {
		w.write(snapshot, sample)
	}
}

// write leaves the file as it is while the sample has errors.
func (w *factsWriter) write(snapshot *workspace.Snapshot, sample string) {
	file, err := snapshot.Newest(sample)
	if err != nil || !filepath.IsAbs(sample) {
		return
	}
	if prepared := prepare(snapshot, file); prepared.Err == nil {
		if err := writeFacts(prepared.Task); err != nil {
			w.editor.WarnOnce("facts "+filepath.Dir(sample), fmt.Sprintf("The facts of %s were not written: %v. Learning goes on without the file.", filepath.Base(sample), err))
		}
	}
}

func factsPath(sample string) string {
	dir, name := filepath.Split(sample)
	if short := strings.TrimSuffix(name, ".samples"); strings.Trim(short, ".") != "" {
		name = short
	}
	return filepath.Join(dir, ".nfa", name, facts.File)
}

// writeFacts follows no link and replaces no file but our own.
func writeFacts(task search.Task) error {
	path := factsPath(task.Path)
	dir, ignored := filepath.Dir(path), false
	for _, folder := range []string{filepath.Dir(dir), dir} {
		err := os.Mkdir(folder, 0o777) //nolint:gosec // The user's umask decides, as for any folder.
		if errors.Is(err, fs.ErrExist) {
			err = checkOurs(folder, fs.FileInfo.IsDir)
		} else if err == nil && !ignored {
			// In a folder that we did not make, this could hide the user's files from git.
			err, ignored = source.Write(filepath.Join(folder, ".gitignore"), "*\n"), true
		}
		if err != nil {
			return err
		}
	}
	if err := checkOurs(path, func(info fs.FileInfo) bool { return info.Mode().IsRegular() && hasFactsMark(path) }); err != nil {
		return err
	}
	return source.Stream(path, func(file io.Writer) error { return task.WriteFacts(file, dir) })
}

// checkOurs returns an error if the path exists and isOurs rejects it.
func checkOurs(path string, isOurs func(fs.FileInfo) bool) error {
	if info, err := os.Lstat(path); err == nil && !isOurs(info) {
		return fmt.Errorf("%s is a link or a file of yours, which nfa-lsp leaves alone", path)
	}
	return nil
}

func hasFactsMark(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(search.FactsMark))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == search.FactsMark
}
