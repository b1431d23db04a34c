package carry

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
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
	r := reset{Session: s, head: head, notes: map[string]string{}}
	for _, it := range queued {
		r.handled = append(r.handled, it.Record)
	}
	r.handled = append(r.handled, trailer.ParseNote(texts[head.ID]).Records...)
	for _, old := range undone.Commits {
		w := transfer.Rewrite{Old: old.ID, New: head.ID, Via: undone.Path(old.ID, oldTip), Joined: len(undone.Commits) > 1}
		for _, record := range recordsOf(old, texts[old.ID]) {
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
	head history.Commit
	// handled are the records that are queued or on head already, perhaps under another id.
	handled []decision.Record
	items   []pending.Item
	notes   map[string]string
}

func (r *reset) takeBack(ctx context.Context, w transfer.Rewrite, record decision.Record) error {
	isHandled := func(other decision.Record) bool { return other.ID == record.ID || other.Text == record.Text }
	if slices.ContainsFunc(r.handled, isHandled) {
		return nil
	}
	source, err := transfer.SourceOf(ctx, r.Reader, record.Anchors, w.Old)
	if err != nil {
		return err
	}
	if len(source.Lines) == 0 || record.Older || record.Raw != "" {
		return r.carryUnranged(ctx, w, record)
	}
	if source, err = source.Through(r.Reader, w.Via); err != nil {
		return err
	}
	if kept, err := r.isKept(source); err != nil || !kept {
		return err
	}
	it := r.NewItem(record)
	it.Base = r.head.Parents[0]
	it.Placed = true
	it.Claims = pending.ClaimSource(source)
	it.Record.Anchors = decision.Anchors{Guessed: record.Guessed, Globs: record.Globs}
	for _, c := range it.Claims {
		it.Record.Files = append(it.Record.Files, decision.File{Path: c.Path})
	}
	r.items = append(r.items, it)
	r.handled = append(r.handled, record)
	return nil
}

// carryUnranged needs the contents to bear it out, as the reset may have thrown the work away.
func (r *reset) carryUnranged(ctx context.Context, w transfer.Rewrite, record decision.Record) error {
	carried, belongs, err := w.Carry(ctx, r.Reader, record)
	if belongs {
		AddNote(r.notes, w.New, carried)
	}
	return err
}

// isKept reports whether head and the work tree add most of the lines, edited or
// not. Nothing else tells a hard reset from a soft one.
func (r *reset) isKept(source transfer.Source) (bool, error) {
	committed, err := anchor.ChangeOf(r.Reader, r.head.ID)
	if err != nil {
		return false, err
	}
	paths := append(committed.Paths(), decision.Anchors{Files: source.Sample()}.Paths()...)
	changes, err := r.Reader.InWorkTree(committed.Parent, paths)
	if err != nil {
		return false, err
	}
	landed, err := source.To(anchor.NewChange(r.Reader, committed.Parent, changes))
	return 2*len(landed.Where(transfer.Landing.IsAdded).Missing(source)) < len(source.Lines), err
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
