package process

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Go keeps no handle of a new process's thread, so the process is resumed as a whole.
var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func commandLine(command Command) []string {
	return append([]string{command.Program}, command.Args...)
}

// runConfined runs the command in a job object, which caps its memory and ends
// it when the job's handle closes, also if this process is killed. The process
// starts suspended, so that it can start nothing outside the job.
func runConfined(cmd *exec.Cmd, command Command) (overMemory bool, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return false, err
	}
	defer windows.CloseHandle(job) //nolint:errcheck // Nothing is left to do about it.
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(command.Memory)}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return false, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED}
	if command.Background {
		cmd.SysProcAttr.CreationFlags |= windows.BELOW_NORMAL_PRIORITY_CLASS
	}
	cmd.Cancel = func() error { return windows.TerminateJobObject(job, 1) }
	if err := cmd.Start(); err != nil {
		return false, err
	}
	var joinErr error
	handleErr := cmd.Process.WithHandle(func(process uintptr) { joinErr = joinAndResume(job, process) })
	if err := errors.Join(handleErr, joinErr); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		cmd.ProcessState = nil // It never ran, so it has no exit to report.
		return false, err
	}
	return false, cmd.Wait()
}

func joinAndResume(job windows.Handle, process uintptr) error {
	if err := windows.AssignProcessToJobObject(job, windows.Handle(process)); err != nil {
		return err
	}
	if status, _, _ := ntResumeProcess.Call(process); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}
