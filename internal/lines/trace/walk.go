package trace

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A place is a file in a commit.
type place struct{ commit, path string }

// A cursor is a line on its way back.
type cursor struct {
	trail *[]Step
	at    span
}

// A revision is a commit that changed a path. Its parents are the nearest
// commits before it that did too.
type revision struct {
	id      string
	time    int64
	parents []string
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
}

type recentFile struct {
	place
	file *compare.File
}

// walk traces spans from start, a commit that changed its path, into steps.
func (t *Tracer) walk(ctx context.Context, start place, spans []span, steps map[span][]Step) error {
	w := &walk{Tracer: t, waiting: map[string]map[string][]cursor{}}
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
	command := w.history("rev-list", "--parents", "--timestamp", "--remove-empty", "--stdin", "--", path)
	command.Stdin = strings.NewReader(strings.Join(starts, "\n") + "\n")
	seen := map[string]revision{}
	for line, err := range w.repo.Stream(ctx, command, '\n') {
		if err != nil {
			return err
		}
		r, err := parseRevision(string(line))
		if err != nil {
			return err
		}
		seen[r.id] = r
		// Where clocks were wrong, git has listed a parent before its child.
		for due := []string{r.id}; len(due) > 0; due = due[1:] {
			r, listed := seen[due[0]]
			if cursors := waiting[r.id]; listed && len(cursors) > 0 {
				delete(waiting, r.id)
				if err := w.cross(ctx, r, path, cursors); err != nil {
					return err
				}
				due = append(due, r.parents...)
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

func parseRevision(line string) (revision, error) {
	if words := strings.Fields(line); len(words) >= 2 {
		if time, err := strconv.ParseInt(words[0], 10, 64); err == nil {
			return revision{id: words[1], time: time, parents: words[2:]}, nil
		}
	}
	return revision{}, fmt.Errorf("cannot read what git rev-list says: %q", line)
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
