package carry

import (
	"context"
	"sync"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// AfterReset serves the first commit after a reset, which may hold only a part of
// the work that was taken back. Decisions whose lines the reset left in the work
// tree return to the queue, and so go with each commit that gets some.
func AfterReset(ctx context.Context, s *session.Session, oldTip string, head history.Commit) error {
	const mostUndone = 200
	undone, err := s.Reader.Branches(ctx, mostUndone, oldTip, "^"+head.ID)
	if err != nil || len(undone.Commits) == 0 || len(head.Parents) != 1 {
		return err
	}
	texts, err := readNotes(s, append(history.IDs(undone.Commits), head.ID))
	if err != nil {
		return err
	}
	queued, _ := s.Queue.List() // readers report the damaged ones
	r := reset{Session: s, oldTip: oldTip, head: head, notes: map[string]string{}}
	r.remakesAny = sync.OnceValues(func() (bool, error) { return transfer.MakesAny(ctx, s.Reader, head.ID, history.IDs(undone.Commits)) })
	for _, it := range queued {
		r.handled = append(r.handled, it.Record)
	}
	r.handled = append(r.handled, trailer.ParseNote(texts[head.ID]).Records...)
	records := recordsToCarry(ctx, s, undone.Commits, texts)
	for _, old := range undone.Commits {
		w := transfer.Rewrite{Old: old.ID, New: head.ID, Via: undone.Path(old.ID, oldTip), Joined: len(undone.Commits) > 1}
		for _, record := range records[old.ID] {
			if err := r.takeBack(ctx, w, record); err != nil {
				return err
			}
		}
	}
	return r.store(ctx)
}

// reset collects what becomes of the records that a reset took back.
type reset struct {
	*session.Session
	oldTip string
	head   history.Commit
	// remakesAny reports whether head makes the change of a commit that was taken back.
	remakesAny func() (bool, error)
	// handled are the records that are queued or on head already, perhaps under another id.
	handled []decision.Record
	items   []pending.Item
	notes   map[string]string
}

func (r *reset) store(ctx context.Context) error {
	if len(r.notes) > 0 {
		if err := writeOrQueueNotes(ctx, r.Session, r.notes); err != nil {
			return err
		}
	}
	if len(r.items) == 0 {
		return nil
	}
	return Enqueue(ctx, r.Session, r.items...)
}
