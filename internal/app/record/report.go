package record

import (
	"context"
	"fmt"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
)

// readBack is what a change has led to.
type readBack struct {
	decision decision.Decision
	refresh  export.Refresh
	advice   []string
}

// report returns a decision as it is after a change, and refreshes the export.
func report(ctx context.Context, s *session.Session, id, where string) (Result, error) {
	after, err := snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) (readBack, error) {
		e := snap.Index.Entry(id)
		if e.Stranded() {
			e = e.AsElsewhere()
		}
		advice, err := adviseOnRivals(ctx, snap, e)
		return readBack{decision: snap.Present(e), refresh: export.PlanRefresh(ctx, snap), advice: advice}, err
	})
	if err != nil {
		return Result{Where: where}, fmt.Errorf("the change to %s is stored, but cannot be read back: %w", id, err)
	}
	exported, err := after.refresh.Apply()
	if err != nil {
		s.Warnf("%v", err)
	}
	return Result{Decision: after.decision, Where: where, Exported: exported, Advice: after.advice}, nil
}
