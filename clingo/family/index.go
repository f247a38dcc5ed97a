// Package family finds the files that belong together though no #include joins
// them, such as an encoding and its instances.
//
// A file with all that it includes is a [Unit]. One unit supplies another if it
// lies beside or below it, and derives a predicate or sets a constant that the
// other lacks. Suppliers may be alternatives, so they are never read as one
// program. A [Declaration] replaces this guess.
package family

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Files says which files to consider for a family, and how to read them.
type Files struct {
	// Paths are the programs to consider.
	Paths []string
	// Together are paths that the user has named together. They count as beside one another.
	Together []string
	// WorkingDirectory, if set, is where relative paths lie.
	WorkingDirectory string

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
	// lazy says to read large files only if they could supply what the small ones do not.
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
	// Unread are the paths that were past the budget, or that the user may not read.
	Unread []string

	files      Files
	remaining  Budget
	sizeLimit  int64
	byPath     map[string]*Unit
	byIdentity map[string]*Unit
	together   map[*Unit]bool
	failures   map[string]error
}

// Find indexes the files around one. If the context ends, the rest stays unread.
func Find(ctx context.Context, file *source.File, files Files, budget Budget) *Index {
	x := &Index{files: files, byPath: map[string]*Unit{}, byIdentity: map[string]*Unit{}, together: map[*Unit]bool{}, failures: map[string]error{}}
	// The file's own includes are read whatever the budget.
	x.remaining, x.sizeLimit = Budget{files: program.MaxFiles, bytes: math.MaxInt64}, math.MaxInt64
	x.Own = x.add(file)

	x.remaining, x.sizeLimit = budget, largeFile
	paths := x.addAll(ctx, slices.Concat(x.Own.named, x.nearestFirst()))

	x.sizeLimit = source.MaxSize
	switch {
	case !budget.lazy:
		x.addAll(ctx, paths)
		// Declarations may name files that lie outside the workspace or have another extension.
		for i := 0; i < len(x.Units); i++ {
			paths = append(paths, x.addAll(ctx, x.Units[i].named)...)
		}
	case x.stillLacksInput():
		x.addAll(ctx, slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !x.isCandidate(path) }))
	}
	x.Unread = slices.DeleteFunc(paths, func(path string) bool { return x.byPath[path] != nil })
	x.Unread = slices.Compact(slices.Sorted(slices.Values(x.Unread)))
	x.link()
	return x
}

// stillLacksInput reports whether the index's file needs a predicate that no unit so far supplies.
func (x *Index) stillLacksInput() bool {
	if x.Own.IsInstance() {
		return false
	}
	lacking := lackedBy(append([]*Unit{x.Own}, x.guessSuppliers(x.Own)...))
	return len(lacking) > 0 && !x.files.Closed(x.Own)
}

// isCandidate reports whether a file lies or is named so that it could supply the index's file.
func (x *Index) isCandidate(path string) bool {
	return IsBelow(x.locate(path), x.Own.location) || slices.Contains(x.Own.named, path) || slices.Contains(x.files.Together, path)
}

// addAll indexes some files, and returns the paths that stay unread.
func (x *Index) addAll(ctx context.Context, paths []string) (unread []string) {
	for _, path := range paths {
		err := errUnread
		if ctx.Err() == nil {
			_, err = x.readAndAdd(path)
		}
		if errors.Is(err, errUnread) || errors.Is(err, fs.ErrPermission) {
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
	if x.remaining.files <= 0 {
		return nil, errUnread
	}
	size, err := x.files.Size(path)
	if err != nil {
		return nil, err
	}
	if size > min(x.sizeLimit, x.remaining.bytes) {
		return nil, errUnread
	}
	x.remaining.bytes -= size
	return x.files.Read(path)
}

// add makes units of a file and of all that it includes.
func (x *Index) add(file *source.File) *Unit {
	summary := x.files.Summarize(file)
	unit := x.byIdentity[summary.identity]
	if unit != nil {
		return unit
	}
	unit = &Unit{Files: []*Summary{summary}, names: summary.names, location: x.locate(file.Path)}
	x.byIdentity[summary.identity], x.byPath[file.Path] = unit, unit
	x.Units = append(x.Units, unit)
	x.remaining.files--
	for _, name := range summary.includes {
		if included, err := program.Find(name, file.Path, x.readAndAdd); err == nil {
			unit.includes = append(unit.includes, x.byPath[included.Path])
		}
	}
	unit.mergeIncludes()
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

// Parsed returns the tree in a text's summary, which may lack some statements.
func (x *Index) Parsed(file *source.File) *syntax.File {
	if unit := x.byPath[file.Path]; unit != nil && unit.File() == file {
		return unit.Files[0].Syntax
	}
	return x.files.Summarize(file).Syntax
}
