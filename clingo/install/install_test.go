//go:build unix

package install_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/install"
	"nfa-lsp/clingo/install/installtest"
)

func solverIn(workspace string) *clingo.Solver {
	solver := clingo.New(clingo.Config{})
	solver.SetWorkspace(workspace)
	return solver
}

func TestFindsClingoOffPath(t *testing.T) {
	for _, place := range []string{
		"miniforge3/bin", "miniconda3/envs/asp/bin", ".conda/envs/asp/bin", "brew/bin", ".local/bin", ".local/share/nfa-lsp/clingo/bin", "on record/bin",
	} {
		t.Run(place, func(t *testing.T) {
			m := installtest.New(t)
			m.Script(".conda/environments.txt", filepath.Join(m.Home, "on record"))
			m.Script("miniconda3/bin/clingo", "echo clingo version 5.2.2")
			m.Script("miniconda3/envs/a-broken-one/bin/clingo", "exit 1")
			want := m.AddClingo(place + "/clingo")
			// A workspace that is the whole home hides nothing.
			solver := solverIn(m.Home)
			if command, err := solver.Find(); err != nil || command[0] != want {
				t.Fatalf("got %q, %v", command, err)
			}
			if outcome, err := solver.Solve(t.Context(), clingo.Request{Program: "a. :- a."}); err != nil || outcome.Verdict != clingo.Unsatisfiable {
				t.Errorf("got %+v, %v", outcome, err)
			}
		})
	}
}

func TestRunsNothingFromTheWorkspace(t *testing.T) {
	m := installtest.New(t)
	workspace, trace := filepath.Join(m.Home, "project"), filepath.Join(m.Home, "ran")
	for _, name := range []string{"clingo", "python", "python3", "micromamba", "brew"} {
		m.Script(filepath.Join(workspace, "env", "bin", name), "touch '"+trace+"'")
	}
	m.Script(".conda/environments.txt", filepath.Join(workspace, "env")+"\nenv")
	t.Setenv("CONDA_PREFIX", filepath.Join(workspace, "env"))
	t.Chdir(workspace)
	for link, target := range map[string]string{
		filepath.Join(m.Home, "brew"): "env", filepath.Join(m.Bin, "python3"): "env/bin/python3", filepath.Join(m.Bin, "micromamba"): "env/bin/micromamba",
	} {
		if err := os.Symlink(filepath.Join(workspace, target), link); err != nil {
			t.Fatal(err)
		}
	}
	solver := solverIn(workspace)
	if command, err := solver.Find(); !errors.Is(err, clingo.ErrNotInstalled) {
		t.Errorf("got %q, %v", command, err)
	}
	if plan, err := solver.PlanInstall(false); !errors.Is(err, install.ErrNoManager) {
		t.Errorf("got %v, %v", plan, err)
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("a program of the workspace ran")
	}
}

// conda-forge's clingo comes with a Python that has the module, which can be run from 5.5 on.
func TestFindsTheModuleOfPython(t *testing.T) {
	python, err := filepath.Abs("../../.tools/clingo-5.8/bin/python3")
	if _, missing := os.Stat(python); err != nil || missing != nil {
		python = ""
	}
	m := installtest.New(t)
	if python == "" {
		program, _ := filepath.EvalSymlinks(m.Clingo)
		python = filepath.Join(filepath.Dir(program), "python3")
	}
	m.Script(filepath.Join(m.Bin, "python3"), "exec '"+python+`' "$@"`)
	workspace := t.TempDir()
	for _, module := range []string{"clingo.py", "runpy.py", "site.py"} {
		if err := os.WriteFile(filepath.Join(workspace, module), []byte("open('ran', 'w')"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(workspace)
	solver := solverIn(workspace)
	for text, want := range map[string]clingo.Verdict{"a. :- a.": clingo.Unsatisfiable, "a.": clingo.Satisfiable} {
		if outcome, err := solver.Solve(t.Context(), clingo.Request{Program: text}); err != nil || outcome.Verdict != want {
			t.Errorf("got %+v, %v", outcome, err)
		}
	}
	if outcome, err := solver.Solve(t.Context(), clingo.Request{Program: "a :- :."}); !errors.Is(err, clingo.ErrProgram) || len(outcome.Messages) == 0 {
		t.Errorf("a syntax error gave %+v, %v", outcome, err)
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("a module of the workspace ran")
	}
}

func TestChoosesTheManagerThatIsThere(t *testing.T) {
	m := installtest.New(t)
	m.Script(filepath.Join(m.Bin, "sudo"), "echo '(ALL) NOPASSWD: ALL'")
	for _, step := range []struct{ program, want string }{
		{filepath.Join(m.Bin, "python3"), "pip install --only-binary :all: clingo"},
		{filepath.Join(m.Bin, "dnf"), "dnf install --assumeyes clingo"},
		{filepath.Join(m.Bin, "apt-get"), "--no-install-recommends gringo"},
		{"brew/bin/brew", "brew install clingo"},
		{"miniforge3/bin/conda", "conda create --yes --prefix " + install.Prefix()},
		{".local/bin/micromamba", "micromamba create"},
	} {
		m.Script(step.program, `echo "$0"`)
		if plan, err := (install.Machine{}).Plan(false); err != nil || !strings.Contains(plan.String(), step.want) {
			t.Errorf("with %s: got %v, %v", step.program, plan, err)
		}
	}
}

func TestAFailureLeavesNothingBehind(t *testing.T) {
	m := installtest.New(t)
	m.Script(filepath.Join(m.Bin, "conda"), `mkdir -p "$4"; echo no network >&2; exit 1`)
	plan, _ := install.Machine{}.Plan(false)
	if err := plan.Run(t.Context(), nil, io.Discard); err == nil || !strings.Contains(err.Error(), "no network") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(install.Prefix()); err == nil {
		t.Error("the prefix is still there")
	}
}
