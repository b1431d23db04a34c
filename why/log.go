package why

import (
	"context"
	"iter"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/list"
)

// Filter selects decisions. Its zero value selects all that are in force.
type Filter struct {
	// Paths are files, folders or patterns. Files are followed through renames.
	Paths []string
	// Since leaves out what was recorded earlier.
	Since time.Time
	// Author leaves out those whose author does not have this in the name, in any letter case.
	Author string
	// Stale leaves out those that are not stale. It overrides SkipStale.
	Stale bool
	// All includes the decisions that are no longer in force.
	All bool
	// SkipStale leaves Stale unset. Finding it out reads the code, and is most
	// of the cost of a long list.
	SkipStale bool
}

// Log yields the decisions that filter selects, newest first. An error ends it.
func (r *Repo) Log(ctx context.Context, filter Filter) iter.Seq2[decision.Decision, error] {
	return list.Log(ctx, &r.repo, list.Filter(filter))
}

// Show returns the decision that an id, or a unique prefix of one, names.
func (r *Repo) Show(ctx context.Context, id string) (decision.Decision, error) {
	return list.Show(ctx, &r.repo, id)
}

// Complete returns the newest decisions whose ids begin with prefix, for a
// completion menu. It does not look whether they are stale, and returns nothing
// rather than wait for the index to be built.
func (r *Repo) Complete(ctx context.Context, prefix string) ([]decision.Decision, error) {
	return list.Complete(ctx, &r.repo, prefix)
}
