package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/process"
)

const (
	// installMemory leaves a package manager room for the index of its packages.
	installMemory = 16 << 30
	// errorLines is how many of a package manager's last lines explain its failure.
	errorLines = 3
)

// ErrNoManager means that nothing on this machine can install clingo.
var ErrNoManager = errors.New("no package manager that can install clingo was found. Install micromamba, conda or Homebrew, or get clingo from https://potassco.org")

// A Plan is a way to install clingo, for the user to agree to.
type Plan struct {
	// Manager names the package manager.
	Manager string
	// Steps are argument lists, which run in turn.
	Steps [][]string
	// NeedsPassword says that sudo will read the user's password from the input of [Plan.Run].
	NeedsPassword bool
}

// Plan chooses a package manager: micromamba, mamba or conda, Homebrew, the system's, or
// pip. The password for sudo can be asked for only in a terminal.
func (m Machine) Plan(inTerminal bool) (Plan, error) {
	if !filepath.IsAbs(Prefix()) {
		return Plan{}, errors.New("clingo cannot be installed, as there is no home folder. Set HOME")
	}
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if conda := m.manager(name, slices.Concat(condaRoots(), homebrewPrefixes(), []string{inHome(".local")})); conda != "" {
			step := []string{conda, "create", "--yes", "--prefix", Prefix(), "--override-channels", "--channel", "conda-forge", "clingo"}
			return Plan{Manager: name, Steps: [][]string{step}}, nil
		}
	}
	if brew := m.manager("brew", homebrewPrefixes()); brew != "" {
		return Plan{Manager: "Homebrew", Steps: [][]string{{brew, "install", "clingo"}}}, nil
	}
	if plan, found := m.systemPlan(inTerminal); found {
		return plan, nil
	}
	return m.pipPlan()
}

// manager returns the program of a name on PATH or under some prefixes, or "".
func (m Machine) manager(name string, prefixes []string) string {
	if path := m.lookUp(name); path != "" {
		return path
	}
	if paths := m.programs(name, prefixes); len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// systemPlan has one step, so that the password is asked for once.
func (m Machine) systemPlan(inTerminal bool) (plan Plan, found bool) {
	var step []string
	switch apt, dnf := m.lookUp("apt-get"), m.lookUp("dnf"); {
	case apt != "":
		script := fmt.Sprintf("%s update && DEBIAN_FRONTEND=noninteractive %[1]s install --yes --no-install-recommends gringo", shellquote.Join(apt))
		plan.Manager, step = "apt", []string{"/bin/sh", "-c", script}
	case dnf != "":
		plan.Manager, step = "dnf", []string{dnf, "install", "--assumeyes", "clingo"}
	default:
		return plan, false
	}
	var asRoot []string
	sudo, pkexec := m.lookUp("sudo"), m.lookUp("pkexec")
	hasDesktop := os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	switch {
	case os.Geteuid() == 0:
	case sudo != "" && needsNoPassword(sudo):
		asRoot = []string{sudo, "--non-interactive"}
	case sudo != "" && inTerminal:
		asRoot, plan.NeedsPassword = []string{sudo, "--stdin", "--prompt="}, true
	case pkexec != "" && hasDesktop:
		asRoot = []string{pkexec, "--disable-internal-agent"}
	default:
		return plan, false
	}
	plan.Steps = [][]string{slices.Concat(asRoot, step)}
	return plan, true
}

// needsNoPassword asks only for the list of what is allowed, so nothing runs as root before the user agrees.
func needsNoPassword(sudo string) bool {
	answer, _ := probe(sudo, "--non-interactive", "--list")
	return strings.Contains(answer, "NOPASSWD: ALL")
}

// pipPlan installs Potassco's package for Python in an environment of its own.
func (m Machine) pipPlan() (Plan, error) {
	inPrefix := filepath.Join(Prefix(), "bin", "python")
	if runtime.GOOS == "windows" {
		inPrefix = filepath.Join(Prefix(), "Scripts", "python.exe")
	}
	for _, python := range m.pythons(nil) {
		if _, makesEnvironments := probe(python, "-I", "-c", "import ensurepip, venv"); makesEnvironments {
			steps := [][]string{{python, "-I", "-m", "venv", Prefix()}, {inPrefix, "-I", "-m", "pip", "install", "--only-binary", ":all:", "clingo"}}
			return Plan{Manager: "pip", Steps: steps}, nil
		}
	}
	return Plan{}, ErrNoManager
}

// String returns the steps as a shell would take them.
func (p Plan) String() string {
	var lines []string
	for _, step := range p.Steps {
		lines = append(lines, shellquote.Join(step...))
	}
	return strings.Join(lines, " && ")
}

// Run carries out the plan. If that fails, it removes the folder [Prefix], unless that was there before.
func (p Plan) Run(ctx context.Context, input io.Reader, output io.Writer) error {
	_, err := os.Lstat(Prefix())
	isNew := errors.Is(err, os.ErrNotExist)
	err = p.runSteps(ctx, input, output)
	if err != nil && isNew {
		return errors.Join(err, os.RemoveAll(Prefix()))
	}
	return err
}

func (p Plan) runSteps(ctx context.Context, input io.Reader, output io.Writer) error {
	for _, step := range p.Steps {
		exit, err := process.Run(ctx, process.Command{
			Program: step[0], Args: step[1:], Stdin: input, Stdout: output, Dir: neutralFolder(), Memory: installMemory,
		})
		if err != nil {
			return err
		}
		if exit.Code != 0 {
			lines := strings.Split(strings.TrimSpace(exit.Stderr), "\n")
			return fmt.Errorf("%s could not install clingo (%s): %s", p.Manager, exit.Status, strings.Join(lines[max(len(lines)-errorLines, 0):], " "))
		}
	}
	return nil
}
