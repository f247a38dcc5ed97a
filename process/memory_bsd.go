//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const pollInterval = 250 * time.Millisecond

func commandLine(command Command) []string {
	return append([]string{command.Program}, command.Args...)
}

// watchMemory kills the group when it grows past the limit. It polls, because
// macOS enforces no resource limit on memory. Call stop once.
func watchMemory(group int, limit uint64) (stop func() (exceeded bool)) {
	result := make(chan bool)
	go func() {
		exceeded := false
		for {
			select {
			case result <- exceeded:
				return
			case <-time.After(pollInterval):
				if residentBytes(group) > limit {
					exceeded = true
					_ = syscall.Kill(-group, syscall.SIGKILL)
				}
			}
		}
	}()
	return func() bool { return <-result }
}

// residentBytes sums over the whole group, so that a wrapper's children count.
func residentBytes(group int) uint64 {
	listing, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	var total uint64
	for line := range strings.Lines(string(listing)) {
		var id int
		var kibibytes uint64
		if _, err := fmt.Sscan(line, &id, &kibibytes); err == nil && id == group {
			total += kibibytes << 10
		}
	}
	return total
}
