//go:build windows

// Command winesh stands in for the sh of Git for Windows, which cannot fork
// under Wine. It is a native program that is enough for hooks and for most tests.
// Under any name but "sh" it runs the built-in command or the utility of that name.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

func main() {
	err := run(os.Args)
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sh:", err)
		os.Exit(2)
	}
}

func run(argv []string) error {
	program, args := strings.TrimSuffix(filepath.Base(argv[0]), ".exe"), argv[1:]
	switch {
	case program == "env":
		return interpret(`while case $1 in *=*) ;; *) false ;; esac; do export "$1"; shift; done; "$@"`, program, args)
	case program != "sh":
		return interpret(program+` "$@"`, program, args)
	case len(args) == 0:
		return errors.New("usage: sh FILE [ARG...], or sh -c TEXT [NAME [ARG...]]")
	case args[0] == "-ec" && len(args) == 2:
		return interpret("set -e; "+args[1], program, nil)
	case args[0] == "-e":
		return interpret(`set -e; . "$0"`, args[1], args[2:])
	case args[0] == "-c" && len(args) == 2:
		return interpret(args[1], program, nil)
	case args[0] == "-c" && len(args) > 2:
		return interpret(args[1], args[2], args[3:])
	}
	script, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	return interpret(string(script), args[0], args[1:])
}

func interpret(script, name string, args []string) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), name)
	if err != nil {
		return err
	}
	runner, err := interp.New(
		interp.StdIO(os.Stdin, os.Stdout, os.Stderr),
		interp.Params(append([]string{"--"}, args...)...),
		interp.ExecHandlers(runUtilities, runBorrowed, runScripts),
		interp.AccessHandler(allowWhatExists),
	)
	if err != nil {
		return err
	}
	return runner.Run(context.Background(), file)
}

// allowWhatExists answers "test -x", as Windows has no such mode.
func allowWhatExists(_ context.Context, path string, _ interp.AccessMode) error {
	_, err := os.Stat(path)
	return err
}

// runScripts has another sh run a file that begins with "#!".
func runScripts(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if strings.ContainsAny(args[0], `/\`) && isScript(locate(ctx, args[0])) {
			args = append([]string{"sh"}, args...)
		}
		return next(ctx, args)
	}
}

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [2]byte
	_, err = file.Read(start[:])
	return err == nil && string(start[:]) == "#!"
}

func locate(ctx context.Context, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(interp.HandlerCtx(ctx).Dir, path)
}
