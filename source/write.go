package source

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// writing is read-locked by each write that is under way.
var writing sync.RWMutex

// FinishWrites waits for the writes that are under way, and lets no other
// start. A process calls it before it exits in the middle of its work.
func FinishWrites() { writing.Lock() }

// Write puts text at a path, whole or not at all. An existing file keeps its
// permissions and, where the system allows, its owner; one that is read-only is
// refused. A link at the path is replaced, not followed.
func Write(path, text string) error {
	return Stream(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Stream is [Write] for a text that is made piece by piece.
func Stream(path string, write func(io.Writer) error) error {
	writing.RLock()
	defer writing.RUnlock()
	old, err := os.Lstat(path)
	replacing := err == nil && old.Mode().IsRegular()
	if replacing && readOnly(old) {
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	name := filepath.Join(filepath.Dir(path), ".nfa-lsp-"+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if replacing {
		copyOwner(temporary, old)
		err = temporary.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = write(temporary)
	}
	err = errors.Join(err, temporary.Sync(), temporary.Close())
	if err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}

// WriteNew writes a file that does not exist yet. Otherwise its error is [fs.ErrExist].
func WriteNew(path, text string) error {
	writing.RLock()
	defer writing.RUnlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and is left as it is", path, fs.ErrExist)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}

func readOnly(info fs.FileInfo) bool {
	const ownerMayWrite = 0o200
	return info.Mode().Perm()&ownerMayWrite == 0
}

// Rewrite changes a user's own file in place, so that its owner, its access
// lists and all links to it stay. Until that is done, a copy beside it holds the old text.
func Rewrite(path, old, text string) error {
	writing.RLock()
	defer writing.RUnlock()
	if info, err := os.Stat(path); err == nil && readOnly(info) {
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := os.CreateTemp(filepath.Dir(path), "nfa-lsp-*.bak")
	if err != nil {
		return fmt.Errorf("%s was not rewritten, because no backup can be made beside it: %w", path, err)
	}
	err = errors.Join(overwrite(backup, old), backup.Close())
	if err == nil {
		err = overwrite(file, text)
		if err != nil && overwrite(file, old) != nil {
			return fmt.Errorf("%w. The old text is in %s", err, backup.Name())
		}
	}
	os.Remove(backup.Name())
	if err != nil {
		return fmt.Errorf("%s was not rewritten: %w", path, err)
	}
	return nil
}

// overwrite truncates last, so that on a full disk the old text still has its room.
func overwrite(file *os.File, text string) error {
	if _, err := file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(text))), file.Sync())
}
