package index

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// walker takes in the commits that are reachable from only one of the old head
// and the new.
type walker struct {
	*update
	graph   graph
	reverts []history.Commit
	// unread holds added commits, whose notes are read together.
	unread []history.Commit
}

// walk goes from the old head to the new.
func (u *update) walk(ctx context.Context, from string) error {
	w := walker{update: u, graph: newGraph()}
	sawFrom, err := w.run(ctx, from)
	if err != nil {
		return err
	}
	base := w.graph.findMerges(u.state.head)
	isWhole := sawFrom && w.graph.store(u.Index) && u.Reaches(u.state.head)
	switch {
	case !isWhole && u.fresh:
		return fmt.Errorf("cannot read the whole history of %s: run \"git fsck\"", phrase.Short(u.state.head))
	case !isWhole:
		return errDiverged
	case base != commitKey(from):
		if err := w.mendMerges(ctx, base); err != nil {
			return err
		}
	}
	return u.addReverts(ctx, w.reverts)
}

// run reports whether it met the old head, without which it cannot tell what has gone.
func (w *walker) run(ctx context.Context, from string) (sawFrom bool, err error) {
	const task = "Indexing commits"
	defer w.progress(task, -1)
	commits := w.reader.WalkAll(ctx, w.state.head, w.graph.has)
	if !w.fresh {
		commits = w.reader.Walk(ctx, nil, from+"..."+w.state.head)
	}
	seen := 0
	for c, err := range commits {
		if err != nil {
			return false, err
		}
		seen++
		if seen > hurriedLimit && w.options.Hurried {
			return false, ErrUnbuilt
		}
		if len(w.unread) == batchSize {
			w.progress(task, seen)
			if err := w.readAdded(); err != nil {
				return false, err
			}
		}
		sawFrom = sawFrom || c.ID == from || slices.Contains(c.Parents, from)
		removed := !w.fresh && w.Reaches(c.ID)
		if removed {
			w.remove(c)
		} else {
			w.add(c)
		}
	}
	return sawFrom || w.fresh, w.readAdded()
}

func (w *walker) add(c history.Commit) {
	w.graph.add(c)
	if _, ok := c.Revert(); ok {
		w.reverts = append(w.reverts, c)
	}
	if !w.fresh {
		w.added = append(w.added, c.ID)
		w.Lines.AddCommit(c.ID)
	}
	w.unread = append(w.unread, c)
}

func (w *walker) readAdded() error {
	var noted []string
	for _, c := range w.unread {
		if w.dirty[c.ID] || w.hasRecords(c.ID) {
			w.dirty[c.ID] = true
			noted = append(noted, c.ID)
		}
	}
	texts, err := w.readNotes(noted)
	if err != nil {
		return err
	}
	for _, c := range w.unread {
		if r := texts.read(c, true); r.noted || len(r.copies) > 0 || w.dirty[c.ID] {
			w.enqueue(r)
		}
	}
	w.unread = w.unread[:0]
	return nil
}

// hasRecords is also true of an unreachable commit that has a note of any kind.
func (u *update) hasRecords(commit string) bool {
	return !u.fresh && u.db.Get(keyCopies+commitKey(commit)) != ""
}

func (w *walker) remove(c history.Commit) {
	key := commitKey(c.ID)
	if w.hasRecords(c.ID) {
		w.dirty[c.ID] = true
		w.reader.Remember(c)
	}
	w.removeRevert(c)
	for _, gone := range []string{keyOrder + key, subjectKey(c.Subject()) + key} {
		w.db.Set(gone, "")
	}
}
