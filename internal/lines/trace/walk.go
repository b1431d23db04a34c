package trace

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A place is a file in a commit.
type place struct{ commit, path string }

// A cursor is a line on its way back.
type cursor struct {
	trail *[]Step
	at    span
}

// A walk carries lines back through history. It takes one path at a time, with
// one git process for all the lines that are in it.
type walk struct {
	*Tracer
	// waiting holds the cursors by path, and by the revision that they come to next.
	waiting map[string]map[string][]cursor
	// paths lists those of waiting in the order in which lines came to them.
	paths  []string
	recent []recentFile
	// crossed counts the revisions so far. A frugal walk ends after mostFetched.
	crossed int
	frugal  bool
}

// mostFetched is about how many versions of a file a partial clone fetches unasked.
const mostFetched = 12

type recentFile struct {
	place
	file *compare.File
}

// walk traces spans from start, a commit that changed its path, into steps.
func (t *Tracer) walk(ctx context.Context, start place, spans []span, frugal bool, steps map[span][]Step) error {
	w := &walk{Tracer: t, waiting: map[string]map[string][]cursor{}, frugal: frugal}
	defer t.progress(-1)
	trails := make([][]Step, len(spans))
	for i, s := range spans {
		w.send(cursor{&trails[i], s}, start)
	}
	for ; len(w.paths) > 0; w.paths = w.paths[1:] {
		if err := w.drain(ctx, w.paths[0]); err != nil {
			return err
		}
	}
	for i, s := range spans {
		steps[s] = trails[i]
	}
	return nil
}

func (w *walk) send(c cursor, to place) {
	if w.waiting[to.path] == nil {
		w.waiting[to.path] = map[string][]cursor{}
		w.paths = append(w.paths, to.path)
	}
	w.waiting[to.path][to.commit] = append(w.waiting[to.path][to.commit], c)
}

// drain reads the history of path until no line is left in it.
func (w *walk) drain(ctx context.Context, path string) error {
	waiting := w.waiting[path]
	starts := slices.Sorted(maps.Keys(waiting))
	seen := map[string]history.Revision{}
	for r, err := range w.follower().Revisions(ctx, path, starts) {
		if err != nil {
			return err
		}
		seen[r.ID] = r
		// Where clocks were wrong, git has listed a parent before its child.
		for due := []string{r.ID}; len(due) > 0; due = due[1:] {
			r, listed := seen[due[0]]
			if cursors := waiting[r.ID]; listed && len(cursors) > 0 {
				delete(waiting, r.ID)
				if err := w.cross(ctx, r, path, cursors); err != nil {
					return err
				}
				due = append(due, r.Parents...)
			}
		}
		if len(waiting) == 0 {
			break
		}
	}
	// What is left was sent past the end of this listing by a revert or a move.
	delete(w.waiting, path)
	for _, commit := range slices.Sorted(maps.Keys(waiting)) {
		if _, listed := seen[commit]; !listed && slices.Contains(starts, commit) {
			return fmt.Errorf("git rev-list leaves out %.7s, which changed %q", commit, path)
		}
		for _, c := range waiting[commit] {
			w.send(c, place{commit, path})
		}
	}
	return nil
}

// file is [compare.Reader.At] with a short memory: each version is needed as a
// parent, and soon after as a child.
func (w *walk) file(at place) (*compare.File, error) {
	const kept = 6
	for _, r := range w.recent {
		if r.place == at {
			return r.file, nil
		}
	}
	f, err := w.files.At(at.commit, at.path)
	if err == nil {
		w.recent = append(w.recent[max(0, len(w.recent)-kept):], recentFile{at, f})
	}
	return f, err
}
