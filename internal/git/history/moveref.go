package history

import (
	"context"

	"github.com/gitwhy/git-why/gitx"
)

// MoveRef points ref at to, and fails unless it still points at from.
func MoveRef(ctx context.Context, git *gitx.Repo, ref, from, to string) error {
	_, err := git.Run(ctx, "update-ref", "-m", "git why", ref, to, from)
	return err
}
