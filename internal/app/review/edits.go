package review

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// An edit is what the change does to one line of a decision.
type edit struct {
	// The hit counts in old, the file as the change finds it.
	snapshot.Hit
	old  *compare.File
	kind compare.Kind
	// The lines of file from first through last are what it became, or else what
	// stands in its place. There may be none.
	file        *compare.File
	first, last int
}

// readEdits returns the edits of the whole change.
func (r *reviewer) readEdits(ctx context.Context) ([]edit, error) {
	if err := r.readPatch(ctx); err != nil {
		return nil, err
	}
	places, err := r.placesIn(ctx, r.patch.Changes)
	if err != nil {
		return nil, err
	}
	return r.edits(ctx, places)
}

// placesIn returns the places in the changed files that have lines of earlier decisions, by path.
func (r *reviewer) placesIn(ctx context.Context, changes []history.Change) (map[string][]locate.Place, error) {
	if err := r.FollowAround(ctx, lists.Map(changes, func(c history.Change) string { return c.Path })); err != nil {
		return nil, err
	}
	places := map[string][]locate.Place{}
	for _, c := range changes {
		found := r.Lines().InVersion(c.Path, c.Old)
		if slices.ContainsFunc(found, func(p locate.Place) bool { return r.predates(r.Index.Entry(p.ID)) }) {
			places[c.Path] = found
		}
	}
	return places, nil
}

// edits returns the edits to the lines of earlier decisions, file by file. It
// reads only the files that have such lines.
func (r *reviewer) edits(ctx context.Context, places map[string][]locate.Place) (all []edit, err error) {
	paths, err := r.WrittenByHand(ctx, slices.Sorted(maps.Keys(places)))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		edits, err := r.editsIn(ctx, path, places[path])
		if err != nil {
			return nil, err
		}
		all = append(all, edits...)
	}
	return all, nil
}

func (r *reviewer) editsIn(ctx context.Context, path string, places []locate.Place) (edits []edit, err error) {
	own, err := r.patch.After(path)
	if err != nil || own.Old.Opaque {
		return nil, err
	}
	if edits, err = r.undoneDeletions(ctx, own, places); err != nil {
		return nil, err
	}
	hits := r.Hits(slices.DeleteFunc(places, func(p locate.Place) bool { return r.own[p.ID] }))
	lines := slices.Sorted(maps.Keys(hits))
	moves, err := r.patch.Follow(path, lines)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		kind, err := r.patch.Kind(moves[line])
		if err != nil {
			return nil, err
		}
		for _, h := range r.binding(hits[line]) {
			e := newEdit(h, own, moves[line])
			if e.kind, err = r.agreed(ctx, h, kind); err != nil {
				return nil, err
			}
			if e.kind > compare.Moved {
				edits = append(edits, e)
			}
		}
	}
	return edits, nil
}

// binding returns the hits of a line that a change must answer for: the latest
// one known to be about it, and those for which it is still as it was.
func (r *reviewer) binding(hits []snapshot.Hit) (binding []snapshot.Hit) {
	hits = slices.DeleteFunc(hits, func(h snapshot.Hit) bool {
		return h.Certainty == anchor.Unsure || !h.Stands() || h.Weight == compare.Blank
	})
	for _, h := range hits {
		if r.predates(h.Entry) && (h.Commit == hits[0].Commit || h.State < locate.Edited) {
			binding = append(binding, h)
		}
	}
	return binding
}

// agreed corrects what comparing the two ends of the change says of a line by
// what following it commit by commit has found, which is what explain says.
func (r *reviewer) agreed(ctx context.Context, h snapshot.Hit, kind compare.Kind) (compare.Kind, error) {
	after, found, err := r.Lines().Find(ctx, h.Track, h.Origin, h.Recorded)
	switch {
	case err != nil:
		return kind, err
	case !found || !after.Stands():
		return compare.Gone, nil
	case kind != compare.Gone:
		return kind, nil
	case after.Edits > h.Edits:
		return compare.Changed, nil
	}
	return compare.Moved, nil
}

func newEdit(h snapshot.Hit, own *compare.Comparison, moves []compare.Move) edit {
	if len(moves) == 0 {
		first, last := own.InPlaceOf(h.Line)
		return edit{Hit: h, old: own.Old, file: own.New, first: first, last: last}
	}
	e := edit{Hit: h, old: own.Old, file: moves[0].New, first: moves[0].Line}
	for _, move := range moves {
		if move.New == e.file {
			e.last = move.Line
		}
	}
	return e
}

// undoneDeletions returns an edit for each decision to delete lines that the change brings back.
func (r *reviewer) undoneDeletions(ctx context.Context, own *compare.Comparison, places []locate.Place) (edits []edit, err error) {
	after, err := r.Lines().In(ctx, own.New.Path)
	for _, p := range after {
		wasGone := func(before locate.Place) bool { return before.Track == p.Track && !before.Returned() }
		line := p.ReturnedAt(own.New)
		if e := r.Index.Entry(p.ID); line > 0 && r.predates(e) && slices.ContainsFunc(places, wasGone) {
			h := snapshot.Hit{Entry: e, Mark: locate.Mark{Line: line, Weight: compare.Essential}}
			edits = append(edits, edit{Hit: h, old: own.New, kind: compare.Gone, file: own.New, first: line})
		}
	}
	return edits, err
}
