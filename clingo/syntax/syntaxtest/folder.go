package syntaxtest

import (
	"os"
	"path/filepath"
	"testing"

	"nfa-lsp/source"
)

// Folder writes files into a new folder with a blank in its name, and returns its path.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my programs")
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := source.Write(path, text); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
