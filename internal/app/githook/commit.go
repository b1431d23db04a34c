package githook

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/sys/refstore"
	"github.com/gitwhy/git-why/trailer"
)

func afterCommit(ctx context.Context, r *session.Repo) error {
	if r.Rebasing() {
		return catchUp(ctx, r, nothingMore)
	}
	if !carry.HasOrigins(r) && !wasReset(r) {
		return catchUp(ctx, r, backfillUnlessPlain)
	}
	err := session.Do(ctx, r, func(s *session.Session) error {
		if carry.HasOrigins(r) {
			return carry.JournalCopy(s)
		}
		return carry.JournalReset(ctx, s)
	})
	return errors.Join(err, catchUp(ctx, r, backfill))
}

func nothingMore(context.Context, *session.Session, map[string]string) error { return nil }

// backfillUnlessPlain spares a commit whose records were all pending.
func backfillUnlessPlain(ctx context.Context, s *session.Session, written map[string]string) error {
	head, err := s.Reader.Commit(ctx, s.Refs.Head)
	if err != nil {
		return err
	}
	unwritten := func(r decision.Record) bool { return r.ID == "" || !strings.Contains(written[head.ID], r.ID) }
	if written[head.ID] != "" && !slices.ContainsFunc(trailer.ParseMessage(head.Message).Records, unwritten) {
		return nil
	}
	return backfill(ctx, s, written)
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
