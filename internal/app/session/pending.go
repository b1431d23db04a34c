package session

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// MatchPending works out where the pending decisions belong, and stores nothing.
func (s *Session) MatchPending(ctx context.Context) (pending.Outcome, error) {
	items, damaged := s.Queue.List()
	for _, d := range damaged {
		s.Warnf("%v; mend or remove the file", d)
	}
	outcome, err := pending.CatchUp(ctx, s.Reader, s.Refs, items)
	if err == nil {
		err = outcome.CatchUpFor(ctx, s.Reader, s.Refs, s.Queue.Others())
	}
	return outcome, err
}

// NewItem returns a record as it enters the queue now, on this branch.
func (s *Session) NewItem(record decision.Record) pending.Item {
	return pending.Item{Record: record, Branch: s.Refs.Branch, Base: s.Refs.Head, Created: time.Now()}
}

// Drop takes a pending decision off the queue for good.
func (s *Session) Drop(it pending.Item) error {
	if err := s.Queue.Drop(it); err != nil {
		return err
	}
	s.dropped = it.Record.ID // a sandbox may have kept the queue from remembering it
	return nil
}

// WasDropped reports whether a decision was discarded in this clone.
func (s *Session) WasDropped(id string) bool { return id == s.dropped || s.Queue.Dropped(id) }
