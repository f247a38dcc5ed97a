package program

import (
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// Roots returns the outermost programs that have a file as a part, looking for
// their main files among some paths. If none includes it, that is the file's
// own program. Each of them holds the very text that was passed.
func Roots(file *source.File, paths []string, read source.Reader, load func(*source.File, source.Reader) *Program) []*Program {
	self := identity(file.Path)
	readPart := func(path string) (*source.File, error) {
		if identity(path) == self {
			return file, nil
		}
		return read(path)
	}
	var candidates []*source.File
	for _, path := range paths {
		if text, err := read(path); err == nil && text != file && strings.Contains(text.Text, "#include") && identity(path) != self {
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
	if roots == nil {
		return []*Program{load(file, read)}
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
