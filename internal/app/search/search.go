// Package search finds decisions by their words.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/rank"
)

// Request says what to look for.
type Request struct {
	// Words are a few words, or a question.
	Words string
	// Limit is the most decisions to return, by default 20.
	Limit int
	// SkipStale is as in list.Filter.
	SkipStale bool
}

// Result lists the decisions that match: those in force first, and then
// the best first.
type Result struct {
	Decisions []Found
	// Omitted counts the further decisions that match.
	Omitted int
	// Partial is set if no decision has all of the words, and these come nearest.
	Partial bool
}

// Found is a decision with the fields of it that matched, the best first.
type Found struct {
	decision.Decision
	Matches []Match
}

// Match is a field in which the words stand.
type Match struct {
	// Field is "decision", "because", "rejected", "constraint", or the key of a
	// detail in lower case.
	Field string
	// Text is its value, cut down to the matching part if it is long.
	Text string
}

const defaultLimit = 20

// Run looks through all decisions, in force or not, blind to case, accents,
// hyphens and word endings.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	if len(rank.Words(request.Words)) == 0 {
		return Result{}, fmt.Errorf("nothing to search for in %q: give a word or a number", request.Words)
	}
	request.Limit = cmp.Or(max(request.Limit, 0), defaultLimit)
	return snapshot.With(ctx, r, snapshot.Options{Need: index.SomeLines}, func(s *snapshot.Snapshot) (Result, error) {
		s.WarnOfDamage()
		return search(ctx, s, request)
	})
}

// candidate is what orders a decision among the hits.
type candidate struct {
	id       string
	standing int
	recorded int64
}

func search(ctx context.Context, s *snapshot.Snapshot, request Request) (Result, error) {
	expected := s.Index.InForce(s.Now) // with room made beforehand, the pass needs no garbage collection
	ranker, candidates := rank.NewRanker(request.Words, expected), make([]candidate, 0, expected)
	for e := range s.Index.Skim() {
		if ranker.Add(&e.Body) {
			_, date := e.Recorded()
			candidates = append(candidates, candidate{strings.Clone(e.ID), s.Standing(e), date.Unix()})
		}
	}
	results := ranker.Results()
	best := bestHits(s, results.Hits, candidates, request.Limit)
	decisions, err := s.PresentList(ctx, best, request.SkipStale)
	result := Result{Decisions: make([]Found, len(best)), Omitted: len(results.Hits) - len(best), Partial: results.Partial}
	for i, d := range decisions {
		result.Decisions[i] = Found{Decision: d, Matches: matches(results, &best[i].Body)}
	}
	return result, err
}

// bestHits puts what is in force first, and of equal matches the newer.
func bestHits(s *snapshot.Snapshot, hits []rank.Hit, candidates []candidate, limit int) []*index.Entry {
	hits = least(hits, limit, func(a, b rank.Hit) int {
		x, y := &candidates[a.Candidate], &candidates[b.Candidate]
		return cmp.Or(x.standing-y.standing, cmp.Compare(b.Score, a.Score), cmp.Compare(y.recorded, x.recorded), a.Candidate-b.Candidate)
	})
	entries := make([]*index.Entry, len(hits))
	for i := range entries {
		entries[i] = s.Index.Entry(candidates[hits[i].Candidate].id)
	}
	return entries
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
