// Package install finds a clingo that is not on PATH, and installs one with a package manager.
package install

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"nfa-lsp/process"
)

// probeTime is how long a program has to answer a question about itself.
const probeTime = 10 * time.Second

// runModule is "python -m clingo" for a Python started with -I, which imports
// nothing from the working directory. It adds back the packages of "pip install --user".
const runModule = "import runpy,site; site.addsitedir(site.getusersitepackages()); runpy.run_module('clingo',run_name='__main__',alter_sys=True)"

// A Machine is the computer that we run on, apart from the workspace, whose files are not trusted.
type Machine struct {
	// Workspace has the folders from which nothing is run.
	Workspace []string
}

// Find returns the first command for a clingo outside PATH whose answer to --version is accepted, or nil.
func (m Machine) Find(accept func(answer string) bool) []string {
	works := func(command []string) bool {
		answer, ok := probe(command[0], slices.Concat(command[1:], []string{"--version"})...)
		return ok && accept(answer)
	}
	prefixes := slices.Concat([]string{Prefix()}, m.condaEnvironments(), homebrewPrefixes(), []string{inHome(".local")})
	for _, path := range m.programs("clingo", prefixes) {
		if works([]string{path}) {
			return []string{path}
		}
	}
	for _, python := range m.pythons(prefixes) {
		if command := []string{python, "-I", "-c", runModule}; works(command) {
			return command
		}
	}
	return nil
}

// Prefix returns the folder into which clingo is installed for this user alone.
func Prefix() string {
	data := os.Getenv("XDG_DATA_HOME")
	if runtime.GOOS == "windows" {
		data = os.Getenv("LocalAppData")
	}
	if !filepath.IsAbs(data) {
		data = inHome(".local", "share")
	}
	return filepath.Join(data, "nfa-lsp", "clingo")
}

// inHome returns a relative path, which counts as no place, if the user has no home.
func inHome(names ...string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(append([]string{home}, names...)...)
}

// condaRoots returns the folders in which conda, mamba and micromamba are usually installed.
func condaRoots() []string {
	roots := []string{os.Getenv("MAMBA_ROOT_PREFIX")}
	if conda := os.Getenv("CONDA_EXE"); conda != "" {
		roots = append(roots, filepath.Dir(filepath.Dir(conda)))
	}
	for _, name := range []string{"miniforge3", "mambaforge", "miniconda3", "anaconda3", "micromamba", ".conda", ".local/share/mamba"} {
		roots = append(roots, inHome(name))
	}
	return roots
}

// condaEnvironments returns the active environment, those under the usual roots, and those that conda has on record.
func (m Machine) condaEnvironments() []string {
	environments := []string{os.Getenv("CONDA_PREFIX")}
	for _, root := range slices.DeleteFunc(condaRoots(), m.isOffLimits) {
		environments = append(environments, root)
		entries, _ := os.ReadDir(filepath.Join(root, "envs")) // Most roots do not exist.
		for _, entry := range entries {
			environments = append(environments, filepath.Join(root, "envs", entry.Name()))
		}
	}
	if record := inHome(".conda", "environments.txt"); !m.isOffLimits(record) {
		text, _ := os.ReadFile(record)
		for line := range strings.Lines(string(text)) {
			environments = append(environments, strings.TrimSpace(line))
		}
	}
	return environments
}

func homebrewPrefixes() []string {
	if prefix := os.Getenv("HOMEBREW_PREFIX"); prefix != "" {
		return []string{prefix}
	}
	return []string{"/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"}
}

// programs returns the programs of a name that are installed under some prefixes.
func (m Machine) programs(name string, prefixes []string) (paths []string) {
	folders := []string{"bin"}
	if runtime.GOOS == "windows" {
		folders = []string{`Library\bin`, "Scripts", "."}
	}
	for _, prefix := range slices.DeleteFunc(slices.Clone(prefixes), m.isOffLimits) {
		for _, folder := range folders {
			if path := m.lookUp(filepath.Join(prefix, folder, name)); path != "" && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// lookUp returns the path of a program that may be run, or "".
func (m Machine) lookUp(name string) string {
	path, err := exec.LookPath(name)
	if err != nil || m.isOffLimits(path) {
		return ""
	}
	return path
}

// pythons returns the interpreter on PATH, and those under some prefixes.
func (m Machine) pythons(prefixes []string) []string {
	paths := m.programs("python", prefixes)
	onPath := cmp.Or(m.lookUp("python3"), m.lookUp("python"))
	// On macOS this one may ask in a window whether to install the developer tools.
	if onPath == "" || runtime.GOOS == "darwin" && onPath == "/usr/bin/python3" {
		return paths
	}
	// It may be a version manager's script, which would later choose by a file in the workspace.
	answer, _ := probe(onPath, "-I", "-c", "import sys; print(sys.executable)")
	if interpreter := m.lookUp(strings.TrimSpace(answer)); interpreter != "" {
		return slices.Insert(paths, 0, interpreter)
	}
	return paths
}

// isOffLimits reports whether a path is relative, or lies in the workspace by its name or through
// a link. A workspace folder that holds the user's whole home, or our prefix, is the user's own.
func (m Machine) isOffLimits(path string) bool {
	if !filepath.IsAbs(path) {
		return true
	}
	return slices.ContainsFunc(m.Workspace, func(folder string) bool {
		return holds(folder, path) && !holds(folder, inHome()) && !holds(folder, Prefix())
	})
}

// holds reports whether a path lies in a folder, or leads there.
func holds(folder, path string) bool {
	folder = resolve(folder)
	for _, name := range []string{resolve(path), filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))} {
		if relative, err := filepath.Rel(folder, name); err == nil && filepath.IsLocal(relative) {
			return true
		}
	}
	return false
}

func resolve(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// probe returns what a program prints, and whether it succeeded.
func probe(program string, arguments ...string) (string, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	var output strings.Builder
	exit, err := process.Run(ctx, process.Command{Program: program, Args: arguments, Stdout: &output, Dir: neutralFolder()})
	return output.String(), err == nil && exit.Code == 0
}

// neutralFolder returns a working directory in which no untrusted file can configure a program.
func neutralFolder() string {
	if info, err := os.Stat(inHome()); err == nil && info.IsDir() {
		return inHome()
	}
	return string(filepath.Separator)
}
