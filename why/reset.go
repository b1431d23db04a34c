package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/notes"
)

// requeue serves the first commit after a reset, which may hold only a part of
// the work that was taken back. Decisions whose lines are still uncommitted in
// the work tree return to the queue, and so go with each commit that gets some.
func (s *session) requeue(ctx context.Context, head history.Commit) error {
	undone, err := s.reader.List(ctx, []string{"--no-merges", "--max-count=50"}, "ORIG_HEAD", "^"+head.ID)
	if len(undone) == 0 || len(head.Parents) != 1 {
		return err
	}
	texts, err := s.notes.Read(history.IDs(undone), append(s.fetchedTips(), s.refs.IDs[notes.Ref])...)
	if err != nil {
		return err
	}
	var items []pending.Item
	queued, _ := s.queue.List()
	for _, old := range undone {
		for _, r := range recordsOf(old, texts[old.ID]) {
			it, open := s.reclaim(ctx, r, old.ID, head)
			if open && !slices.ContainsFunc(slices.Concat(queued, items), func(other pending.Item) bool { return other.Record.ID == r.ID }) {
				items = append(items, it)
			}
		}
	}
	if len(items) == 0 {
		return nil
	}
	return s.enqueue(ctx, items...)
}

// reclaim returns an item that claims the lines of r which the reset left in the
// work tree, and reports whether head leaves any of them uncommitted.
func (s *session) reclaim(ctx context.Context, r decision.Record, old string, head history.Commit) (it pending.Item, open bool) {
	it = s.newItem(r)
	it.Base, it.Placed = head.Parents[0], true
	it.Record.Anchors = decision.Anchors{Guessed: r.Guessed}
	for _, f := range r.Files {
		if len(f.Spans) == 0 || r.Older || r.Raw != "" {
			continue
		}
		delta, _ := s.reader.DeltaAt(ctx, old, f.Path) // what cannot be read is left to adoption
		if delta == nil {
			continue
		}
		c := pending.ClaimLines(f.Path, delta.New, anchor.Locate(f, delta).Numbers())
		file, _ := pending.ReadFile(s.git.Root, f.Path)
		text, _ := history.Lines(file)
		if left := c.Unedited(text); 2*left > len(c.Lines) && s.committed(c, it.Base) < left {
			c.Named, open = false, open || s.committed(c, head.ID) < left
			it.Claims, it.Record.Files = append(it.Claims, c), append(it.Record.Files, decision.File{Path: f.Path})
		}
	}
	return it, open
}
