package clingo

import (
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/process"
)

// The limits on the work for one sample, unless the user sets others.
const (
	DefaultTimeLimit   = 60 * time.Second
	DefaultMemoryLimit = process.DefaultMemory
)

// Config says how to run clingo. The zero value has the defaults.
type Config struct {
	// Command is an argument list, never run by a shell.
	Command []string
	// Jobs is how many cores all calls together may use.
	Jobs int
	// MemoryLimit is in bytes, for each process.
	MemoryLimit uint64
	// AllowScripts lets #script blocks run. Callers that build programs enforce it.
	AllowScripts bool
	// Background lowers clingo's priority, so that an editor stays quick.
	Background bool
	// Queued says that Command may wait in a cluster's queue. The wait for
	// clingo's first output is then not charged to the time limit, and the
	// command gets time to withdraw its job. It is always set for srun.
	Queued bool
	// Refusal, if set, is why clingo must not run. It is then as good as missing.
	Refusal error
}

// SplitCommand turns what the user typed into a [Config.Command]. The path of a
// program is taken whole. Other text is split as a shell would, except that on
// Windows a backslash escapes nothing.
func SplitCommand(line string) ([]string, error) {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line}, nil
	}
	if filepath.Separator != '\\' {
		return shellquote.Split(line)
	}
	const standIn = "\x00" // No argument can hold it.
	words, err := shellquote.Split(strings.ReplaceAll(line, `\`, standIn))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, standIn, `\`)
	}
	return words, err
}

const queuedStopGrace = 30 * time.Second

// stopGrace is how long a process has between being asked to stop and being
// killed. A launcher that is killed leaves its job behind, so it gets longer.
func (c Config) stopGrace() time.Duration {
	if c.Queued {
		return queuedStopGrace
	}
	return 0 // The default is enough.
}
