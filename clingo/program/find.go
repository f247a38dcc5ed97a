package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"nfa-lsp/source"
)

// ErrOutside is a reader's answer for a path that it may not look at. The
// search for an include goes on in the other places.
var ErrOutside = errors.New("it lies outside the workspace, which is not trusted. Trust the workspace, or move the file into it")

// IsProgram reports whether a file's name marks it as clingo's language.
func IsProgram(path string) bool {
	extension := filepath.Ext(path)
	return extension == ".lp" || extension == ".asp"
}

// In returns a reader whose working directory is a folder.
func In(folder string, read source.Reader) source.Reader {
	return func(path string) (*source.File, error) { return read(Join(folder, path)) }
}

// Find reads the file that clingo takes for a name in an #include of another file.
func Find(name, including string, read source.Reader) (*source.File, error) {
	paths := []string{Join("", name), Beside(including, name)}
	for _, folder := range filepath.SplitList(os.Getenv("CLINGOPATH")) {
		paths = append(paths, Join(folder, name))
	}
	var refused error
	for _, path := range paths {
		file, err := read(path)
		switch {
		case errors.Is(err, ErrOutside):
			refused = ErrOutside
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		default:
			return file, err
		}
	}
	return nil, cmp.Or(refused, fmt.Errorf("there is no file of that name in the working directory, beside %s or on CLINGOPATH", filepath.Base(including)))
}

// Beside returns the path that a name stands for in the folder of a file.
func Beside(file, name string) string {
	folder, _ := filepath.Split(file)
	return Join(folder, name)
}

// Join returns the path that a name stands for in a folder. Unlike
// [filepath.Join], it lets ".." after a link lead to the parent of the link's target.
func Join(folder, name string) string {
	path := name
	if folder != "" && !filepath.IsAbs(name) {
		path = folder + string(filepath.Separator) + name
	}
	clean := filepath.Clean(path)
	if !strings.Contains(path, "..") {
		return clean
	}
	parent, base := filepath.Split(path)
	target, err := filepath.EvalSymlinks(parent)
	if err != nil || Identity(target) == Identity(filepath.Dir(clean)) {
		return clean
	}
	return filepath.Join(target, base)
}

// Identity returns a key that is the same for all paths to one file. clingo
// tells in the same way whether it has read a file already.
func Identity(path string) string {
	if !filepath.IsAbs(path) {
		if folder, err := os.Getwd(); err == nil {
			path = folder + string(filepath.Separator) + path
		}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

// Within reports whether a path names a folder or something below it, by the names alone.
func Within(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
