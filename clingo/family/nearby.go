package family

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"nfa-lsp/clingo/program"
)

// Files whose names differ only in digits, such as graph1.lp and graph2.lp, are
// read in rounds of similarNames. So many instances cannot use up the budget
// before an encoding is reached.
const similarNames = 10

// nearestFirst orders the paths by the number of folders between them and the index's file.
func (x *Index) nearestFirst() []string {
	type ranked struct {
		path           string
		round, folders int
	}
	var all []ranked
	seen, distances := map[string]int{}, map[string]int{}
	for _, path := range slices.Concat(x.behindLinks(), x.files.Paths) {
		folder, name := filepath.Split(path)
		if _, known := distances[folder]; !known {
			distances[folder] = distance(filepath.Dir(x.Own.location), x.locate(filepath.Clean(folder)))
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

// behindLinks lists the programs in the linked folders beside the index's file, which no scan of a workspace enters.
func (x *Index) behindLinks() (paths []string) {
	folder := filepath.Dir(x.Own.Path())
	entries, _ := x.files.ReadDir(folder) // A folder that cannot be listed has no links.
	for _, link := range entries {
		if link.Type()&fs.ModeSymlink == 0 || strings.HasPrefix(link.Name(), ".") {
			continue
		}
		linked, _ := x.files.ReadDir(filepath.Join(folder, link.Name())) // It may be a link to a file.
		for _, entry := range linked {
			if program.IsProgram(entry.Name()) {
				paths = append(paths, filepath.Join(folder, link.Name(), entry.Name()))
			}
		}
	}
	return paths
}

// distance counts the steps from one folder to another.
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

// IsBelow reports whether an absolute path lies beside a file or in a folder below that.
func IsBelow(path, file string) bool {
	folder, _ := filepath.Split(file)
	return folder != "" && strings.HasPrefix(path, folder)
}

func (x *Index) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(x.files.WorkingDirectory, path)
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
