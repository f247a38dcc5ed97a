package lsptest

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

const markerPrefix = "//@"

// A marker is one check in a marker file.
type marker struct {
	origin string // where it is written, for a failure's message
	file   string
	from   int // the offset from which the texts that it names are searched
	words  []string
}

// RunMarkers runs each marker file that matches a pattern as a subtest.
//
// A marker file is a txtar archive of a workspace. A line that starts with
// "//@" is a marker: the name of a check and its arguments, which are words or
// Go string literals. It is taken out of the file, and a place that it names
// is searched from the start of the line above. [Editor.Check] lists the checks.
//
//	-- a.lp --
//	reach(0).
//	:- reach(1).
//	//@ definition reach a.lp:reach(0)
//
// Each file with markers gets a new server, in which only that file is open at
// first. Its markers run in order.
func RunMarkers(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no marker file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		files, markers := readArchive(t, path)
		if len(markers) == 0 {
			t.Errorf("%s has no markers", path)
		}
		for _, name := range slices.Sorted(maps.Keys(markers)) {
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				e := Start(t, files)
				e.Open(name)
				for _, m := range markers[name] {
					e.runMarker(m)
				}
			})
		}
	}
}

// Archive returns the files of a marker file, without the markers.
func Archive(t testing.TB, path string) Files {
	t.Helper()
	files, _ := readArchive(t, path)
	return files
}

func readArchive(t testing.TB, path string) (Files, map[string][]marker) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files, markers := Files{}, map[string][]marker{}
	number := strings.Count(string(archive.Comment), "\n")
	for _, file := range archive.Files {
		number++ // for the line with the file's name
		var text strings.Builder
		lineAbove := 0
		for line := range strings.Lines(string(file.Data)) {
			number++
			line = strings.Replace(line, "\r\n", "\n", 1) // Git may check the archive out with CRLF.
			rest, isMarker := strings.CutPrefix(line, markerPrefix)
			if !isMarker {
				lineAbove = text.Len()
				text.WriteString(line)
				continue
			}
			origin := fmt.Sprintf("%s:%d", path, number)
			words, err := splitWords(rest)
			if err != nil || len(words) == 0 {
				t.Fatalf("%s: this marker is empty, or has a malformed string", origin)
			}
			markers[file.Name] = append(markers[file.Name], marker{origin, file.Name, lineAbove, words})
		}
		files[file.Name] = text.String()
	}
	return files, markers
}

// splitWords splits a line into words and Go string literals.
func splitWords(line string) (words []string, err error) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		var word string
		if line[0] != '"' && line[0] != '`' {
			word, line, _ = strings.Cut(line, " ")
			words = append(words, word)
			continue
		}
		literal, err := strconv.QuotedPrefix(line)
		if err != nil {
			return nil, err
		}
		word, _ = strconv.Unquote(literal) // QuotedPrefix has checked it.
		words = append(words, word)
		line = line[len(literal):]
	}
	return words, nil
}
