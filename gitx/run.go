package gitx

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Command is one run of git. Pathspecs are literal, messages are in English,
// and no optional lock is taken, so reading never touches the index.
type Command struct {
	Args  []string
	Stdin io.Reader
	// Env holds further variables, as "NAME=value".
	Env []string
}

// Run runs git with args and returns its output.
func (r *Repo) Run(ctx context.Context, args ...string) ([]byte, error) {
	return r.Do(ctx, Command{Args: args})
}

// Do runs c and returns its output, also when it fails. The error then holds
// what git said.
func (r *Repo) Do(ctx context.Context, c Command) ([]byte, error) {
	p := r.prepare(ctx, c)
	var out bytes.Buffer
	p.Stdout = &out
	err := p.explain(ctx, p.Run())
	return out.Bytes(), err
}

// Stream runs c and yields its output in pieces that end at delimiter, which
// is left off. A piece is valid until the next one. Leaving the loop stops git.
func (r *Repo) Stream(ctx context.Context, c Command, delimiter byte) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		running, stop := context.WithCancel(ctx)
		defer stop()
		c.Env = append([]string{"GIT_FLUSH=0"}, c.Env...)
		p := r.prepare(running, c)
		out, err := p.start(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		var long []byte
		for {
			piece, err := out.ReadSlice(delimiter)
			if errors.Is(err, bufio.ErrBufferFull) {
				long = append(long, piece...)
				continue
			}
			if long != nil {
				piece, long = append(long, piece...), nil
			}
			if len(piece) > 0 && !yield(bytes.TrimSuffix(piece, []byte{delimiter}), nil) {
				stop()
				_ = p.Wait() // killed on purpose
				return
			}
			if err != nil {
				break
			}
		}
		if err := p.explain(ctx, p.Wait()); err != nil {
			yield(nil, err)
		}
	}
}

// ExitCode returns the status with which git ended, or -1 if err is not about that.
func ExitCode(err error) int {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed.code
	}
	return -1
}

type failure struct {
	command, stderr string
	code            int
}

func (f *failure) Error() string {
	if f.stderr == "" {
		return fmt.Sprintf("git %s: exit status %d", f.command, f.code)
	}
	return fmt.Sprintf("git %s: %s", f.command, strings.TrimPrefix(f.stderr, "fatal: "))
}

type process struct {
	*exec.Cmd
	stderr bytes.Buffer
}

// frugal keeps a command that reads much history from holding whole packs in
// memory, at next to no cost in time.
var frugal = []string{"-c", "core.packedGitWindowSize=2m", "-c", "core.packedGitLimit=24m", "-c", "core.deltaBaseCacheLimit=24m"}

func (r *Repo) prepare(ctx context.Context, c Command) *process {
	p := &process{Cmd: exec.CommandContext(ctx, "git", c.Args...)}
	if slices.Contains([]string{"blame", "cat-file", "commit-graph", "diff-tree", "log", "rev-list"}, p.name()) {
		p.Args = slices.Insert(p.Args, 1, frugal...)
	}
	p.Dir, p.Stdin, p.Stderr = r.Root, c.Stdin, &p.stderr
	// A helper that git leaves running, such as an ssh master, may keep the pipes open.
	p.WaitDelay = time.Second
	p.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "LANGUAGE=en", "GIT_LITERAL_PATHSPECS=1",
		"GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	p.Env = append(append(p.Env, r.env...), c.Env...)
	return p
}

func (p *process) start(ctx context.Context) (*bufio.Reader, error) {
	out, err := p.StdoutPipe()
	if err == nil {
		widen(out)
		err = p.Start()
	}
	return bufio.NewReaderSize(out, 64<<10), p.explain(ctx, err)
}

func (p *process) explain(ctx context.Context, err error) error {
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on PATH: install git 2.39 or newer")
	case exited:
		return &failure{command: p.name(), stderr: strings.TrimSpace(p.stderr.String()), code: exit.ExitCode()}
	}
	return fmt.Errorf("git %s: %w", p.name(), err)
}

// name returns the subcommand, which may follow options for git itself.
func (p *process) name() string {
	for _, arg := range p.Args[1:] {
		if !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") {
			return arg
		}
	}
	return ""
}
