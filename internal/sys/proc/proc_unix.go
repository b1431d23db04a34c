//go:build unix

package proc

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Wait returns when the process has ended or ctx is done.
func Wait(ctx context.Context, pid int) {
	for pause := 10 * time.Millisecond; ; pause = min(pause*5/4, time.Second) {
		if p, ok := lookUp(pid); !ok || p.ended {
			return
		}
		if !Sleep(ctx, pause) {
			return
		}
	}
}

func prepare(ctx context.Context, name string, args []string) *exec.Cmd {
	return exec.CommandContext(ctx, name, args...)
}

func lookPath(name string) (string, error) { return exec.LookPath(name) }

func shell() string { return "/bin/sh" }

func replace(path string, argv []string) error {
	return &os.PathError{Op: "run", Path: path, Err: syscall.Exec(path, argv, os.Environ())}
}

// KeepFiles keeps the files that we inherited from the programs that we start.
// A hook can inherit git's pipe to the remote, and git does not end while anyone
// holds that open.
func KeepFiles() {
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > 2 {
			syscall.CloseOnExec(fd)
		}
	}
}

// Stop asks a process to end, which lets git remove its lock files.
func Stop(p *os.Process) error { return p.Signal(syscall.SIGTERM) }

func processorTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // it fails only for a wrong argument
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func startDetached(cmd *exec.Cmd) error {
	KeepFiles()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, 10) // a courtesy
	return nil
}

func lookUp(pid int) (process, bool) {
	if pid <= 0 {
		return process{}, false
	}
	if _, err := os.Stat("/proc/self/stat"); err != nil {
		return askPS(pid)
	}
	folder := "/proc/" + strconv.Itoa(pid)
	stat, _ := os.ReadFile(folder + "/stat")
	line, _ := os.ReadFile(folder + "/cmdline")
	// The program's name stands in parentheses, and may hold anything.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	return describe(fields, strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00"))
}

// gitsHere is not needed where a hook always descends from its git.
func gitsHere() map[int]process { return nil }

// askPS serves where there is no /proc. It cannot tell a space in an argument
// from one between two.
func askPS(pid int) (process, bool) {
	out, _ := exec.Command("ps", "-ww", "-o", "state=", "-o", "ppid=", "-o", "args=", "-p", strconv.Itoa(pid)).Output()
	fields := strings.Fields(string(out))
	return describe(fields, fields[min(2, len(fields)):])
}

// describe reads fields that begin with a process's state and its parent.
func describe(fields, args []string) (process, bool) {
	if len(fields) < 2 {
		return process{}, false
	}
	parent, err := strconv.Atoi(fields[1])
	return process{parent: parent, args: args, ended: fields[0][0] == 'Z'}, err == nil
}
