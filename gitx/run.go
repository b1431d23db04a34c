package gitx

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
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
	err := p.finish(ctx, p.Run())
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
				_ = p.finish(ctx, p.Wait()) // killed on purpose
				return
			}
			if err != nil {
				break
			}
		}
		if err := p.finish(ctx, p.Wait()); err != nil {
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
