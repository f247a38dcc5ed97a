//go:build unix

package clingo

import (
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

const (
	// backgroundNiceness is a balance: at 19 a run starves beside a build, and at 10 keystrokes wait for it.
	backgroundNiceness = 15
	// guardAfter spares the many short calls the cost of a second process.
	guardAfter = 100 * time.Millisecond
)

// runConfined runs the command in a process group of its own, within the
// memory limit, and leaves nothing of that group behind.
func runConfined(cmd *exec.Cmd, config Config) (overMemory bool, err error) {
	// Linux ties the signal for a parent's death to the thread that forked.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = processAttributes(config)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return false, err
	}
	group := cmd.Process.Pid
	exceeded := limitMemory(group, config.MemoryLimit)
	if config.Background {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, group, backgroundNiceness) // It may be gone already.
	}
	guarded := make(chan func(), 1)
	timer := time.AfterFunc(guardAfter, func() { guarded <- guard(group, config) })
	err = cmd.Wait()
	_ = syscall.Kill(-group, syscall.SIGKILL) // The group is empty unless a wrapper left a child.
	if !timer.Stop() {
		(<-guarded)()
	}
	return exceeded(), err
}

// guard starts a shell that kills the group when this process dies, however it
// dies. That also reaches a clingo behind a wrapper script.
func guard(group int, config Config) (dismiss func()) {
	const script = `read -r _; kill -s TERM -- "-$0" && sleep "$1"; kill -s KILL -- "-$0"`
	cmd := exec.Command("/bin/sh", "-c", script, strconv.Itoa(group), strconv.Itoa(int(config.stopGrace().Seconds())))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}
