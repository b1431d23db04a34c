package review

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// editedAt is [reviewer.edited] for the decisions at some places.
func (r *reviewer) editedAt(ctx context.Context, places map[string][]locate.Place) (disturbed, touched []Finding, err error) {
	edits, err := r.edits(ctx, places)
	if err != nil {
		return nil, nil, err
	}
	return r.edited(ctx, edits)
}

// edited sorts the decisions whose lines the change edits into those that it
// disturbs and those that it only touches.
func (r *reviewer) edited(ctx context.Context, edits []edit) (disturbed, touched []Finding, err error) {
	var altered, others []*index.Entry
	places, lines := map[string][]Place{}, map[string]map[string][]int{}
	for _, id := range lists.Unique(lists.Map(edits, func(e edit) string { return e.Entry.ID })) {
		own := slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return e.Entry.ID != id })
		altering, err := r.altering(own)
		if err != nil {
			return nil, nil, err
		}
		if len(altering) > 0 {
			altered, places[id] = append(altered, own[0].Entry), placesOf(altering)
			lines[id] = newLines(altering)
		} else {
			others, places[id] = append(others, own[0].Entry), placesOf(own)
		}
	}
	if disturbed, err = r.present(ctx, altered, places); err != nil {
		return nil, nil, err
	}
	for i, f := range disturbed {
		disturbed[i].Lines = lines[f.ID]
	}
	touched, err = r.present(ctx, others, places)
	return disturbed, touched, err
}

// placesOf returns a place for each file, at its first edit.
func placesOf(edits []edit) (places []Place) {
	for _, e := range edits {
		at := slices.IndexFunc(places, func(p Place) bool { return p.Path == e.file.Path })
		if at < 0 {
			at = len(places)
			places = append(places, Place{Path: e.file.Path, Line: min(e.first, len(e.file.Lines)), Text: quoted(e.old.Lines[e.Line-1])})
		}
		places[at].Lost++
	}
	return places
}

// altering returns those edits to the lines of one decision that alter what it
// decided. Only the lines that tell most count: its code, if it has any.
func (r *reviewer) altering(edits []edit) (altering []edit, err error) {
	entry := edits[0].Entry
	core, size := r.core(entry)
	for _, e := range edits {
		if e.kind < compare.Changed || e.Weight < core {
			continue
		}
		decided, err := r.decidedPart(e)
		if err != nil {
			return nil, err
		}
		around, err := r.writtenIn(e.file.Path)
		if err != nil {
			return nil, err
		}
		if !e.alters(decided, around) {
			continue
		}
		if echoed, err := r.echoed(e); err != nil {
			return nil, err
		} else if !echoed {
			altering = append(altering, e)
		}
	}
	// Another tool's record covers all that its commit wrote, and nearly every change would graze one.
	if entry.Copies[0].Has(index.Foreign) && 10*len(altering) < size {
		return nil, nil
	}
	return altering, nil
}

// echoed reports whether a line that is gone from its file turns up in another, reworked.
func (r *reviewer) echoed(e edit) (bool, error) {
	if e.kind != compare.Gone || e.Recorded == 0 {
		return false, nil
	}
	return r.patch.Echoes(e.old, e.Line)
}

// core returns the weight of the lines of e that tell most, and their number.
func (r *reviewer) core(e *index.Entry) (core compare.Weight, size int) {
	for _, t := range r.Index.Tracks(e) {
		if weight, n := r.Lines().Core(t.Key()); weight > core || weight == core && n > size {
			core, size = weight, n
		}
	}
	return core, size
}
