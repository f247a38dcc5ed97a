//go:build unix

package process

import (
	"math"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// backgroundNiceness is a balance: at 19 a run starves beside a build, and at 10 keystrokes wait for it.
const backgroundNiceness = 15

// runConfined runs the command in a process group of its own, and leaves nothing of that group behind.
func runConfined(cmd *exec.Cmd, command Command) (overMemory bool, err error) {
	guard, err := startGuard(command.Grace)
	if err != nil {
		return false, err
	}
	group := guard.Process.Pid
	defer func() {
		// Until it is waited for, the guard keeps the group's number from being used again.
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = guard.Wait()
	}()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	cmd.Cancel = func() error { return syscall.Kill(-group, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return false, err
	}
	if command.Background {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, group, backgroundNiceness) // This fails if it is lower already.
	}
	stopWatching := watchMemory(group, command.Memory)
	err = cmd.Wait()
	return stopWatching(), err
}

// startGuard starts a shell as the leader of a new process group. The shell
// reads from a pipe that only this process holds. When this process dies, the
// pipe closes, and the shell terminates and then kills its group.
func startGuard(grace time.Duration) (*exec.Cmd, error) {
	const script = `trap '' TERM HUP; read -r _; kill -s TERM 0; command -p sleep "$1"; kill -s KILL 0`
	seconds := int(math.Ceil(grace.Seconds()))
	guard := exec.Command("/bin/sh", "-c", script, "nfa-lsp-guard", strconv.Itoa(seconds))
	guard.Env = []string{}
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil {
		return nil, err
	}
	return guard, guard.Start()
}
