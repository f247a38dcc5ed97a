package source

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts text at a path, whole or not at all. An existing file keeps its
// permissions, and one that is read-only is refused. A link at the path is
// replaced, not followed: resolve it first to write through it.
func Write(path, text string) error {
	return Stream(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Stream is [Write] for a text that is made piece by piece.
func Stream(path string, write func(io.Writer) error) error {
	old, err := os.Lstat(path)
	replacing := err == nil && old.Mode().IsRegular()
	if replacing && old.Mode().Perm()&0o200 == 0 {
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	name := filepath.Join(filepath.Dir(path), ".nfa-lsp-"+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if replacing {
		err = temporary.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = write(temporary)
	}
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}
