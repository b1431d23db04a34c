package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// Drop discards a pending decision, or dismisses one that has lost its commit.
func Drop(ctx context.Context, r *session.Repo, id string) (Result, error) {
	return session.Write(ctx, r, func(s *session.Session) (Result, error) {
		old, err := lookUpAnywhere(ctx, s, id)
		if err != nil {
			return Result{}, err
		}
		if old.lost {
			where := "Dropped; it is no longer missed. Its note stays, and counts again if its commit comes back."
			return Result{Decision: old.decision, Where: where}, s.Queue.Dismiss(old.Record)
		}
		i := slices.IndexFunc(old.queued, pending.Item.Waiting)
		if i < 0 {
			return Result{}, fmt.Errorf("the decision %q is committed already: end it with \"git why retire %s\"", old.ID, old.ID)
		}
		if err := s.Drop(old.queued[i]); err != nil {
			return Result{}, err
		}
		where := "Dropped; it will not be committed."
		if old.queued[i].Record.Placement.Kept {
			where = "No longer kept; the decision itself stays."
		}
		result, err := report(ctx, s, old.ID, where)
		result.Decision = old.decision
		return result, err
	})
}
