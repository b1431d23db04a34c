// Package githook does the work of git's hooks, and of the jobs that they leave
// running in the background.
//
// A hook first writes down what only it can know. It then works for as long as
// its budget allows, and leaves the rest to a job. Every step can be cut short
// and repeated, so the job simply starts over.
package githook

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// Run does the work of the git hook or the job of this name, if it knows it.
func Run(ctx context.Context, r *session.Repo, name string, args []string, stdin io.Reader) error {
	var hook func(context.Context) error
	switch name {
	case "pre-commit":
		hook = func(ctx context.Context) error { return beforeCommit(ctx, r) }
	case "prepare-commit-msg", "commit-msg":
		hook = func(ctx context.Context) error {
			return errors.Join(carry.RememberOrigins(ctx, r), editMessage(ctx, r, name, args), export.Unstage(ctx, r))
		}
	case "post-commit":
		hook = func(ctx context.Context) error { return errors.Join(export.AfterCommit(ctx, r), afterCommit(ctx, r)) }
	case "post-merge":
		hook = func(ctx context.Context) error { return afterMerge(ctx, r) }
	case "post-rewrite":
		hook = func(ctx context.Context) error { return afterRewrite(ctx, r, slices.Contains(args, "amend"), stdin) }
	case "pre-push":
		hook = func(ctx context.Context) error { return beforePush(ctx, r, args, stdin) }
	default:
		return runJob(ctx, r, name, args)
	}
	return withinReason(ctx, r, hook)
}

// catchUp stores what the queue and the journal hold, and passes the notes that
// the queue gave to then. It tells the shims that all is done up to now, or is
// in the hands of a job.
func catchUp(ctx context.Context, r *session.Repo, then func(context.Context, *session.Session, map[string]string) error) error {
	err := withinBudget(ctx, r, func(ctx context.Context) error {
		if r.Options.Executable != "" && r.JobRunning(session.JobCatchUp) {
			return proc.ErrOverLimit // what it was left comes first, and is known to take long
		}
		return session.WriteInHook(ctx, r, func(s *session.Session) error {
			written, err := carry.CatchUp(ctx, s)
			return errors.Join(err, then(ctx, s, written))
		})
	})
	if errors.Is(err, proc.ErrOverLimit) {
		defer r.StartJob(session.JobCatchUp) // after the stamp, which tells the job that it may write
	} else if err != nil {
		return err
	}
	return stamp(r)
}

func stamp(r *session.Repo) error {
	if r.Rebasing() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(r.HookStamp()), 0o777); err != nil {
		return err
	}
	return os.WriteFile(r.HookStamp(), []byte(time.Now().Format(time.RFC3339)+"\n"), 0o666)
}

func afterMerge(ctx context.Context, r *session.Repo) error {
	return errors.Join(fetchMissed(ctx, r), catchUp(ctx, r, backfill))
}

// fetchMissed starts a job for the notes that a pull has not brought.
func fetchMissed(ctx context.Context, r *session.Repo) error {
	return session.Do(ctx, r, func(s *session.Session) error {
		if remotes := sync.Missed(s); len(remotes) > 0 {
			s.StartJob(session.JobFetch, remotes...)
		}
		return nil
	})
}

func backfill(ctx context.Context, s *session.Session, _ map[string]string) error {
	return carry.BackfillNotes(ctx, s, true)
}
