package snapshot

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Hit is a decision that covers a line.
type Hit struct {
	Entry   *index.Entry
	InForce bool
	// Commit carries the decision, and is empty if that is pending. Origin is the file there.
	Commit, Origin string
	Track          locate.TrackKey
	locate.Mark
	// Ranged is set if the decision names the line. A broad one names only a
	// folder or the like, and a guessed one was never told its files.
	Ranged, Broad, Guessed bool
	// snapshot is the text of the line when a pending decision was recorded.
	snapshot string
}

// Cover returns the decisions that cover the lines of a file, by line, the latest first.
func (s *Snapshot) Cover(ctx context.Context, path string, text []string) (map[int][]Hit, error) {
	if err := s.FollowAround(ctx, []string{path}); err != nil {
		return nil, err
	}
	places, err := s.Lines().In(ctx, path)
	if err != nil {
		return nil, err
	}
	hits := s.Hits(places)
	if err := s.addPendingHits(ctx, hits, path, text); err != nil {
		return nil, err
	}
	return hits, nil
}

// Hits is [Snapshot.Cover] for the places in any version of a file, without the pending decisions.
func (s *Snapshot) Hits(places []locate.Place) map[int][]Hit {
	slices.SortStableFunc(places, func(a, b locate.Place) int {
		return cmp.Or(s.Index.CompareAge(b.Commit, a.Commit), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Origin, b.Origin))
	})
	hits := map[int][]Hit{}
	for _, p := range places {
		e := s.Index.Entry(p.ID)
		guessed := slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return c.Commit == p.Commit && c.Record.Guessed })
		h := Hit{Entry: e, InForce: e.Status(s.Now).InForce(), Commit: p.Commit, Origin: p.Origin, Track: p.Track, Ranged: p.Ranged, Broad: p.Broad, Guessed: guessed}
		for _, h.Mark = range p.Marks {
			hits[h.Line] = append(hits[h.Line], h)
		}
	}
	return siftEach(hits)
}

func siftEach(hits map[int][]Hit) map[int][]Hit {
	for line, all := range hits {
		hits[line] = sift(all)
	}
	return hits
}

// sift keeps the best hit of each decision, and lets a decision that names the
// line displace those of its commit that only include it.
func sift(hits []Hit) []Hit {
	isSure := func(h Hit) bool { return !h.Broad && h.Certainty > anchor.Unsure }
	named := map[string]bool{}
	for _, h := range hits {
		named[h.Commit] = named[h.Commit] || isSure(h)
	}
	hits = slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool { return named[h.Commit] && !isSure(h) })
	return lists.Join(hits, func(h Hit) string { return h.Entry.ID }, func(kept, h Hit) Hit {
		if cmp.Or(cmp.Compare(h.State, kept.State), cmp.Compare(kept.Certainty, h.Certainty)) < 0 {
			return h
		}
		return kept
	})
}

// RecordedText returns the line of a hit as it was when the decision was recorded.
func (s *Snapshot) RecordedText(h Hit) (string, error) {
	if h.Commit == "" {
		return h.snapshot, nil
	}
	origin, err := s.Index.Files.At(h.Commit, h.Origin)
	if err != nil || h.Recorded > len(origin.Lines) {
		return "", err
	}
	return origin.Lines[h.Recorded-1], nil
}
