package process

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// unlimitedStack is the most that the C library reserves for a thread when stacks have no limit.
const unlimitedStack = 32 << 20

// commandLine has a shell set the limit on itself and then become the program,
// because Go cannot set one between fork and exec. The limit is on the heap, not
// on the address space, of which threads reserve far more than they use.
func commandLine(command Command) []string {
	const script = `ulimit -d "$1" && shift && exec "$@"`
	kibibytes := strconv.FormatUint(dataLimit(command)>>10, 10)
	return slices.Concat(shell(), []string{"-c", script, "nfa-lsp", kibibytes, command.Program}, command.Args)
}

// dataLimit adds the stacks of the threads, which Linux counts as data. It never
// raises a limit that we are under ourselves.
func dataLimit(command Command) uint64 {
	stack := currentLimit(unix.RLIMIT_STACK)
	if stack == unix.RLIM_INFINITY {
		stack = unlimitedStack
	}
	stacks := uint64(max(command.Threads-1, 0)) * stack
	withStacks := max(command.Memory+stacks, command.Memory) // The sum may overflow.
	return min(withStacks, currentLimit(unix.RLIMIT_DATA))
}

func currentLimit(resource int) uint64 {
	var limit unix.Rlimit
	_ = unix.Getrlimit(resource, &limit) // This fails only for an unknown resource.
	return limit.Cur
}

// shell returns sh, unless the environment has functions that bash exported. sh
// may drop them, and a wrapper script on a cluster needs one for `module load`.
// With -p, bash passes them on and reads no start-up file.
func shell() []string {
	isFunction := func(variable string) bool { return strings.HasPrefix(variable, "BASH_FUNC_") }
	if slices.ContainsFunc(os.Environ(), isFunction) {
		if bash, err := exec.LookPath("bash"); err == nil {
			return []string{bash, "-p"}
		}
	}
	return []string{"/bin/sh"}
}

// watchMemory has nothing to do, as the kernel enforces the limit.
func watchMemory(int, uint64) (stop func() (exceeded bool)) {
	return func() bool { return false }
}
