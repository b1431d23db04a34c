// Package proc starts programs other than git, and looks at the processes that
// started us.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNotFound means that no such program is installed.
var ErrNotFound = exec.ErrNotFound

// Prepare is [exec.CommandContext], but on Windows too each argument arrives
// whole and as text, or the command fails to start. The current folder is not searched.
func Prepare(ctx context.Context, name string, args ...string) *exec.Cmd {
	return prepare(ctx, name, args)
}

// Detach starts a program in dir that outlives us: in a session of its own, at
// low priority, and with none of our open files. Its environment is ours plus
// env, without the index file that git lends to a hook.
func Detach(executable, dir string, env []string, args ...string) error {
	cmd := Prepare(context.Background(), executable, args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(append(cmd.Environ(), env...), func(item string) bool {
		return strings.HasPrefix(item, "GIT_INDEX_FILE=")
	})
	if err := startDetached(cmd); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // a caller that lives long must not collect zombies
	return nil
}

// Replace runs a program in our place, with args after its name. It returns
// only if the program could not be started.
func Replace(name string, args []string) error {
	path, err := lookPath(name)
	if errors.Is(err, os.ErrNotExist) {
		return &exec.Error{Name: name, Err: ErrNotFound}
	}
	if err != nil {
		return err
	}
	return replace(path, append([]string{name}, args...))
}

// Filter runs a program on input and returns its output.
func Filter(ctx context.Context, input []byte, name string, args ...string) ([]byte, error) {
	cmd := Prepare(ctx, name, args...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		said, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, fmt.Errorf("%s (%w)", said, err)
	}
	return out, err
}

// Find returns the path at which PATH offers a program, or "".
func Find(name string) string {
	path, err := lookPath(name)
	if err != nil {
		return ""
	}
	return path
}
