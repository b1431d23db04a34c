package pending

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/trailer"
)

// offer places the item on commit if it goes with it, and returns what is left of it.
func (c *catcher) offer(ctx context.Context, it Item, commit history.Commit) (rest Item, placed bool, err error) {
	stamped := trailer.ParseMessage(commit.Message).Records
	at := slices.IndexFunc(stamped, func(r decision.Record) bool { return r.ID == it.Record.ID })
	target := Commit{Own: at >= 0 || commit.IsMerge(), Merge: commit.IsMerge()}
	if !target.Own {
		isOwn, err := c.madeOnBranch(ctx, it)
		if err != nil {
			return it, false, err
		}
		target.Own = isOwn(commit)
	}
	if _, isRevert := commit.Revert(); !target.Own && (isRevert || transfer.LongBefore(commit.Committed, it.Record.Date)) {
		return it, false, nil
	}
	if target.Change, err = c.reader.ChangeOf(commit.ID); err != nil {
		return it, false, err
	}
	if at < 0 && it.Next {
		if repeats, err := c.repeatsBase(it, target); err != nil || repeats {
			return it, false, err
		}
	}
	draft, rest, err := it.Match(ctx, target)
	record := it.Record
	switch {
	case err != nil || draft == nil && (at < 0 || it.Placed):
		return it, false, err
	case draft == nil: // the lines changed after the message was written
		record.Anchors = stamped[at].Anchors
		rest.Claims = nil
		rest.Placed = true
	default:
		record, err = draft.Note(target.Change, record)
	}
	c.place(commit.ID, record)
	return rest, true, err
}

// repeatsBase reports whether a commit changes the item's files only to what
// they were when it was recorded, as an amend of the message does.
func (c *catcher) repeatsBase(it Item, commit Commit) (bool, error) {
	if commit.Parent == it.Base || len(commit.Changes) == 0 {
		return false, nil
	}
	then, err := c.reader.BlobIDs(it.Base, commit.Paths())
	for i, change := range commit.Changes {
		covers := func(f decision.File) bool { return f.Covers(change.Path) }
		if then[i] != change.New && (len(it.Record.Globs) > 0 || slices.ContainsFunc(it.Record.Files, covers)) {
			return false, err
		}
	}
	return true, err
}
