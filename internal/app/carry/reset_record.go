package carry

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// takeBack puts a record on head if all its lines are there, and in the queue if
// the rest are in the work tree. Nothing else tells a soft reset from a hard one.
func (r *reset) takeBack(ctx context.Context, w transfer.Rewrite, record decision.Record) error {
	isHandled := func(other decision.Record) bool { return other.ID == record.ID || other.Text == record.Text }
	if slices.ContainsFunc(r.handled, isHandled) {
		return nil
	}
	lines, err := transfer.SourceOf(r.Reader, record.Anchors, w.Old)
	if err != nil {
		return err
	}
	if len(lines.Lines) == 0 || record.Older || record.Raw != "" {
		return r.carryUnranged(ctx, w, record)
	}
	if lines, err = lines.Through(r.Reader, w.Via); err != nil {
		return err
	}
	uncommitted, gone, err := r.countMissing(lines)
	switch {
	case err != nil || 2*gone >= len(lines.Lines):
		return err
	case uncommitted > gone:
		r.requeue(record, lines)
		return nil
	}
	w.Trust = transfer.Guessed
	return r.carry(ctx, w, record)
}

// countMissing counts the lines that head does not add, edited or not, and
// those that the work tree does not add either.
func (r *reset) countMissing(lines transfer.Source) (uncommitted, gone int, err error) {
	committed, err := r.Reader.ChangeOf(r.head.ID)
	if err != nil {
		return 0, 0, err
	}
	paths := append(committed.Paths(), decision.Anchors{Files: lines.Sample()}.Paths()...)
	changes, err := r.Reader.InWorkTree(committed.Parent, paths)
	if err != nil {
		return 0, 0, err
	}
	inHead, headErr := lines.To(committed)
	inWorkTree, workErr := lines.To(r.Reader.NewChange(committed.Parent, changes))
	uncommitted = len(inHead.Where(transfer.Landing.IsAdded).Missing(lines))
	gone = len(slices.Concat(inHead, inWorkTree).Where(transfer.Landing.IsAdded).Missing(lines))
	return uncommitted, gone, errors.Join(headErr, workErr)
}

func (r *reset) requeue(record decision.Record, lines transfer.Source) {
	it := r.NewItem(record)
	it.Base = r.head.Parents[0]
	it.Placed = true
	it.Claims = pending.ClaimSource(lines)
	it.Record.Anchors = decision.Anchors{Guessed: record.Guessed, Globs: record.Globs}
	for _, c := range it.Claims {
		it.Record.Files = append(it.Record.Files, decision.File{Path: c.Path})
	}
	r.items = append(r.items, it)
	r.handled = append(r.handled, record)
}

// carryUnranged needs head to make the change of the record's commit. If that
// changed nothing, head must have all that was taken back.
func (r *reset) carryUnranged(ctx context.Context, w transfer.Rewrite, record decision.Record) error {
	old, oldErr := r.Reader.ChangeOf(w.Old)
	since, sinceErr := r.Reader.Files.Commit(r.oldTip, r.head.ID)
	if err := errors.Join(oldErr, sinceErr); err != nil {
		return err
	}
	isWork := func(c history.Change) bool { return c.Path != exportfile.Path }
	if !slices.ContainsFunc(old.Changes, isWork) && slices.ContainsFunc(since.Changes, isWork) {
		return nil
	}
	return r.carry(ctx, w, record)
}

func (r *reset) carry(ctx context.Context, w transfer.Rewrite, record decision.Record) error {
	carried, belongs, err := w.Carry(ctx, r.Reader, record)
	if belongs {
		AddNote(r.notes, w.New, carried)
	}
	return err
}
