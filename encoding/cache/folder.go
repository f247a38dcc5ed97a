package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// UserFolder returns the path of one of our folders in the user's cache, or "" if the user has no cache.
func UserFolder(name string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "nfa-lsp", name)
}

// KeepNewest removes all but the newest of a folder's entries that match a pattern.
// What cannot be removed now is tried again the next time.
func KeepNewest(dir, pattern string, count int) {
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	if len(names) <= count {
		return
	}
	modified := make(map[string]time.Time, len(names))
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			modified[name] = info.ModTime()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return modified[b].Compare(modified[a]) })
	for _, name := range names[count:] {
		_ = os.RemoveAll(filepath.Join(dir, name))
	}
}

// Build tells this program from another build of it, whose facts and methods may differ.
func Build() string { return build }

// The program's file may be replaced while it runs, so it is looked at when it starts.
var build = func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}()
