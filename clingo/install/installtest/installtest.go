// Package installtest makes a machine that has no clingo, for tests.
package installtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A Machine has a home of its own, and a PATH with only the folder Bin.
type Machine struct {
	Home, Bin string
	// Clingo is the real one, which the machine cannot find.
	Clingo string

	t    *testing.T
	path string // the real PATH
}

// New changes the environment until the test ends.
func New(t *testing.T) *Machine {
	t.Helper()
	clingo, err := exec.LookPath("clingo")
	if err != nil {
		t.Fatal(err)
	}
	m := &Machine{Home: t.TempDir(), Bin: t.TempDir(), Clingo: clingo, t: t, path: os.Getenv("PATH")}
	t.Setenv("HOME", m.Home)
	t.Setenv("PATH", m.Bin)
	t.Setenv("HOMEBREW_PREFIX", filepath.Join(m.Home, "brew"))
	for _, name := range []string{"XDG_DATA_HOME", "CONDA_PREFIX", "CONDA_EXE", "MAMBA_ROOT_PREFIX", "DISPLAY", "WAYLAND_DISPLAY"} {
		t.Setenv(name, "")
	}
	return m
}

// Script writes a shell script, in which the real PATH holds. A relative path is in the home.
func (m *Machine) Script(path, text string) string {
	m.t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(m.Home, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\nPATH='"+m.path+"'\n"+text+"\n"), 0o700); err != nil { //nolint:gosec // It must run.
		m.t.Fatal(err)
	}
	return path
}

// AddClingo writes a program that runs the real clingo.
func (m *Machine) AddClingo(path string) string {
	return m.Script(path, "exec '"+m.Clingo+`' "$@"`)
}

// AddMicromamba puts a stand-in on PATH, which links the real clingo into the prefix that it is given.
func (m *Machine) AddMicromamba() {
	m.Script(filepath.Join(m.Bin, "micromamba"), `echo Linking clingo; mkdir -p "$4/bin" && ln -s '`+m.Clingo+`' "$4/bin/clingo"`)
}
