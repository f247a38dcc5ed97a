//go:build unix && !linux

package clingo

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func processAttributes(Config) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// limitMemory polls, because macOS enforces no resource limit on memory.
// Call exceeded once, when the process has ended.
func limitMemory(pid int, limit uint64) (exceeded func() bool) {
	result := make(chan bool)
	go func() {
		for killed := false; ; {
			select {
			case result <- killed:
				return
			case <-time.After(250 * time.Millisecond):
				output, _ := exec.Command("/bin/ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
				if kibibytes, _ := strconv.ParseUint(strings.TrimSpace(string(output)), 10, 64); kibibytes<<10 > limit {
					killed = syscall.Kill(-pid, syscall.SIGKILL) == nil || killed
				}
			}
		}
	}()
	return func() bool { return <-result }
}
