package proc

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"
)

func prepare(ctx context.Context, name string, args []string) *exec.Cmd {
	s, err := resolve(start{program: name, args: args})
	line, flags := "", consoleFlags(s.program)
	if err == nil {
		s.program, line, err = s.commandLine()
	}
	cmd := exec.CommandContext(ctx, s.program)
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line, CreationFlags: flags}
	if len(s.env) > 0 {
		cmd.Env = append(os.Environ(), s.env...)
	}
	if err != nil {
		cmd.Err = err
	}
	return cmd
}

// consoleFlags keeps Windows from opening a console's window for each program,
// where we have none. A batch file needs a hidden one for the programs that it starts.
func consoleFlags(program string) uint32 {
	switch {
	case hasConsole():
		return 0
	case isBatch(program):
		return windows.CREATE_NO_WINDOW
	}
	return windows.DETACHED_PROCESS
}

// hasConsole is false in a job, and under a graphical client.
var hasConsole = sync.OnceValue(func() bool {
	console, err := os.OpenFile("CONOUT$", os.O_WRONLY, 0)
	return err == nil && console.Close() == nil
})

// resolve finds the program, and then the one behind it for as long as it is a shim.
func resolve(s start) (start, error) {
	const mostShims = 8
	for range mostShims {
		path, err := lookPath(s.program)
		if err != nil {
			return s, err
		}
		s.program = path
		target, isShim := readShim(path)
		if !isShim {
			break
		}
		s = start{program: target.program, args: slices.Concat(target.args, s.args), env: slices.Concat(s.env, target.env)}
		if _, err := lookPath(s.program); err != nil {
			return s, fmt.Errorf("%q starts %q, which is not installed", path, s.program)
		}
	}
	return s, nil
}

// commandLine returns the program that Windows is to start, and the text that it gets.
func (s start) commandLine() (program, line string, err error) {
	if !isBatch(s.program) {
		line = windows.ComposeCommandLine(append([]string{s.program}, s.args...))
		return s.program, line, checkLength(line, longestCommandLine)
	}
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return s.program, "", err
	}
	line, err = batchCommandLine(s.program, s.args)
	return filepath.Join(system, "cmd.exe"), line, err
}

// lookPath leaves out the current folder. [exec.LookPath] looks there first, and
// fails if a project holds a file such as git.js.
func lookPath(name string) (string, error) {
	if strings.ContainsAny(name, `:\/`) {
		return lookAt(name)
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := lookAt(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: ErrNotFound}
}

// lookAt adds the extension of a program to path, if it has none.
func lookAt(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for _, extension := range []string{"", ".exe", ".com", ".cmd", ".bat"} {
		if extension == "" && !hasExtension(path, ".exe", ".com", ".cmd", ".bat") {
			continue
		}
		if info, err := os.Stat(path + extension); err == nil && !info.IsDir() {
			return path + extension, nil
		}
	}
	return "", &exec.Error{Name: path, Err: ErrNotFound}
}
