package clingo

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	path := filepath.Join(t.TempDir(), `my tools`, `it's\clingo.exe`)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	cases := map[string][]string{
		path:                    {path},
		`srun -J "a b" clingo`:  {"srun", "-J", "a b", "clingo"},
		`'C:\a b\clingo' --foo`: {`C:\a b\clingo`, "--foo"},
	}
	if runtime.GOOS == "windows" {
		cases[`C:\tools\clingo.exe -t 2`] = []string{`C:\tools\clingo.exe`, "-t", "2"}
		cases[`"\\host\a b\clingo.exe" -t 2`] = []string{`\\host\a b\clingo.exe`, "-t", "2"}
	} else {
		cases[`a\ b -t 2`] = []string{"a b", "-t", "2"}
	}
	for line, want := range cases {
		if got, err := SplitCommand(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", line, got, err)
		}
	}
}
