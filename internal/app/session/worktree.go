package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
)

// HookStamp returns the file whose time tells the shims when a hook last finished.
func (r *Repo) HookStamp() string { return filepath.Join(r.Git.GitDir, "why", "settled") }

// Rebasing reports whether a rebase, or "git am", is in progress.
func (r *Repo) Rebasing() bool {
	return slices.ContainsFunc([]string{"rebase-merge", "rebase-apply"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(r.Git.GitDir, name))
		return err == nil
	})
}

// HasHookStamp reports whether this work tree was set up, or has run a hook.
func (r *Repo) HasHookStamp() bool {
	_, err := os.Stat(r.HookStamp())
	return err == nil
}

// Dirty returns the files with uncommitted changes, other than the export.
func (s *Session) Dirty(ctx context.Context, untracked bool) ([]history.Change, error) {
	dirty, err := history.Dirty(ctx, s.Git, untracked)
	if err != nil {
		return nil, err
	}
	return s.WithoutExport(dirty, "")
}
