package carry

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// AfterReset serves the first commit after a reset, which may hold only a part of
// the work that was taken back. Decisions whose lines are still uncommitted in
// the work tree return to the queue, and so go with each commit that gets some.
func AfterReset(ctx context.Context, s *session.Session, oldTip string, head history.Commit) error {
	undone, err := s.Reader.List(ctx, []string{"--no-merges", "--max-count=50"}, oldTip, "^"+head.ID)
	if err != nil || len(undone) == 0 || len(head.Parents) != 1 {
		return err
	}
	texts, err := readNotes(s, history.IDs(undone))
	if err != nil {
		return err
	}
	var items []pending.Item
	queued, _ := s.Queue.List() // readers report the damaged ones
	for _, old := range undone {
		for _, r := range recordsOf(old, texts[old.ID]) {
			if hasRecord(queued, r.ID) || hasRecord(items, r.ID) {
				continue
			}
			it, uncommitted, err := reclaim(ctx, s, r, old.ID, head)
			if err != nil {
				return err
			}
			if uncommitted {
				items = append(items, it)
			}
		}
	}
	if len(items) == 0 {
		return nil
	}
	return Enqueue(ctx, s, items...)
}

func hasRecord(items []pending.Item, id string) bool {
	return slices.ContainsFunc(items, func(it pending.Item) bool { return it.Record.ID == id })
}

// reclaim returns an item that claims the lines of r which the reset left in the
// work tree, and reports whether head leaves any of them uncommitted.
func reclaim(ctx context.Context, s *session.Session, r decision.Record, old string, head history.Commit) (it pending.Item, uncommitted bool, err error) {
	it = s.NewItem(r)
	it.Base = head.Parents[0]
	it.Placed = true
	it.Record.Anchors = decision.Anchors{Guessed: r.Guessed}
	for _, f := range r.Files {
		if len(f.Spans) == 0 || r.Older || r.Raw != "" {
			continue
		}
		delta, err := s.Reader.DeltaAt(ctx, old, f.Path)
		if err != nil {
			return it, false, err
		}
		if delta == nil {
			continue
		}
		c := pending.ClaimLines(f.Path, delta.New, anchor.Locate(f, delta).Numbers())
		inWorkTree := countInWorkTree(s, c)
		inBase, baseErr := CountCommitted(s, c, it.Base)
		inHead, headErr := CountCommitted(s, c, head.ID)
		if err := errors.Join(baseErr, headErr); err != nil {
			return it, false, err
		}
		if 2*inWorkTree > len(c.Lines) && inBase < inWorkTree {
			c.Named = false
			it.Claims = append(it.Claims, c)
			it.Record.Files = append(it.Record.Files, decision.File{Path: f.Path})
			uncommitted = uncommitted || inHead < inWorkTree
		}
	}
	return it, uncommitted, nil
}

func countInWorkTree(s *session.Session, c pending.Claim) int {
	file, _ := pending.ReadFile(s.Git.Root, c.Path)
	text, _ := history.Lines(file)
	return c.Unedited(text)
}
