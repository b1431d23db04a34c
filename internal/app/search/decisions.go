package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// candidate is what orders a decision among the hits.
type candidate struct {
	id       string
	standing int
	recorded int64
}

// findDecisions also reports whether the words are an id.
func findDecisions(ctx context.Context, s *snapshot.Snapshot, request Request) (Result, bool, error) {
	results, candidates, named := scan(s, request.Words)
	if len(named) > 0 {
		isNamed := func(h rank.Hit) bool { return slices.Contains(named, candidates[h.Candidate].id) }
		results.Hits = slices.DeleteFunc(results.Hits, func(h rank.Hit) bool { return results.Partial || isNamed(h) })
		results.Partial = false
	}
	limit := cmp.Or(request.Limit, defaultLimit)
	ids := slices.Concat(named, bestHits(results.Hits, candidates, limit))
	best := lists.Map(ids[:min(len(ids), limit)], s.Index.Entry)
	decisions, err := s.PresentList(ctx, best, request.SkipStale)
	result := Result{Decisions: make([]Found, len(best)), Omitted: len(named) + len(results.Hits) - len(best), Partial: results.Partial}
	for i, d := range decisions {
		result.Decisions[i] = Found{Decision: d, Matches: matches(results, &best[i].Body)}
	}
	return result, len(named) > 0, err
}

// scan ranks the whole record against words, and collects the ids that they name.
func scan(s *snapshot.Snapshot, words string) (results rank.Results, candidates []candidate, named []string) {
	expected := s.Index.InForce(s.Now) // with room made beforehand, the pass needs no garbage collection
	ranker, query := rank.NewRanker(words, expected), searchrules.Parse(words)
	candidates = make([]candidate, 0, expected)
	for e := range s.Index.Skim() {
		if query.Names(e.ID) {
			named = append(named, strings.Clone(e.ID))
		}
		if ranker.Add(&e.Body) {
			_, date := e.Recorded()
			candidates = append(candidates, candidate{strings.Clone(e.ID), s.Standing(e), date.Unix()})
		}
	}
	return ranker.Results(), candidates, named
}

// bestHits returns ids: what is in force first, and of equal matches the newer.
func bestHits(hits []rank.Hit, candidates []candidate, limit int) []string {
	hits = least(hits, limit, func(a, b rank.Hit) int {
		x, y := &candidates[a.Candidate], &candidates[b.Candidate]
		return cmp.Or(x.standing-y.standing, cmp.Compare(b.Score, a.Score), cmp.Compare(y.recorded, x.recorded), a.Candidate-b.Candidate)
	})
	return lists.Map(hits, func(h rank.Hit) string { return candidates[h.Candidate].id })
}

// least returns the first n items in order, without sorting the rest.
func least[T any](items []T, n int, compare func(a, b T) int) []T {
	var kept []T
	for _, item := range items {
		if len(kept) < n || compare(item, kept[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(kept, item, compare)
			kept = slices.Insert(kept[:min(len(kept), n-1)], at, item)
		}
	}
	return kept
}

func matches(results rank.Results, body *decision.Body) []Match {
	const width = 160
	found := []Match{}
	for _, m := range results.Matches(body) {
		found = append(found, Match{Field: m.Field, Text: results.Excerpt(m.Text, width)})
	}
	return found
}
