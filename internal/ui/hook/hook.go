// Package hook is the front end for "git why hook NAME", which git and coding
// agents call. Whatever goes wrong, it must not get in their way: it has no
// failure to report, prints nothing but an agent's reply, and leaves errors in
// the log that "git why status" shows.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/why"
)

const maxInput = 32 << 20

// Run runs the hook that args[0] names. The caller exits with status 0 afterwards.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer, executable string) {
	if len(args) == 0 {
		return
	}
	name, options := args[0], why.Options{Executable: executable}
	// The status of a panic, 2, is the one by which a hook tells an agent to stop.
	err := proc.Guard(func() error {
		if slices.Contains(registry.Names(), name) {
			return answerAgent(ctx, name, stdin, stdout, options)
		}
		repo, err := why.Open(ctx, ".", options)
		if err != nil {
			return err
		}
		return repo.GitHook(ctx, name, args[1:], &limited{stdin, maxInput})
	})
	if err == nil {
		return
	}
	if repo, outside := why.Open(ctx, ".", options); outside == nil {
		repo.LogHookError(name, err)
	}
}

func answerAgent(ctx context.Context, agent string, stdin io.Reader, stdout io.Writer, options why.Options) error {
	input, err := io.ReadAll(&limited{stdin, maxInput})
	if err != nil {
		_, _ = io.Copy(io.Discard, stdin) // or the agent would meet a broken pipe
		return err
	}
	reply, err := why.AgentHook(ctx, agent, input, options)
	if len(reply) > 0 {
		_, writeErr := stdout.Write(reply)
		err = errors.Join(err, writeErr)
	}
	return err
}

// limited fails, where [io.LimitedReader] would pass off a part as the whole.
type limited struct {
	io.Reader
	left int
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.left -= n
	if l.left < 0 {
		return 0, fmt.Errorf("ignored an input of more than %d MiB", maxInput>>20)
	}
	return n, err
}
