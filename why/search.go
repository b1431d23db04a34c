package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/search"
)

// SearchRequest says what to look for.
type SearchRequest struct {
	// Words are a few words, or a question.
	Words string
	// Limit is the most decisions to return, by default 50.
	Limit int
}

// SearchResult lists the decisions that match: those in force first, and then
// the best first.
type SearchResult struct {
	Decisions []Found `json:"decisions"`
	// Omitted counts the further decisions that match.
	Omitted int `json:"omitted"`
	// Partial is set if no decision has all of the words, and these come nearest.
	Partial bool `json:"partial"`
}

// Found is a decision with the fields of it that matched, the best first.
type Found struct {
	decision.Decision
	Matches []Match `json:"matches"`
}

// Match is a field in which the words stand.
type Match struct {
	// Field is "decision", "because", "rejected", "constraint", or the key of a
	// detail in lower case.
	Field string `json:"field"`
	// Text is its value, cut down to the matching part if it is long.
	Text string `json:"text"`
}

// Search looks through all decisions, in force or not, blind to case, accents,
// hyphens and word endings.
func (r *Repo) Search(ctx context.Context, request SearchRequest) (SearchResult, error) {
	const defaultLimit = 50
	if len(search.Words(request.Words)) == 0 {
		return SearchResult{}, fmt.Errorf("nothing to search for in %q: give a word or a number", request.Words)
	}
	request.Limit = cmp.Or(max(request.Limit, 0), defaultLimit)
	return answer(ctx, r, need{}, func(s *session) (SearchResult, error) {
		s.warnOfDamage()
		return s.search(ctx, request)
	})
}

func (s *session) search(ctx context.Context, request SearchRequest) (SearchResult, error) {
	all := slices.Collect(s.ix.Entries(""))
	bodies := make([]*decision.Body, len(all))
	for i, e := range all {
		bodies[i] = &e.Body
	}
	results := search.Rank(request.Words, bodies)
	best := s.bestHits(results.Hits, all)
	best = best[:min(len(best), request.Limit)]
	decisions, err := s.presentAll(ctx, best)
	result := SearchResult{Decisions: make([]Found, len(best)), Omitted: len(results.Hits) - len(best), Partial: results.Partial}
	for i, d := range decisions {
		result.Decisions[i] = Found{Decision: d, Matches: matches(results, &best[i].Body)}
	}
	return result, err
}

// bestHits puts what is in force first, and of equal matches the newer.
func (s *session) bestHits(hits []search.Hit, all []*index.Entry) []*index.Entry {
	slices.SortFunc(hits, func(a, b search.Hit) int {
		x, y := all[a.Index], all[b.Index]
		if order := cmp.Or(s.standing(x)-s.standing(y), cmp.Compare(b.Score, a.Score)); order != 0 {
			return order
		}
		_, older := x.Recorded()
		_, newer := y.Recorded()
		return cmp.Or(newer.Compare(older), strings.Compare(x.ID, y.ID))
	})
	entries := make([]*index.Entry, len(hits))
	for i, hit := range hits {
		entries[i] = all[hit.Index]
	}
	return entries
}

func matches(results search.Results, body *decision.Body) []Match {
	const width = 160
	found := []Match{}
	for _, m := range results.Matches(body) {
		found = append(found, Match{Field: m.Field, Text: results.Excerpt(m.Text, width)})
	}
	return found
}
