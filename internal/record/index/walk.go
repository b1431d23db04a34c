package index

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// walker takes in the commits that are reachable from only one of the old head
// and the new.
type walker struct {
	*update
	graph   graph
	reverts []history.Commit
	fork    fork

	// The changed notes are read while git walks. Commits wait in backlog until then.
	notesRead chan error
	texts     noteTexts
	backlog   []history.Commit
	err       error
}

// walk goes from the old head to the new. Meanwhile it reads the notes of the
// commits that noted returns.
func (u *update) walk(ctx context.Context, from string, noted func() ([]string, error)) error {
	done := make(chan error, 1)
	w := walker{update: u, graph: graph{at: map[uint64]int32{}}, notesRead: done}
	go func() {
		commits, err := noted()
		if err == nil {
			w.texts, err = u.readNotes(commits)
		}
		done <- err
	}()
	sawFrom, err := w.run(ctx, from)
	if w.readBacklog(true); err != nil || w.err != nil {
		return cmp.Or(err, w.err)
	}
	if sawFrom && w.graph.store(u.Index) && u.order(u.state.head) != 0 {
		u.left = w.fork.left()
		return u.addReverts(ctx, w.reverts)
	}
	if u.fresh {
		return fmt.Errorf("cannot read the whole history of %s: run \"git fsck\"", phrase.Short(u.state.head))
	}
	return errDiverged
}

// run reports whether it met the old head, without which it cannot tell what has gone.
func (w *walker) run(ctx context.Context, from string) (sawFrom bool, err error) {
	const task = "Indexing commits"
	defer w.progress(task, -1)
	revision, seen := w.state.head, 0
	if !w.fresh {
		revision = from + "..." + revision
	}
	for c, err := range w.reader.Walk(ctx, nil, revision) {
		if err != nil {
			return false, err
		}
		if seen++; seen > hurriedLimit && w.options.Hurried {
			return false, ErrUnbuilt
		} else if seen%2048 == 0 {
			w.progress(task, seen)
		}
		sawFrom = sawFrom || c.ID == from || slices.Contains(c.Parents, from)
		removed := !w.fresh && w.order(c.ID) != 0
		if removed {
			w.remove(c)
		} else {
			w.add(c)
		}
		if !w.fresh {
			w.fork.see(c, removed)
		}
	}
	return sawFrom || w.fresh, nil
}

func (w *walker) add(c history.Commit) {
	if !c.IsMerge() && (!w.fresh || len(w.graph.nodes) < recentCommits) {
		w.db.Set(unscannedKey(c), c.ID)
	}
	w.graph.add(c)
	if _, ok := c.Revert(); ok {
		w.reverts = append(w.reverts, c)
	}
	if !w.fresh {
		w.added = append(w.added, c.ID)
	}
	if w.hasRecords(c.ID) && !w.dirty[c.ID] {
		w.dirty[c.ID] = true // its note has not changed, and so was not read
		w.reader.Remember(c)
		return
	}
	w.backlog = append(w.backlog, c)
	w.readBacklog(false)
}

func (w *walker) readBacklog(wait bool) {
	if w.notesRead != nil && (wait || len(w.notesRead) > 0) {
		w.err, w.notesRead = <-w.notesRead, nil
	}
	if w.notesRead != nil || w.err != nil {
		return
	}
	for _, c := range w.backlog {
		if r := w.texts.read(c, true); r.noted || len(r.copies) > 0 {
			w.readings[strings.Clone(c.ID)] = new(r)
		}
	}
	if w.backlog = w.backlog[:0]; cap(w.backlog) > 1 {
		w.backlog = nil // let go of the messages that had piled up
	}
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
	for _, gone := range []string{keyOrder + key, unscannedKey(c), subjectKey(c.Subject()) + key} {
		w.db.Set(gone, "")
	}
}
