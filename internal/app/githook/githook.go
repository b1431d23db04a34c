// Package githook does the work of git's hooks, and of the jobs that they leave
// running in the background.
package githook

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/refstore"
	"github.com/gitwhy/git-why/trailer"
)

// Run does the work of the git hook or the job of this name, if it knows it.
func Run(ctx context.Context, r *session.Repo, name string, args []string, stdin io.Reader) error {
	switch name {
	case "prepare-commit-msg", "commit-msg":
		return addTrailers(ctx, r, name, args)
	case "post-commit":
		return afterChange(ctx, r, afterCommit)
	case "post-merge":
		return afterChange(ctx, r, afterMerge)
	case "post-rewrite":
		return afterRewrite(ctx, r, slices.Contains(args, "amend"), stdin)
	case "pre-push":
		return beforePush(ctx, r, args)
	}
	return runJob(ctx, r, name, args)
}

// afterChange flushes the queue, passes the notes that this wrote to then, and
// tells the shims that all is done up to now.
func afterChange(ctx context.Context, r *session.Repo, then func(context.Context, *session.Session, map[string]string) error) error {
	err := session.WriteInHook(ctx, r, func(s *session.Session) error {
		written, err := carry.FlushPending(ctx, s)
		return errors.Join(err, then(ctx, s, written))
	})
	if err != nil || r.Rebasing() {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(r.HookStamp()), 0o777); err != nil {
		return err
	}
	return os.WriteFile(r.HookStamp(), []byte(time.Now().Format(time.RFC3339)+"\n"), 0o666)
}

// afterCommit backfills the notes, unless this was a plain commit whose records were all pending.
func afterCommit(ctx context.Context, s *session.Session, written map[string]string) error {
	if s.Rebasing() {
		return nil
	}
	head, err := s.Reader.Commit(ctx, s.Refs.Head)
	unwritten := func(r decision.Record) bool { return r.ID == "" || !strings.Contains(written[head.ID], r.ID) }
	switch {
	case err != nil:
		return err
	case wasReset(s.Repo):
		err = carry.AfterReset(ctx, s, head)
	case written[head.ID] != "" && !slices.ContainsFunc(trailer.ParseMessage(head.Message).Records, unwritten):
		return nil
	}
	return errors.Join(err, carry.BackfillNotes(ctx, s, true))
}

// wasReset reports whether HEAD may have jumped since the last hook, so that
// this commit may hold the work of others.
func wasReset(r *session.Repo) bool {
	lastHook, err := os.Stat(r.HookStamp())
	if err != nil {
		return true
	}
	if jumped, err := os.Stat(filepath.Join(r.Git.GitDir, "ORIG_HEAD")); err == nil {
		return !jumped.ModTime().Before(lastHook.ModTime())
	}
	return !refstore.InFiles(r.Git.CommonDir)
}

func afterMerge(ctx context.Context, s *session.Session, _ map[string]string) error {
	if s.Settings.Sync && len(sync.Unfetched(s)) > 0 {
		s.StartJob(session.JobFetch)
	}
	return carry.BackfillNotes(ctx, s, true)
}
