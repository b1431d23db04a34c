package record

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// current is a decision as it stands before a change.
type current struct {
	*index.Entry
	decision decision.Decision
	// queued are its items in the queue.
	queued []pending.Item
	// lost is set if no commit in use has it.
	lost bool
}

// lookUp finds a decision that is about to be changed.
func lookUp(ctx context.Context, s *session.Session, id string) (current, error) {
	_, _ = carry.CatchUp(ctx, s) // what cannot be written now is assumed, and written later
	return snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) (current, error) {
		e, err := snap.Find(id)
		if err != nil {
			return current{}, err
		}
		queued := slices.DeleteFunc(slices.Clone(snap.Queued), func(it pending.Item) bool { return it.Record.ID != e.ID })
		return current{Entry: e, decision: snap.Present(e), queued: queued}, nil
	})
}

// resolveIDs turns prefixes into whole ids.
func resolveIDs(ctx context.Context, s *session.Session, typed []string) ([]string, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	return snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) ([]string, error) {
		var ids []string
		for _, prefix := range typed {
			e, err := snap.Find(prefix)
			if err != nil {
				return nil, err
			}
			ids = lists.AddOnce(ids, e.ID)
		}
		return ids, nil
	})
}
