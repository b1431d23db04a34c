package why

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/notes"
)

// The jobs that run in a detached process, as "git-why hook JOB".
const (
	jobIndex   = "index"
	jobFilters = "filters"
	jobFetch   = "fetch"
	jobPublish = "publish"
)

// background starts a job, if there is a program to run it and a place for its results.
func (r *Repo) background(job string, args ...string) {
	if r.options.Executable == "" || os.MkdirAll(r.private("cache"), 0o777) != nil {
		return
	}
	if lock := r.jobLock(job); job != jobPublish {
		free, _ := lock.TryLock() // an error means that the job could write nothing
		if _ = lock.Close(); !free {
			return
		}
	}
	if err := proc.Detach(r.options.Executable, r.git.Root, nil, append([]string{"hook", job}, args...)...); err != nil {
		r.LogHookError(job, err)
	}
}

func (r *Repo) jobLock(job string) *flock.Flock {
	return flock.New(r.private("cache", job+".lock"), flock.SetPermissions(0o666))
}

func (r *Repo) runJob(ctx context.Context, job string, args []string) error {
	const networkPatience = 10 * time.Minute
	if job == jobPublish && len(args) == 2 {
		return r.publishAfterPush(ctx, args[0], args[1])
	}
	if !slices.Contains([]string{jobIndex, jobFilters, jobFetch}, job) {
		return nil
	}
	lock := r.jobLock(job)
	defer func() { _ = lock.Close() }()
	if free, err := lock.TryLock(); !free && err == nil {
		return nil
	}
	_, err := in(ctx, r, func(s *session) (_ int, err error) {
		switch job {
		case jobFilters:
			return 0, s.tracer().BuildFilters(ctx)
		case jobFetch:
			limited, cancel := context.WithTimeout(ctx, networkPatience)
			defer cancel()
			s.fetchOthers(limited, s.unfetched(), "", true)
		default:
			err = s.ask(ctx, need{renames: true, stored: true}, func() error { return nil })
		}
		if _, notSetUp := os.Stat(r.settledStamp()); err != nil || notSetUp != nil {
			return 0, err
		}
		return r.absorb(ctx)
	})
	return err
}

// unfetched lists the remotes whose notes "git fetch" has been told to leave alone.
func (s *session) unfetched() []string {
	return slices.DeleteFunc(transport.Names(s.config), func(name string) bool {
		return !slices.Contains(s.config["remote."+name+".fetch"], "^"+notes.Ref)
	})
}

// beforePush leaves a process behind that publishes the notes once the push has
// ended. Pushing from the hook itself would delay the push, and run under --dry-run.
func (r *Repo) beforePush(ctx context.Context, args []string) error {
	pid, dryRun, _ := proc.Push()
	if dryRun || len(args) == 0 {
		return nil
	}
	_, err := in(ctx, r, func(s *session) (struct{}, error) {
		if items, _ := s.queue.List(); s.settings.Sync && (s.refs.IDs[notes.Ref]+s.refs.IDs[notes.BackupRef] != "" || len(items)+len(s.queue.Others()) > 0) {
			s.background(jobPublish, args[0], strconv.Itoa(pid))
		}
		return struct{}{}, nil
	})
	return err
}

// publishAfterPush needs no word of how the push went, since only the notes of
// commits that the remote has are published. Where the push's process is not
// known, as on Windows, it looks a few times.
func (r *Repo) publishAfterPush(ctx context.Context, remote, pushPID string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Hour)
	defer cancel()
	delays := []time.Duration{2 * time.Second, 10 * time.Second, time.Minute}
	if pid, _ := strconv.Atoi(pushPID); pid > 0 {
		proc.Wait(ctx, pid)
		delays = []time.Duration{0}
	}
	for _, delay := range delays {
		time.Sleep(delay)
		_, err = in(ctx, r, func(s *session) (Synced, error) {
			target := transport.ForPush(s.reader, s.config, remote)
			target.Unattended = true
			return s.exchange(ctx, target)
		})
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("the remote " + strconv.Quote(remote) + " did not answer")
	}
	return err
}
