package session

import (
	"os"
	"path/filepath"
	"slices"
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
