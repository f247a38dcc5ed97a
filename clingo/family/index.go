// Package family finds the files that belong together though no #include joins
// them, such as an encoding and its instances.
//
// A file with all that it includes is a [Unit]. One unit supplies another if it
// lies beside or below it, and derives a predicate or sets a constant that the
// other lacks. Suppliers may be alternatives, so they are never read as one
// program. A [Declaration] replaces this guess.
package family

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Files are the means to search for a family.
type Files struct {
	// Paths are the programs to consider.
	Paths []string
	// Together are paths that the user has named together. They count as beside one another.
	Together []string

	Read      source.Reader
	ReadDir   func(folder string) ([]fs.DirEntry, error)
	Size      func(path string) (int64, error)
	Summarize func(*source.File) *Summary
	// Closed reports whether a unit gets its input from the caller, and so has no suppliers.
	Closed func(*Unit) bool
}

// FileSize is [Files.Size] for the disk.
func FileSize(path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// A Budget bounds what is read besides a file and its includes.
type Budget struct {
	files int
	bytes int64
	// lazy passes over large files unless they could supply what small ones do not.
	lazy bool
}

// The budgets for what is asked at each keystroke, and for a search that the user asks for.
var (
	Typing = Budget{files: 200, bytes: 16 << 20, lazy: true}
	Search = Budget{files: 10_000, bytes: SearchBytes}
)

// SearchBytes is how much text one search reads.
const SearchBytes = 32 << 20

// largeFile is the size from which a file is read only after all smaller ones.
const largeFile = 1 << 20

var errUnread = errors.New("too much has been read around this file already")

// An Index holds the units around one file, the nearest first. It is immutable.
type Index struct {
	Own   *Unit
	Units []*Unit
	// Unread are the paths that were past the budget.
	Unread []string

	files      Files
	left       Budget
	sizeLimit  int64
	byPath     map[string]*Unit
	byIdentity map[string]*Unit
	together   map[*Unit]bool
	failures   map[string]error
}

// Find indexes the files around one. If the context ends, the rest stays unread.
func Find(ctx context.Context, file *source.File, files Files, budget Budget) *Index {
	x := &Index{files: files, byPath: map[string]*Unit{}, byIdentity: map[string]*Unit{}, together: map[*Unit]bool{}, failures: map[string]error{}}
	x.left, x.sizeLimit = Budget{files: program.MaxFiles, bytes: math.MaxInt64}, math.MaxInt64
	x.Own = x.add(file)

	declared := x.Own.named
	paths := slices.Concat(declared, nearestFirst(file.Path, files.Paths))
	x.left, x.sizeLimit = budget, largeFile
	paths = x.addAll(ctx, paths)
	x.sizeLimit = source.MaxSize
	if !budget.lazy {
		x.addAll(ctx, paths)
	} else if !x.Own.IsInstance() && len(lackedBy(append([]*Unit{x.Own}, x.guessSuppliers(x.Own)...))) > 0 && !files.Closed(x.Own) {
		x.addAll(ctx, slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			return !IsBelow(path, file.Path) && !slices.Contains(declared, path) && !slices.Contains(files.Together, path)
		}))
	}
	if !budget.lazy {
		// Other files may name some that lie outside the workspace or have another extension.
		for i := 0; i < len(x.Units); i++ {
			paths = append(paths, x.addAll(ctx, x.Units[i].named)...)
		}
	}
	x.Unread = slices.DeleteFunc(paths, func(path string) bool { return x.byPath[path] != nil })
	x.Unread = slices.Compact(slices.Sorted(slices.Values(x.Unread)))
	x.link()
	return x
}

// addAll returns the paths that are past the budget.
func (x *Index) addAll(ctx context.Context, paths []string) (unread []string) {
	for _, path := range paths {
		err := errUnread
		if ctx.Err() == nil {
			_, err = x.readAndAdd(path)
		}
		if errors.Is(err, errUnread) {
			unread = append(unread, path)
		}
	}
	return unread
}

// readAndAdd indexes a file if it fits into the budget, and returns its text.
func (x *Index) readAndAdd(path string) (*source.File, error) {
	if x.byPath[path] == nil {
		file, err := x.readWithinBudget(path)
		if err != nil {
			x.failures[path] = err
			return nil, err
		}
		x.byPath[path] = x.add(file)
	}
	return x.Read(path)
}

