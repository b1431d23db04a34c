package tui

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/internal/text/searchrules"
	"github.com/gitwhy/git-why/why"
)

// entry is a decision's id, with all that a search can find in it in lower case.
type entry struct{ id, text string }

func newEntry(d decision.Decision) entry {
	parts := slices.Concat([]string{"#" + d.ID, d.Text, d.Because, d.RetiredBecause, d.Author, d.Agent}, d.Constraints, d.Links, d.Files, d.Globs)
	for _, r := range d.Rejected {
		parts = append(parts, r.Option, r.WhyNot)
	}
	for _, detail := range d.Details {
		parts = append(parts, detail.Value)
	}
	return entry{d.ID, strings.ToLower(strings.Join(parts, "\n"))}
}

// has reports whether e holds each word and phrase as it was typed.
func (e entry) has(q searchrules.Query) bool {
	lacks := func(text string) bool { return !strings.Contains(e.text, text) }
	return !slices.ContainsFunc(q.Words, lacks) && !slices.ContainsFunc(q.Phrases, lacks)
}

// ranking is what the SDK's search finds, which knows other forms of the words.
type ranking struct {
	// places counts from 1, by id.
	places  map[string]int
	partial bool
}

func newRanking(result why.SearchResult) ranking {
	r := ranking{places: map[string]int{}, partial: result.Partial}
	for i, found := range result.Decisions {
		r.places[found.ID] = i + 1
	}
	return r
}

// arrange returns the ids of the ranked entries in order, and then of those that match only
// literally. Those that lack a word are left out, unless they are the nearest that there is.
func (r ranking) arrange(entries []entry, q searchrules.Query) (ids []string, nearest bool) {
	isRanked := func(e entry) bool { return r.places[e.id] > 0 }
	found := lists.Filter(entries, func(e entry) bool { return !r.partial && isRanked(e) || e.has(q) })
	if len(found) == 0 {
		found, nearest = lists.Filter(entries, isRanked), r.partial
	}
	place := func(e entry) int { return cmp.Or(r.places[e.id], math.MaxInt) }
	slices.SortStableFunc(found, func(a, b entry) int { return cmp.Compare(place(a), place(b)) })
	return lists.Map(found, func(e entry) string { return e.id }), nearest
}

// search narrows the list at once, and asks the SDK when the typing pauses.
func (l *list) search(query string) tea.Cmd {
	const pause = 150 * time.Millisecond
	query = strings.TrimSpace(query)
	if query == l.query {
		return nil
	}
	l.searching.stop()
	l.query, l.ranked = query, ranking{}
	l.sift()
	if query != "" {
		l.cursor = 0
	}
	if !source.HasWord(query) {
		return nil
	}
	return ask(l.model, &l.searching, func(ctx context.Context) (why.SearchResult, error) {
		if !proc.Sleep(ctx, pause) {
			return why.SearchResult{}, ctx.Err()
		}
		return l.repo.Search(ctx, why.SearchRequest{Words: query, Limit: math.MaxInt, SkipStale: true, SkipCommits: true})
	}, func(result why.SearchResult) tea.Cmd {
		hasMoved := l.cursor > 0
		l.ranked = newRanking(result)
		l.sift()
		if !hasMoved {
			l.cursor = 0
		}
		return nil
	})
}
