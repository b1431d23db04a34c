// Package search finds decisions, and then commits, by their words.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/record/wordindex"
)

// Request says what to look for.
type Request struct {
	// Words are a few words, or a question.
	Words string
	// Limit is the most decisions to return, by default 20.
	Limit int
	// SkipStale is as in list.Filter.
	SkipStale bool
	// SkipCommits saves the work of searching history.
	SkipCommits bool
}

// Result lists the decisions that match: those in force first, and then
// the best first.
type Result struct {
	Decisions []Found
	// Omitted counts the further decisions that match.
	Omitted int
	// Partial is set if no decision has all of the words, and these come nearest.
	Partial bool
	// Commits has the best first. Caveat says what part of history was not searched.
	Commits []FoundCommit
	Caveat  string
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

const defaultLimit, defaultCommits, mostCommits = 20, 10, 500

// Run looks through all decisions, in force or not, blind to case, accents,
// hyphens and word endings.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	if len(rank.Words(request.Words)) == 0 {
		return Result{}, fmt.Errorf("nothing to search for in %q: give a word or a number", request.Words)
	}
	request.Limit = max(request.Limit, 0)
	return session.With(ctx, r, func(s *session.Session) (Result, error) {
		words, closeWords := startWords(ctx, s, request)
		defer closeWords()
		return snapshot.Read(ctx, s, snapshot.Options{Need: index.SomeLines}, func(snap *snapshot.Snapshot) (Result, error) {
			snap.WarnOfDamage()
			result, err := findDecisions(ctx, snap, request)
			if err != nil || request.SkipCommits {
				return result, err
			}
			err = addCommits(ctx, snap, words, request, &result)
			return result, err
		})
	})
}

// startWords brings the index of words up to date while that of the record is.
func startWords(ctx context.Context, s *session.Session, request Request) (words func() (*wordindex.Index, error), closeWords func()) {
	if request.SkipCommits {
		return nil, func() {}
	}
	words = sync.OnceValues(func() (*wordindex.Index, error) { return catchUp(ctx, s) })
	go func() { _, _ = words() }() // whoever asks for the index gets the error
	return words, func() {
		opened, _ := words()
		opened.Close()
	}
}

// addCommits leaves out the commits of the decisions that were found.
func addCommits(ctx context.Context, s *snapshot.Snapshot, openWords func() (*wordindex.Index, error), request Request, result *Result) error {
	words, err := openWords()
	if err != nil {
		return err
	}
	told := func(id string) bool {
		return slices.ContainsFunc(result.Decisions, func(d Found) bool { return slices.Contains(d.Commits, id) })
	}
	result.Commits, err = findCommits(ctx, s, words, request.Words, cmp.Or(min(request.Limit, mostCommits), defaultCommits), told)
	result.Caveat = caveat(s.Session, words)
	return err
}

// candidate is what orders a decision among the hits.
type candidate struct {
	id       string
	standing int
	recorded int64
}

func findDecisions(ctx context.Context, s *snapshot.Snapshot, request Request) (Result, error) {
	expected := s.Index.InForce(s.Now) // with room made beforehand, the pass needs no garbage collection
	ranker, candidates := rank.NewRanker(request.Words, expected), make([]candidate, 0, expected)
	for e := range s.Index.Skim() {
		if ranker.Add(&e.Body) {
			_, date := e.Recorded()
			candidates = append(candidates, candidate{strings.Clone(e.ID), s.Standing(e), date.Unix()})
		}
	}
	results := ranker.Results()
	best := bestHits(s, results.Hits, candidates, cmp.Or(request.Limit, defaultLimit))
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
