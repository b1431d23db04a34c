package trace

import (
	"context"
	"slices"
)

// cross takes cursors over revision r of path, and sends on those that are older.
func (w *walk) cross(ctx context.Context, r revision, path string, cursors []cursor) error {
	f, err := w.file(place{r.id, path})
	if err != nil {
		return err
	}
	if f == nil {
		f = &file{path: path, opaque: true}
	}
	spans := make([]span, len(cursors))
	for i, c := range cursors {
		spans[i] = c.at
	}
	x := newCrossing(f, spans)
	if w.request.Since != 0 && r.time < w.request.Since {
		x.fates = slices.Repeat([]fate{{change: Older}}, len(spans))
	} else if err := w.explain(ctx, x, r); err != nil {
		return err
	}
	lastChanges := map[place]string{}
	for i, c := range cursors {
		fate := x.fates[i]
		if fate.change != "" {
			step := x.step(i, r)
			if *c.trail = append(*c.trail, step); step.isLast() || w.request.enough(step) {
				continue
			}
		}
		if !fate.direct {
			if lastChanges[fate.from] == "" {
				if lastChanges[fate.from], err = w.askLastChange(ctx, fate.from); err != nil {
					return err
				}
			}
			fate.from.commit = lastChanges[fate.from]
		}
		w.send(cursor{c.trail, fate.at}, fate.from)
	}
	return nil
}

// explain looks for the lines of x in the earlier versions of their file, in
// what r reverts, and in the other files that r changed, as far as it must.
func (w *walk) explain(ctx context.Context, x *crossing, r revision) error {
	if x.file.opaque {
		return nil
	}
	ancestors, err := w.tryParents(x, r)
	if err != nil || !x.worse("") {
		return err
	}
	c, err := w.readCommit(r.id)
	if err != nil {
		return err
	}
	if len(c.parents) > 0 && slices.Contains(w.shallow(), r.id) {
		x.unsure = true
		return nil
	}
	if err := w.tryReverted(ctx, x, c); err != nil {
		return err
	}
	return w.tryOtherFiles(x, c, ancestors)
}

// tryParents looks for the lines in the file's earlier versions, and returns
// those that it read. At a merge nearly every line stands untouched in some
// parent, so quick looks at all of them come before a close look at any.
func (w *walk) tryParents(x *crossing, r revision) (ancestors []*ancestor, err error) {
	for _, parent := range r.parents {
		old, err := w.file(place{parent, x.file.path})
		if err != nil {
			return nil, err
		}
		if old == nil {
			continue
		}
		a := x.ancestor(old, parent, true)
		ancestors = append(ancestors, a)
		if x.tryUntouched(a, a.settledLink); !x.worse("") {
			return ancestors, nil
		}
	}
	for _, a := range ancestors {
		if len(ancestors) > 1 {
			x.tryUntouched(a, a.equalLink)
		}
	}
	for _, a := range ancestors {
		x.try(a)
	}
	return ancestors, nil
}

// tryOtherFiles tries what the file was called in each parent of c, and then the other files.
func (t *Tracer) tryOtherFiles(x *crossing, c commit, ancestors []*ancestor) error {
	var patches []*patch
	for _, parent := range c.parents {
		if !x.worse(Edited) && (len(ancestors) == len(c.parents) || !x.worse(Moved)) {
			break
		}
		p, err := t.patchOf(parent, c)
		if err != nil {
			return err
		}
		id := p.find(x.file.path).old
		if i := slices.IndexFunc(ancestors, func(a *ancestor) bool { return a.file.id == id }); i >= 0 {
			p.own = ancestors[i]
		} else if err := x.tryRenamed(p); err != nil {
			return err
		}
		patches = append(patches, p)
	}
	for _, p := range patches {
		if err := x.tryMoved(p); err != nil {
			return err
		}
	}
	return nil
}
