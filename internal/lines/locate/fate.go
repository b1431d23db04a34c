package locate

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Followed reports whether the view knows where a track is.
func (v *View) Followed(t Track) bool {
	return v.current && v.db.Get(keyNew+string(t.Key())) == ""
}

// Complete reports whether the view knows where every track is.
func (v *View) Complete() bool { return !v.has(keyTrack) || v.current && !v.has(keyNew) }

// Of returns the places of a track.
func (v *View) Of(ctx context.Context, key TrackKey) ([]Place, error) {
	paths := v.summary(key).paths
	var places []Place
	for i := 0; i < len(paths); i++ {
		all, err := v.In(ctx, paths[i])
		if err != nil {
			return nil, err
		}
		for _, p := range all {
			if p.Track == key {
				places = append(places, p)
			}
		}
		if i == len(paths)-1 && v.uncommitted != nil {
			paths = append(paths, slices.DeleteFunc(slices.Clone(v.uncommitted.arrived[key]), func(path string) bool { return slices.Contains(paths, path) })...)
		}
	}
	return places, nil
}

// Fate says what has become of a decision with these tracks: the best that has
// become of any.
func (v *View) Fate(ctx context.Context, tracks []Track) (decision.Fate, error) {
	order := []decision.Fate{
		decision.Intact, decision.Unchecked, decision.Edited, decision.MostlyGone, decision.Undone, decision.CommentedOut, decision.Gone,
	}
	best := len(order) - 1
	for _, t := range tracks {
		fate, err := v.fateOf(ctx, t)
		if err != nil {
			return "", err
		}
		best = min(best, slices.Index(order, fate))
	}
	return order[best], nil
}

func (v *View) fateOf(ctx context.Context, t Track) (decision.Fate, error) {
	if len(t.Anchors.Globs) > 0 || slices.Contains(t.Anchors.Paths(), ".") {
		return decision.Intact, nil
	}
	if !v.Followed(t) {
		return decision.Unchecked, nil
	}
	key := t.Key()
	places, err := v.Of(ctx, key)
	if err != nil {
		return "", err
	}
	isFolder := func(p Place) bool { return strings.HasSuffix(p.Path, "/") && v.Exists(p.Path) }
	isThere := func(p Place) bool { return p.Home && !p.Ranged && (p.awaited || v.Exists(p.Path)) }
	began := v.summary(key)
	switch {
	case len(began.paths) == 0, t.Anchors.Abridged == "" && slices.ContainsFunc(places, isFolder):
		return decision.Intact, nil
	case slices.ContainsFunc(places, func(p Place) bool { return p.untraceable }):
		return decision.Unchecked, nil
	case began.lines.from(compare.Common) > 0:
		return fateOfLines(began.lines, places), nil
	case slices.ContainsFunc(places, isThere):
		return decision.Intact, nil
	}
	return decision.Gone, nil
}

// fateOfLines goes by the lines that tell most. Code that is gone is not kept
// alive by a brace, but a comment or a test that remains is something.
func fateOfLines(began tally, places []Place) decision.Fate {
	byState := tallies(places)
	var standing tally
	for weight := range standing {
		standing[weight] = byState[Intact][weight] + byState[PutBack][weight] + byState[Edited][weight]
	}
	core := began.heaviest()
	switch {
	case standing[core] == 0 && byState[Undone][core] > 0:
		return decision.Undone
	case standing[core] == 0 && byState[CommentedOut][core] > 0:
		return decision.CommentedOut
	case standing.from(min(core, compare.Supporting)) == 0:
		return decision.Gone
	case 2*standing[core] < began[core]:
		return decision.MostlyGone
	case byState[Intact][core]+byState[PutBack][core] < began[core]:
		return decision.Edited
	}
	return decision.Intact
}

// tallies counts the recorded lines that places have, by state.
func tallies(places []Place) (byState [CommentedOut + 1]tally) {
	for _, p := range places {
		if p.returned {
			byState[Undone][compare.Essential] += len(p.deleted)
		} else {
			byState[Intact][compare.Essential] += len(p.deleted)
		}
	}
	for _, m := range bestMarks(places) {
		if m.Certainty == anchor.Altered { // on its way into the commit
			m.State = max(m.State, Edited)
		}
		byState[m.State][m.Weight]++
	}
	return byState
}

// from counts the lines of at least this weight.
func (t tally) from(least compare.Weight) (n int) {
	for _, count := range t[least:] {
		n += count
	}
	return n
}

func (t tally) heaviest() compare.Weight {
	weight := compare.Essential
	for weight > compare.Common && t[weight] == 0 {
		weight--
	}
	return weight
}

// Core returns the weight of the lines of a track that tell most, and how many it began with.
func (l *Locator) Core(key TrackKey) (compare.Weight, int) {
	began := l.summary(key).lines
	return began.heaviest(), began[began.heaviest()]
}

// Returned reports whether the lines whose deletion p is about are back.
func (p Place) Returned() bool { return p.returned }

// ReturnedAt returns the first of those lines in the file of p, or 0 if they are not back.
func (p Place) ReturnedAt(f *compare.File) int {
	if !p.returned {
		return 0
	}
	return 1 + slices.IndexFunc(f.Keys(), func(key uint64) bool { return slices.Contains(p.deleted, source.Print(key)) })
}

// Find returns the mark of one line that a track recorded, if that is still anywhere.
func (v *View) Find(ctx context.Context, track TrackKey, origin string, recorded int) (Mark, bool, error) {
	if v.marks[track] == nil {
		places, err := v.Of(ctx, track)
		if err != nil {
			return Mark{}, false, err
		}
		v.marks[track] = bestMarks(places)
	}
	m, found := v.marks[track][recordedLine{origin, recorded}]
	return m, found, nil
}

// recordedLine names a line in the commit of a track.
type recordedLine struct {
	origin string
	number int
}

// bestMarks returns one mark for each recorded line. One that was wrapped has
// several, and counts in the best state of its parts.
func bestMarks(places []Place) map[recordedLine]Mark {
	best := map[recordedLine]Mark{}
	for _, p := range places {
		for _, m := range p.Marks {
			line := recordedLine{p.Origin, m.Recorded}
			if other, seen := best[line]; !seen || m.State < other.State {
				best[line] = m
			}
		}
	}
	return best
}
