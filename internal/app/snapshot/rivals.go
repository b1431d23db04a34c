package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Rivals returns the first file in which other decisions of the same commit, made
// or to come, claim lines of e, and their ids. None of them is then sure of those lines.
func (s *Snapshot) Rivals(ctx context.Context, e *index.Entry) (path string, ids []string, err error) {
	const mostFiles = 20
	if len(e.Copies) == 0 || !e.Status(s.Now).InForce() {
		return "", nil, nil
	}
	last := e.Copies[len(e.Copies)-1]
	paths := last.Paths()
	for _, path := range paths[:min(len(paths), mostFiles)] {
		hits, err := s.hitsOfCommit(ctx, last.Commit, path)
		if err != nil {
			return "", nil, err
		}
		for _, onLine := range hits {
			ids = append(ids, rivalsOn(onLine, e.ID)...)
		}
		if len(ids) > 0 {
			return path, slices.Compact(slices.Sorted(slices.Values(ids))), nil
		}
	}
	return "", nil, nil
}

func rivalsOn(hits []Hit, id string) []string {
	ids := lists.Map(lists.Filter(hits, func(h Hit) bool { return h.InForce && !h.Broad }), func(h Hit) string { return h.Entry.ID })
	if !slices.Contains(ids, id) {
		return nil
	}
	return slices.DeleteFunc(ids, func(other string) bool { return other == id })
}

// hitsOfCommit returns the lines of a file that the decisions of one commit claim
// there, or else the pending ones. It follows nothing through history.
func (s *Snapshot) hitsOfCommit(ctx context.Context, commit, path string) (map[int][]Hit, error) {
	hits := map[int][]Hit{}
	if commit == "" {
		if len(s.Queued) < 2 {
			return nil, nil
		}
		return hits, s.addPendingHits(ctx, hits, path, history.ReadLines(s.Git.Root, path))
	}
	entries := s.Index.OnCommit(commit)
	if len(entries) < 2 {
		return nil, nil
	}
	for _, e := range entries {
		i := slices.IndexFunc(e.Copies, func(c index.Copy) bool { return c.Commit == commit })
		place, err := s.Reader.Find(e.Copies[i].Record.Anchors, commit, path)
		if err != nil {
			return nil, err
		}
		for line, certainty := range place.Lines {
			h := Hit{Entry: e, InForce: e.Status(s.Now).InForce(), Commit: commit, Broad: place.Broad, Mark: locate.Mark{Line: line, Certainty: certainty}}
			hits[line] = append(hits[line], h)
		}
	}
	return siftEach(hits), nil
}
