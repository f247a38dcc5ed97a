package clingo

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func processAttributes(config Config) *syscall.SysProcAttr {
	if config.Queued {
		return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	}
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// limitMemory caps the heap, not the address space, of which threads reserve
// far more than they use. clingo itself reports the allocation that fails.
func limitMemory(pid int, limit uint64) (exceeded func() bool) {
	// This fails if the process is gone, or has a lower hard limit already.
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	return func() bool { return false }
}
