package trace

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// cross takes cursors over revision r of path, and sends on those that are older.
func (w *walk) cross(ctx context.Context, r history.Revision, path string, cursors []cursor) error {
	f, err := w.file(place{r.ID, path})
	if err != nil {
		return err
	}
	if f.ID == "" {
		f = &compare.File{Path: path, Opaque: true}
	}
	spans := make([]span, len(cursors))
	for i, c := range cursors {
		spans[i] = c.at
	}
	x := newCrossing(f, spans)
	w.crossed++
	w.progress(w.crossed)
	if w.frugal && w.crossed > mostFetched {
		x.unsure = true
	} else if err := w.explain(ctx, x, r); err != nil {
		return err
	}
	lastChanges := map[place]string{}
	for i, c := range cursors {
		origin := x.origins[i]
		if origin.change != "" {
			step := x.step(i, r)
			*c.trail = append(*c.trail, step)
			if step.isLast() {
				continue
			}
		}
		if !origin.direct {
			if lastChanges[origin.from] == "" {
				if lastChanges[origin.from], err = w.follower().LastChange(ctx, origin.from.commit, origin.from.path); err != nil {
					return err
				}
			}
			origin.from.commit = lastChanges[origin.from]
		}
		w.send(cursor{c.trail, origin.at}, origin.from)
	}
	return nil
}

// explain looks for the lines of x in the earlier versions of their file, in
// what r reverts, and in the other files that r changed, as far as it must.
func (w *walk) explain(ctx context.Context, x *crossing, r history.Revision) error {
	if x.file.Opaque {
		return nil
	}
	ancestors, err := w.tryParents(x, r)
	if err != nil || !x.worse("") {
		return err
	}
	c, err := w.files.Git.Stored(r.ID)
	if err != nil {
		return err
	}
	if len(c.Parents) > 0 && slices.Contains(w.shallow(), r.ID) {
		x.unsure = true
		return nil
	}
	if err := w.tryReverted(ctx, x, c); err != nil {
		return err
	}
	if err := w.tryOtherFiles(x, c, len(ancestors)); err != nil {
		return err
	}
	return w.describeEdits(x, c)
}

// tryParents looks for the lines in the file's earlier versions, and returns
// those that it read. At a merge nearly every line stands untouched in some
// parent, so quick looks at all of them come before a close look at any.
func (w *walk) tryParents(x *crossing, r history.Revision) (ancestors []*ancestor, err error) {
	for _, parent := range r.Parents {
		old, err := w.file(place{parent, x.file.Path})
		if err != nil {
			return nil, err
		}
		if old.ID == "" && !old.Opaque {
			continue
		}
		a := &ancestor{w.files.Compare(old, x.file), parent, true}
		ancestors = append(ancestors, a)
		if x.tryUntouched(a, a.FarLink); !x.worse("") {
			return ancestors, nil
		}
	}
	for _, a := range ancestors {
		if len(ancestors) > 1 {
			x.tryUntouched(a, a.EqualLink)
		}
	}
	for _, a := range ancestors {
		x.try(a)
	}
	return ancestors, nil
}

// tryOtherFiles tries what the file was called in each parent of c, and then the
// other files. So many parents had it under its own name.
func (t *Tracer) tryOtherFiles(x *crossing, c history.Stored, namesakes int) error {
	for _, parent := range c.Parents {
		if !x.worse(Edited) && (namesakes == len(c.Parents) || !x.worse(Moved)) {
			break
		}
		p, err := x.patchFrom(t.files, parent, c.ID)
		if err != nil {
			return err
		}
		if err := x.tryPatch(p, parent); err != nil {
			return err
		}
	}
	return nil
}