func (x *Index) readWithinBudget(path string) (*source.File, error) {
	if x.left.files <= 0 {
		return nil, errUnread
	}
	size, err := x.files.Size(path)
	if err != nil {
		return nil, err
	}
	if size > min(x.sizeLimit, x.left.bytes) {
		return nil, errUnread
	}
	x.left.bytes -= size
	return x.files.Read(path)
}

// add makes units of a file and of all that it includes.
func (x *Index) add(file *source.File) *Unit {
	summary := x.files.Summarize(file)
	unit := x.byIdentity[summary.identity]
	if unit != nil {
		return unit
	}
	unit = &Unit{Files: []*Summary{summary}, names: summary.names}
	x.byIdentity[summary.identity], x.byPath[file.Path] = unit, unit
	x.Units = append(x.Units, unit)
	x.left.files--
	for _, name := range summary.includes {
		if included, err := program.Find(name, file.Path, x.readAndAdd); err == nil {
			unit.includes = append(unit.includes, x.byPath[included.Path])
		}
	}
	unit.gather()
	unit.named = x.declaredPaths(unit)
	return unit
}

func (x *Index) declaredPaths(unit *Unit) (paths []string) {
	for _, d := range unit.Files[0].declarations {
		for _, name := range d.Names {
			paths = append(paths, x.matches(d, name)...)
		}
	}
	return paths
}

// Read is a [source.Reader] that adds nothing to the index. It gives a file as
// one text under all its names, and refuses one that was past the budget.
func (x *Index) Read(path string) (*source.File, error) {
	if unit := x.byPath[path]; unit != nil {
		return unit.File(), nil
	}
	if err := x.failures[path]; err != nil {
		return nil, err
	}
	return x.files.Read(path)
}

// Parsed returns the tree that the summary of an indexed text has.
func (x *Index) Parsed(file *source.File) *syntax.File {
	if unit := x.byPath[file.Path]; unit != nil && unit.File() == file {
		return unit.Files[0].Syntax
	}
	return x.files.Summarize(file).Syntax
}

// similarNames is how many files with like names, such as graph1.lp and
// graph2.lp, go before all other files that lie further away.
const similarNames = 10

// nearestFirst orders paths by the number of folders between them and a file.
func nearestFirst(file string, paths []string) []string {
	type ranked struct {
		path           string
		round, folders int
	}
	var all []ranked
	seen, distances := map[string]int{}, map[string]int{}
	for _, path := range paths {
		folder, name := filepath.Split(path)
		if _, known := distances[folder]; !known {
			distances[folder] = distance(filepath.Dir(file), filepath.Clean(folder))
		}
		stem := folder + strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
		all = append(all, ranked{path, seen[stem] / similarNames, distances[folder]})
		seen[stem]++
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Or(a.round-b.round, a.folders-b.folders) })
	sorted := make([]string, len(all))
	for i := range all {
		sorted[i] = all[i].path
	}
	return sorted
}

func distance(from, to string) int {
	const far = 1000
	relative, err := filepath.Rel(from, to)
	switch {
	case err != nil:
		return far
	case relative == ".":
		return 0
	}
	return 1 + strings.Count(relative, string(filepath.Separator))
}

// IsBelow reports whether a path lies beside a file or in a folder below that.
func IsBelow(path, file string) bool {
	folder, _ := filepath.Split(file)
	if folder == "" {
		return filepath.IsLocal(path)
	}
	return strings.HasPrefix(path, folder)
}

// The bounds of [Nearby].
const (
	nearbyFolders = 200
	foldersAbove  = 2
)

// Nearby lists the programs around a file that lies in no workspace: in its
// folder, in those below, and in the nearest ones above.
func Nearby(file string, readDir func(string) ([]fs.DirEntry, error)) (paths []string) {
	list := func(folder string) (folders []string) {
		entries, _ := readDir(folder) // A folder that cannot be listed holds nothing for us.
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."), name == "node_modules":
			case entry.IsDir():
				folders = append(folders, filepath.Join(folder, name))
			case program.IsProgram(name):
				paths = append(paths, filepath.Join(folder, name))
			}
		}
		return folders
	}
	folders := []string{filepath.Dir(file)}
	for i := 0; i < min(len(folders), nearbyFolders); i++ {
		folders = append(folders, list(folders[i])...)
	}
	above := folders[0]
	for range foldersAbove {
		above = filepath.Join(above, "..")
		list(above)
	}
	return paths
}
