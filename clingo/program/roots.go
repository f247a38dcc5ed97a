package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// Roots returns the outermost programs that include a file, looking for their
// main files among some paths. Each of them holds the very text that was passed.
func Roots(file *source.File, paths []string, read source.Reader, load func(*source.File, source.Reader) *Program) []*Program {
	self := Identity(file.Path)
	readPart := func(path string) (*source.File, error) {
		if Identity(path) == self {
			return file, nil
		}
		return read(path)
	}
	var candidates []*source.File
	for _, path := range paths {
		if text, err := read(path); err == nil && text != file && strings.Contains(text.Text, "#include") && Identity(path) != self {
			candidates = append(candidates, text)
		}
	}
	// Climbing by file name keeps most candidates from being parsed.
	var roots []*Program
	for names := []string{filepath.Base(file.Path)}; len(names) > 0; names = names[1:] {
		candidates = slices.DeleteFunc(candidates, func(candidate *source.File) bool {
			if !strings.Contains(candidate.Text, names[0]+`"`) {
				return false
			}
			if p := load(candidate, readPart); p.File(file) != nil {
				names, roots = append(names, filepath.Base(candidate.Path)), addRoot(roots, p)
			}
			return true
		})
	}
	return roots
}

func addRoot(roots []*Program, p *Program) []*Program {
	if slices.ContainsFunc(roots, func(root *Program) bool { return root.holds(p) }) {
		return roots
	}
	return append(slices.DeleteFunc(roots, p.holds), p)
}

func (p *Program) holds(other *Program) bool { return slices.Contains(p.paths, other.paths[0]) }

// Below returns one of the program's files and all that it includes.
func (p *Program) Below(file *source.File) map[*source.File]bool {
	below := map[*source.File]bool{file: true}
	for size := 0; size < len(below); {
		size = len(below)
		for _, include := range p.Includes {
			if include.File != nil && below[include.Location.File] {
				below[include.File.File] = true
			}
		}
	}
	return below
}

// Neighbours returns the .lp files beside a path and in the folder above, where
// a file that includes it most likely lies. Large ones are data, and left out.
func Neighbours(path string) []string {
	const maxSize = 1 << 20
	var paths []string
	for _, folder := range [...]string{filepath.Dir(path), filepath.Join(filepath.Dir(path), "..")} {
		entries, _ := os.ReadDir(folder) // what cannot be listed includes nothing
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) != ".lp" {
				continue
			}
			if info, err := entry.Info(); err == nil && info.Size() <= maxSize {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}
