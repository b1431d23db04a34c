package lineage

import (
	"context"
	"slices"
)

// A crossing works out what one commit, or the work tree, did to some lines of a file.
type crossing struct {
	file  *file
	spans []span
	// fates has an element for each span. They start as Added, and improve.
	fates []fate
	// unsure is set if a line that was not found may be older all the same.
	unsure bool
}

// A fate is what happened to a span, and where it was before.
type fate struct {
	change Change
	from   place
	at     span
	// direct is set if from is known to be a commit that changed the path.
	direct bool
}

func newCrossing(f *file, spans []span) *crossing {
	return &crossing{file: f, spans: spans, fates: slices.Repeat([]fate{{change: Added}}, len(spans)), unsure: f.opaque}
}

// cost orders the explanations of a line: the one that assumes least wins.
func cost(c Change) int {
	return slices.Index([]Change{"", Restored, Reformatted, Moved, Edited, Added}, c)
}

// worse reports whether some line still has a costlier explanation than c.
func (x *crossing) worse(c Change) bool {
	return !x.file.opaque && slices.ContainsFunc(x.fates, func(f fate) bool { return f.change != "" && cost(f.change) > cost(c) })
}

func (x *crossing) offer(i int, f fate) {
	if f.from.path != x.file.path && cost(f.change) < cost(Moved) {
		f.change = Moved
	}
	if cost(f.change) < cost(x.fates[i].change) {
		x.fates[i] = f
	}
}

// tryVersion looks for the lines in old, an earlier version of their file in commit.
func (x *crossing) tryVersion(old *file, commit string, direct bool) *comparison {
	c := compare(old.lines, x.file.lines)
	for i, s := range x.spans {
		if x.fates[i].change != "" {
			at, change := s.follow(c.link, old.lines, x.file.lines)
			x.offer(i, fate{change, place{commit, old.path}, at, direct})
		}
	}
	x.unsure = x.unsure || old.opaque || c.matcher != nil && c.matcher.gaveUp
	return c
}

// step returns the step of span i, which has no Change if nothing happened to it.
func (x *crossing) step(i int, r revision) Step {
	s, change := x.spans[i], x.fates[i].change
	if change == Added && x.unsure {
		change = Unknown
	}
	return Step{Commit: r.id, Time: r.time, Path: x.file.path, Line: s.First, End: s.Last, Text: s.text(x.file), Change: change}
}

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
	if err := w.explain(ctx, x, r); err != nil {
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
	compared := map[string]*comparison{} // by the id of the older version
	for _, parent := range r.parents {
		if !x.worse("") {
			return nil
		}
		old, err := w.file(place{parent, x.file.path})
		if err != nil {
			return err
		}
		if old != nil {
			compared[old.id] = x.tryVersion(old, parent, true)
		}
	}
	if !x.worse("") {
		return nil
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
	return w.tryOtherFiles(x, c, compared)
}

// tryOtherFiles tries what the file was called in each parent of c, and then the other files.
func (w *walk) tryOtherFiles(x *crossing, c commit, compared map[string]*comparison) error {
	var patches []*patch
	for _, parent := range c.parents {
		if !x.worse(Edited) && (len(compared) == len(c.parents) || !x.worse(Moved)) {
			break
		}
		p, err := w.patchOf(parent, c)
		if err != nil {
			return err
		}
		if p.own = compared[p.find(x.file.path).old]; p.own == nil {
			if err := x.tryRenamed(p); err != nil {
				return err
			}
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
