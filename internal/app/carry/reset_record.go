package carry

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/pending"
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
	inHead, inEither, err := r.findAdded(lines)
	gone := len(inEither.Missing(lines))
	if err != nil || 2*gone >= len(lines.Lines) {
		return err
	}
	if kept, err := r.wasKept(inEither); err != nil || !kept {
		return err
	}
	if len(inHead.Missing(lines)) > gone {
		r.requeue(record, lines)
		return nil
	}
	w.Trust = transfer.Guessed
	return r.carry(ctx, w, record)
}

// findAdded returns the lines that head adds, edited or not, and those that
// either it or the work tree adds.
func (r *reset) findAdded(lines transfer.Source) (inHead, inEither transfer.Result, err error) {
	committed, err := r.Reader.ChangeOf(r.head.ID)
	if err != nil {
		return nil, nil, err
	}
	paths := append(committed.Paths(), decision.Anchors{Files: lines.Sample()}.Paths()...)
	changes, err := r.Reader.InWorkTree(committed.Parent, paths)
	if err != nil {
		return nil, nil, err
	}
	inHead, headErr := lines.To(committed)
	inWorkTree, workErr := lines.To(r.Reader.NewChange(committed.Parent, changes))
	inEither = slices.Concat(inHead, inWorkTree)
	return inHead.Where(transfer.Landing.IsAdded), inEither.Where(transfer.Landing.IsAdded), errors.Join(headErr, workErr)
}

// wasKept reports whether anything shows that the reset left the work in place.
// Lines that only resemble those of a record may have been written afresh.
func (r *reset) wasKept(added transfer.Result) (bool, error) {
	says := func(l transfer.Landing) bool { return source.IsDistinctive(l.From.Text()) }
	if added.Has(says) {
		added = added.Where(says)
	}
	if added.Has(transfer.Landing.IsIntact) {
		return true, nil
	}
	return r.remakesAny()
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
	if !slices.ContainsFunc(old.Changes, transfer.IsWork) && slices.ContainsFunc(since.Changes, transfer.IsWork) {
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
