package whereabouts

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/forge"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Spot is documented as why.Spot.
type Spot struct {
	Path          string
	Line, EndLine int
	Excerpt       []string
	URL           string
}

// weighed is a spot with how much its lines tell.
type weighed struct {
	Spot
	weight compare.Weight
	lines  int
}

func byWeight(a, b weighed) int { return cmp.Or(cmp.Compare(b.weight, a.weight), b.lines-a.lines) }

// addSpots reads each file once, however many decisions it has.
func addSpots(ctx context.Context, s *snapshot.Snapshot, entries []*index.Entry, site forge.Site, locations []Location) error {
	ids, err := idsByPath(ctx, s, entries)
	if err != nil {
		return err
	}
	found := map[string][]weighed{}
	for _, path := range slices.Sorted(maps.Keys(ids)) {
		file, lines, err := linesIn(ctx, s, path)
		if err != nil {
			return err
		}
		for _, id := range ids[path] {
			found[id] = append(found[id], bestRun(file, lines[id]))
		}
	}
	for i := range locations {
		spots := slices.SortedStableFunc(slices.Values(found[locations[i].ID]), byWeight)
		locations[i].Spots = lists.Map(spots, func(w weighed) Spot {
			w.URL = site.File(s.Refs.Head, w.Path, w.Line, w.EndLine)
			return w.Spot
		})
	}
	return nil
}

// idsByPath files the decisions under each path that they are at now.
func idsByPath(ctx context.Context, s *snapshot.Snapshot, entries []*index.Entry) (map[string][]string, error) {
	if err := s.Follow(ctx, entries); err != nil {
		return nil, err
	}
	ids := map[string][]string{}
	for _, e := range lists.UniqueBy(entries, func(e *index.Entry) string { return e.ID }) {
		paths, err := presentPaths(ctx, s, e)
		if err != nil {
			return nil, err
		}
		for _, path := range lists.Filter(lists.Unique(paths), s.Exists) {
			ids[path] = append(ids[path], e.ID)
		}
	}
	return ids, nil
}

// presentPaths goes by the recorded paths for a decision that no commit carries yet.
func presentPaths(ctx context.Context, s *snapshot.Snapshot, e *index.Entry) (paths []string, err error) {
	tracks := s.Index.Tracks(e)
	for _, t := range tracks {
		places, err := s.Lines().Of(ctx, t.Key())
		if err != nil {
			return nil, err
		}
		for _, p := range places {
			if p.Home || len(p.Marks) > 0 {
				paths = append(paths, strings.TrimSuffix(p.Path, "/"))
			}
		}
	}
	if len(tracks) < len(e.Copies) {
		files, _ := e.Where()
		paths = append(paths, files...)
	}
	return lists.Filter(paths, func(path string) bool { return path != "." }), nil
}
