package clingo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

var errTooOld = errors.New("5.4 or later is needed")

// Version returns clingo's version, such as "5.8.2", with an error if it is too old.
func (s *Solver) Version(ctx context.Context) (string, error) {
	var version string
	exit, err := s.run(ctx, []string{"--version"}, 1, "", func(line string) { version = cmp.Or(version, versionIn(line)) })
	switch {
	case err != nil:
		return "", err
	case version == "":
		return "", fmt.Errorf("%s does not answer as clingo does (%s)%s", s.config.Command[0], exit.status, lastWords(exit.stderr))
	}
	return version, checkVersion(version)
}

// versionIn returns the version in clingo's first line, or "" for any other line.
func versionIn(line string) string {
	_, version, _ := strings.Cut(line, "clingo version ")
	return version
}

func checkVersion(version string) error {
	var major, minor int
	if n, _ := fmt.Sscanf(version, "%d.%d", &major, &minor); n == 2 && (major < 5 || major == 5 && minor < 4) {
		return fmt.Errorf("clingo %s is too old, %w; install it with: %s", version, errTooOld, installCommand())
	}
	return nil
}

func installCommand() string {
	if runtime.GOOS == "darwin" {
		return "brew install clingo"
	}
	if _, err := os.Stat("/etc/debian_version"); err == nil {
		return "sudo apt install gringo"
	}
	return "conda install -c conda-forge clingo"
}
