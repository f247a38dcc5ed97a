package clingo

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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

func TestSrunIsAskedForMemory(t *testing.T) {
	for _, c := range []struct{ command, job, perNode, want string }{
		{"srun clingo", "", "", "--mem=477M"},
		{"srun --mem-per-cpu 1G clingo", "", "", ""},
		{"srun --mem=0 clingo", "", "", ""},
		{"srun --mem-bind=local clingo", "", "", "--mem=477M"},
		{"srun clingo", "7", "", ""},
		{"srun clingo", "7", "300", "--mem=300M"},
		{"srun clingo", "7", "3000", "--mem=477M"},
	} {
		t.Setenv("SLURM_JOB_ID", c.job)
		t.Setenv("SLURM_MEM_PER_NODE", c.perNode)
		t.Setenv("SLURM_MEM_PER_CPU", "")
		if got := (Config{Command: strings.Fields(c.command), MemoryLimit: 500e6}).memoryOption(); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
