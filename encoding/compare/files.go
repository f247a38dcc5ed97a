package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SampleFiles replaces each folder among the paths by the .samples and .txt
// files in it, and drops what is named twice.
func SampleFiles(paths []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	add := func(path string) {
		path = filepath.Clean(path)
		if !seen[path] {
			seen[path] = true
			files = append(files, path)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			add(path) // Reading it will say what is wrong.
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
			name := entry.Name()
			isSample := filepath.Ext(name) == ".samples" || filepath.Ext(name) == ".txt"
			return entry.IsDir() || strings.HasPrefix(name, ".") || !isSample
		})
		if len(entries) == 0 {
			return nil, fmt.Errorf("the folder %s has no .samples or .txt file", path)
		}
		for _, entry := range entries {
			add(filepath.Join(path, entry.Name()))
		}
	}
	return files, nil
}
