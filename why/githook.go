package why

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
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// GitHook does what git-why does in the git hook of this name, given the
// hook's arguments and input. A name that it does not know is no error. The
// caller should let git go on whatever happens, and pass an error to
// [Repo.LogHookError].
func (r *Repo) GitHook(ctx context.Context, name string, args []string, stdin io.Reader) error {
	switch name {
	case "prepare-commit-msg", "commit-msg":
		return r.stamp(ctx, name, args)
	case "post-commit":
		return r.afterChange(ctx, (*session).afterCommit)
	case "post-merge":
		return r.afterChange(ctx, (*session).afterMerge)
	case "post-rewrite":
		return r.afterRewrite(ctx, slices.Contains(args, "amend"), stdin)
	case "pre-push":
		return r.beforePush(ctx, args)
	}
	return r.runJob(ctx, name, args)
}

// stamp adds the trailers of the decisions that go with the commit being made.
// It only reads the queue, because the commit may yet fail.
func (r *Repo) stamp(ctx context.Context, hook string, args []string) error {
	if items, _ := pending.NewQueue(r.git).List(); len(items) == 0 || hooks.Replaying(r.git.GitDir) {
		return nil
	}
	_, err := in(ctx, r, func(s *session) (struct{}, error) {
		if s.settings.Trailers == settings.TrailersOff {
			return struct{}{}, nil
		}
		return struct{}{}, hooks.EditMessage(ctx, s.git, s.config, hook, args, func(message string) (string, error) {
			records, err := s.trailersForStaged(ctx)
			return trailer.Append(message, records), err
		})
	})
	return err
}

func (s *session) trailersForStaged(ctx context.Context) (records []decision.Record, err error) {
	outcome, err := s.catchUp(ctx)
	if err != nil {
		return nil, err
	}
	staged, err := s.reader.Staged(ctx, s.refs.Head)
	if err != nil {
		return nil, err
	}
	for _, it := range outcome.Queued {
		draft, _, err := it.Match(s.reader, pending.Commit{Parent: s.refs.Head, Changes: staged, Own: it.OnBranch(s.refs)})
		switch {
		case err != nil:
			return nil, err
		case draft == nil:
		case s.settings.Trailers == settings.TrailersShort:
			records = append(records, shortened(it.Record))
		default:
			records = append(records, draft.Trailers(it.Record))
		}
	}
	return records, nil
}

// shortened keeps the text and the id, and what makes a record an event.
func shortened(r decision.Record) decision.Record {
	return decision.Record{ID: r.ID, Body: decision.Body{Text: r.Text, Retires: r.Retires}}
}

// afterChange settles the queue, lets then do the rest, and tells the shims
// that all is done up to now.
func (r *Repo) afterChange(ctx context.Context, then func(s *session, ctx context.Context, written map[string]string) error) error {
	_, err := write(ctx, r, hookPatience, func(s *session) (struct{}, error) {
		written, err := s.settle(ctx)
		return struct{}{}, errors.Join(err, then(s, ctx, written))
	})
	if err != nil || r.rebasing() {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(r.settledStamp()), 0o777); err != nil {
		return err
	}
	return os.WriteFile(r.settledStamp(), []byte(time.Now().Format(time.RFC3339)+"\n"), 0o666)
}

func (r *Repo) settledStamp() string { return filepath.Join(r.git.GitDir, "why", "settled") }

func (r *Repo) rebasing() bool {
	return slices.ContainsFunc([]string{"rebase-merge", "rebase-apply"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(r.git.GitDir, name))
		return err == nil
	})
}

// afterCommit mends, unless this was a plain commit whose records were all pending.
func (s *session) afterCommit(ctx context.Context, written map[string]string) error {
	if s.rebasing() {
		return nil
	}
	head, err := s.reader.Commit(ctx, s.refs.Head)
	unwritten := func(r decision.Record) bool { return r.ID == "" || !strings.Contains(written[head.ID], r.ID) }
	switch {
	case err != nil:
		return err
	case s.wasReset():
		err = s.requeue(ctx, head)
	case written[head.ID] != "" && !slices.ContainsFunc(trailer.ParseMessage(head.Message).Records, unwritten):
		return nil
	}
	return errors.Join(err, s.mend(ctx, true))
}

// wasReset reports whether HEAD may have jumped since the last hook, so that
// this commit may hold the work of others.
func (r *Repo) wasReset() bool {
	settled, err := os.Stat(r.settledStamp())
	if err != nil {
		return true
	}
	if jumped, err := os.Stat(filepath.Join(r.git.GitDir, "ORIG_HEAD")); err == nil {
		return !jumped.ModTime().Before(settled.ModTime())
	}
	_, err = os.Stat(filepath.Join(r.git.GitDir, "reftable"))
	return err == nil
}

func (s *session) afterMerge(ctx context.Context, _ map[string]string) error {
	if s.settings.Sync && len(s.unfetched()) > 0 {
		s.background(jobFetch)
	}
	return s.mend(ctx, true)
}
