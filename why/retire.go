package why

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// Retire ends a decision that has no successor. The retirement is a record of
// its own, which goes with the next commit.
func (r *Repo) Retire(ctx context.Context, id, because string) (Recorded, error) {
	if decision.Clean(because) == "" {
		return Recorded{}, errors.New("the reason is empty: say with --because why the decision no longer holds")
	}
	return write(ctx, r, commandPatience, func(s *session) (Recorded, error) {
		e, err := s.lookUp(ctx, id)
		if err != nil {
			return Recorded{}, err
		}
		switch status := e.Status(s.now); status {
		case decision.Pending:
			return Recorded{}, fmt.Errorf("the decision %q is not committed yet: discard it with \"git why drop %s\"", e.ID, e.ID)
		case decision.Retired, decision.Reverted, decision.Superseded:
			return Recorded{}, fmt.Errorf("the decision %q is %s already", e.ID, status)
		}
		event := decision.Record{ID: decision.NewID(), Body: decision.Body{
			Text: "Retire the decision " + e.ID, Because: because, Retires: e.ID,
		}}
		if err := vet(&event, false); err != nil {
			return Recorded{}, err
		}
		s.sign(ctx, &event, "")
		items, where, err := s.aimEvent(ctx, event)
		if err == nil {
			err = s.enqueue(ctx, items...)
		}
		if err != nil {
			return Recorded{}, err
		}
		return s.report(ctx, e.ID, where)
	})
}

// aimEvent queues an event for the next commit. On a clean tree there may never
// be one, so it also goes on HEAD, unless that would speak for another branch.
func (s *session) aimEvent(ctx context.Context, event decision.Record) ([]pending.Item, string, error) {
	event.Files = []decision.File{{Path: "."}}
	queued := s.newItem(event)
	dirty, err := history.Dirty(ctx, s.git, false)
	shared := false
	if _, tip := s.refs.Default(); err == nil && tip != "" && !s.refs.OnDefault() {
		shared, err = s.reader.IsAncestor(ctx, s.refs.Head, tip)
	}
	if err != nil || shared || slices.ContainsFunc(dirty, func(c history.Change) bool { return !isBookkeeping(c.Path) }) {
		return []pending.Item{queued}, "Retired here; that goes with the next commit on this branch.", err
	}
	onHead := s.newItem(event)
	onHead.Commit, queued.Placed = s.refs.Head, true
	onHead.Record, err = s.anchorOn(ctx, event, scope{targets: []target{{path: ".", exists: true, isFolder: true}}}, s.refs.Head)
	return []pending.Item{onHead, queued}, "Retired in the note on " + phrase.Short(s.refs.Head) + "; the next commit will say so too.", err
}

// Drop discards a pending decision.
func (r *Repo) Drop(ctx context.Context, id string) (Recorded, error) {
	return write(ctx, r, commandPatience, func(s *session) (Recorded, error) {
		e, err := s.lookUp(ctx, id)
		if err != nil {
			return Recorded{}, err
		}
		i := slices.IndexFunc(s.queued, func(it pending.Item) bool { return it.Record.ID == e.ID && it.Waiting() })
		if i < 0 {
			return Recorded{}, fmt.Errorf("the decision %q is committed already: end it with \"git why retire %s --because ...\"", e.ID, e.ID)
		}
		dropped := s.present(e)
		if err := s.queue.Drop(s.queued[i]); err != nil {
			return Recorded{}, err
		}
		s.dropped = e.ID
		result, err := s.report(ctx, e.ID, "Dropped; it will not be committed.")
		result.Decision = dropped
		return result, err
	})
}
