package clingo

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

var errTooOld = errors.New("5.4 or later is needed")

// Version returns clingo's version, such as "5.8.2", with an error if it is too
// old. For a program such as clingo-dl, that is the version of the clingo inside.
func (s *Solver) Version(ctx context.Context) (string, error) {
	var found banner
	exit, err := s.run(ctx, []string{"--version"}, 1, "", func(line string) {
		if !found.isClingo() {
			found = parseBanner(line)
		}
	})
	switch {
	case err != nil:
		return "", err
	case !found.isClingo():
		return "", fmt.Errorf("%s does not answer as clingo does (%s)%s", s.config.Command[0], exit.status, failureDetail(exit.stderr))
	}
	return found.version, found.check()
}

// A banner is a line such as "clingo version 5.8.2" or "clingcon version 5.2.1".
type banner struct{ name, version string }

// parseBanner returns the zero banner for any other line.
func parseBanner(line string) banner {
	name, version, found := strings.Cut(line, " version ")
	if !found {
		return banner{}
	}
	// A launcher may put a label before each line.
	return banner{name[strings.LastIndexByte(name, ' ')+1:], version}
}

// isClingo reports whether the version is clingo's own, and not that of a program built on it.
func (b banner) isClingo() bool {
	return b.name == "clingo" || b.name == "libclingo" || b.name == "pyclingo"
}

func (b banner) check() error {
	var major, minor int
	read, _ := fmt.Sscanf(b.version, "%d.%d", &major, &minor)
	tooOld := major < 5 || major == 5 && minor < 4
	if b.isClingo() && read == 2 && tooOld {
		return fmt.Errorf("clingo %s is too old, %w. Update it, or take it off PATH and run `nfa-lsp doctor --install`", b.version, errTooOld)
	}
	return nil
}
