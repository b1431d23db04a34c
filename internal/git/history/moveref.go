package history

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// MoveRef points ref at to, and fails unless it still points at from.
func MoveRef(ctx context.Context, git *gitx.Repo, ref, from, to string) error {
	_, err := git.Run(ctx, "update-ref", "-m", "git why", ref, to, from)
	return err
}

// SetRef points ref at to, wherever it pointed.
func SetRef(ctx context.Context, git *gitx.Repo, ref, to string) error {
	_, err := git.Run(ctx, "update-ref", ref, to)
	return err
}

// DeleteRef deletes ref, if it exists.
func DeleteRef(ctx context.Context, git *gitx.Repo, ref string) error {
	_, err := git.Run(ctx, "update-ref", "-d", ref)
	return err
}

// ReadRef returns what ref points at now, or "" if it does not exist.
func ReadRef(ctx context.Context, git *gitx.Repo, ref string) (string, error) {
	out, err := git.Run(ctx, "rev-parse", "--quiet", "--verify", ref)
	if gitx.ExitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}
