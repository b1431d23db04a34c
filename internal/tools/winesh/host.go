//go:build windows

package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/interp"

	"github.com/gitwhy/git-why/internal/text/cquote"
)

// prefix is Wine's folder on the host. The linker sets it, as a test's script
// passes on few variables.
var prefix string

// borrowed lists the programs that the system under Wine lends us.
var borrowed = strings.Fields("awk basename chmod cksum cp cut dd dirname find grep head iconv ls mkdir mv sed seq sort tail tee touch tr wc")

func runBorrowed(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if !slices.Contains(borrowed, args[0]) {
			return next(ctx, args)
		}
		folder, err := os.MkdirTemp("", "winesh-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		return runOnHost(interp.HandlerCtx(ctx), folder, args)
	}
}

// runOnHost goes through files in folder. Wine starts a program of the host, but
// can neither give it our pipes nor wait for it.
func runOnHost(shell interp.HandlerContext, folder string, args []string) error {
	script := "cd " + hostWord(shell.Dir) + " &&"
	for _, arg := range args {
		script += " " + hostWord(arg)
	}
	script = "export PATH=/usr/bin:/bin LC_ALL=C.UTF-8; at=" + hostWord(folder) + "\n" + script + ` <"$at/in" >"$at/out" 2>"$at/err"; echo $? >"$at/draft"; mv "$at/draft" "$at/status"`
	var input []byte
	if shell.Stdin != nil {
		input, _ = io.ReadAll(shell.Stdin)
	}
	err := errors.Join(os.WriteFile(filepath.Join(folder, "in"), input, 0o600), os.WriteFile(filepath.Join(folder, "run"), []byte(script), 0o600))
	if err != nil {
		return err
	}
	// This reports an error even so, for want of a handle.
	_, _, _ = syscall.StartProcess(`Z:\bin\sh`, []string{"sh", hostPath(filepath.Join(folder, "run"))}, &syscall.ProcAttr{Files: make([]uintptr, 3)})
	return collect(shell, folder)
}

func collect(shell interp.HandlerContext, folder string) error {
	read := func(name string) []byte {
		data, _ := os.ReadFile(filepath.Join(folder, name))
		return data
	}
	for deadline := time.Now().Add(time.Minute); len(read("status")) == 0 && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	_, _ = shell.Stdout.Write(read("out"))
	_, _ = shell.Stderr.Write(read("err"))
	status, err := strconv.Atoi(strings.TrimSpace(string(read("status"))))
	if status != 0 {
		return interp.ExitStatus(status)
	}
	return err
}

func hostWord(word string) string { return cquote.Shell(hostPath(word)) }

// hostPath leaves alone what does not begin with a drive.
func hostPath(path string) string {
	if !regexp.MustCompile(`^[A-Za-z]:[\\/]`).MatchString(path) {
		return path
	}
	return prefix + "/dosdevices/" + strings.ToLower(path[:2]) + filepath.ToSlash(path[2:])
}
