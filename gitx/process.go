package gitx

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/proc"
)

// process is one running git. Each is made by [Repo.prepare], and its end goes
// through [process.finish].
type process struct {
	*exec.Cmd
	stderr bytes.Buffer
	// stdout is set where the output is read as it comes.
	stdout io.Closer

	// What follows is for the trace. A process that stays has requests.
	shown     []string
	began     time.Time
	requests  int
	answering time.Duration
}

// frugal keeps a command that reads much history from holding whole packs in
// memory, at next to no cost in time.
var frugal = []string{"-c", "core.packedGitWindowSize=2m", "-c", "core.packedGitLimit=24m", "-c", "core.deltaBaseCacheLimit=24m"}

func (r *Repo) prepare(ctx context.Context, c Command) *process {
	if len(c.Args) > 0 && c.Args[0] == "update-ref" {
		ctx = context.WithoutCancel(ctx) // it is brief, and holds locks
	}
	p := &process{shown: c.Args, began: time.Now()}
	args := c.Args
	if slices.Contains([]string{"blame", "cat-file", "commit-graph", "diff-tree", "log", "rev-list"}, p.name()) {
		args = slices.Concat(frugal, args)
	}
	p.Cmd = proc.Prepare(ctx, "git", args...)
	p.Dir, p.Stdin, p.Stderr = r.Root, c.Stdin, &p.stderr
	// A helper that git leaves running, such as an ssh master, may keep the pipes open.
	p.WaitDelay = time.Second
	p.Cancel = p.stop
	p.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "LANGUAGE=en", "GIT_LITERAL_PATHSPECS=1",
		"GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	p.Env = append(append(p.Env, r.env...), c.Env...)
	if p.name() == "config" {
		// It would read that file alone, which no other command of git reads at all.
		p.Env = slices.DeleteFunc(p.Env, func(variable string) bool { return strings.HasPrefix(variable, "GIT_CONFIG=") })
	}
	return p
}

func (p *process) start(ctx context.Context) (*bufio.Reader, error) {
	out, err := p.StdoutPipe()
	if err == nil {
		widen(out)
		p.stdout = out
		err = p.Start()
	}
	if err != nil {
		return nil, p.finish(ctx, err)
	}
	return bufio.NewReaderSize(out, 64<<10), nil
}

// stop also closes the output. On Windows our child may be only git's launcher,
// and git itself then ends at its next write.
func (p *process) stop() error {
	err := proc.Stop(p.Process)
	if p.stdout != nil {
		_ = p.stdout.Close() // it was only read
	}
	return err
}

// finish traces the process, and explains the error with which it ended.
func (p *process) finish(ctx context.Context, err error) error {
	p.trace()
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
	for _, arg := range p.shown {
		if !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") {
			return arg
		}
	}
	return ""
}
