package certificate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"nfa-lsp/source"
)

// A Folder is an empty folder for a certificate.
type Folder struct {
	Path  string
	isNew bool
}

// NewFolder makes a folder, or takes one that is empty. It comes before the
// search, so that a long proof does not end with nowhere to go.
func NewFolder(path string) (Folder, error) {
	entries, err := os.ReadDir(path)
	isNew := errors.Is(err, os.ErrNotExist)
	if isNew {
		err = os.MkdirAll(path, 0o777)
	}
	switch {
	case err != nil:
		return Folder{}, fmt.Errorf("the certificate needs a new or empty folder: %w", err)
	case len(entries) > 0:
		return Folder{}, fmt.Errorf("the folder %s is not empty, and is left as it is. Name a new one for the certificate, or remove this one", path)
	}
	return Folder{path, isNew}, nil
}

// Write writes all files of a certificate, or none. It replaces no file.
func (f Folder) Write(c Certificate) error {
	for i, file := range c.Files {
		if err := source.WriteNew(filepath.Join(f.Path, file.Name), file.Text); err != nil {
			for _, written := range c.Files[:i] {
				os.Remove(filepath.Join(f.Path, written.Name))
			}
			return err
		}
	}
	return nil
}

// RemoveIfUnused removes a folder that [NewFolder] has made and that is still empty.
func (f Folder) RemoveIfUnused() {
	if f.isNew {
		os.Remove(f.Path) // It fails on a folder with files.
	}
}
