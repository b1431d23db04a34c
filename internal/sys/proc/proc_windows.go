package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// shell finds the sh of Git for Windows, which is seldom on PATH. Git itself may
// be in cmd, mingw64\bin or mingw64\libexec\git-core.
func shell() string {
	git, err := lookPath("git")
	if err != nil {
		return "sh"
	}
	for _, top := range []string{`..\..`, `..\..\..`, `..\..\..\..`} {
		if sh, err := lookPath(filepath.Join(git, top, "bin", "sh.exe")); err == nil {
			return sh
		}
	}
	return "sh"
}

func replace(path string, argv []string) error {
	holdInterrupts()
	cmd := Prepare(context.Background(), path, argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran || err == nil {
		os.Exit(cmd.ProcessState.ExitCode())
	}
	return err
}

// KeepFiles has nothing to do: a program gets only the files that it is given.
func KeepFiles() {}

// Stop ends a process. There is no gentler way here.
func Stop(p *os.Process) error { return p.Kill() }

// processorTime leaves out the children, of which the system keeps no account.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()                               // it cannot fail
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user) // the clock still bounds the work
	ticks := int64(kernel.HighDateTime+user.HighDateTime)<<32 + int64(kernel.LowDateTime) + int64(user.LowDateTime)
	return time.Duration(ticks * 100)
}

func startDetached(cmd *exec.Cmd) error {
	cmd.SysProcAttr.CreationFlags = windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS | windows.BELOW_NORMAL_PRIORITY_CLASS
	return cmd.Start()
}
