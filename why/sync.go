package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/sync"
)

// Synced is the result of [Repo.Sync].
type Synced struct {
	// Remote is empty if the repository has none.
	Remote string `json:"remote"`
	// Received and Published count the notes that changed here and there.
	Received  int `json:"received"`
	Published int `json:"published"`
}

// Sync fetches the notes of a remote, merges them by id, gives a note to each
// commit that lacks one, and publishes the notes of the commits that the remote
// has. It never forces. Given no remote's name or URL, it fetches from all
// remotes and publishes where "git push" would.
func (r *Repo) Sync(ctx context.Context, remote string) (Synced, error) {
	result, err := sync.Run(ctx, &r.repo, remote)
	return Synced(result), err
}
