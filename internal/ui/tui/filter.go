package tui

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// filter is what the user has asked to see of a list.
type filter struct {
	// status is an index into [statuses].
	status int
	query  string
	// akin holds the ids that the SDK's search finds for query, which knows
	// other forms of its words.
	akin map[string]bool
}

type status struct {
	name   string
	admits func(decision.Decision) bool
}

const staleName = "stale"

func statuses() []status {
	all := []status{
		{"in force", func(d decision.Decision) bool { return d.Status.InForce() }},
		{"all decisions", func(decision.Decision) bool { return true }},
		{staleName, func(d decision.Decision) bool { return d.Stale }},
	}
	for _, s := range []decision.Status{decision.Pending, decision.Superseded, decision.Retired, decision.Expired, decision.Reverted} {
		all = append(all, status{string(s), func(d decision.Decision) bool { return d.Status == s }})
	}
	return all
}

// entry is a decision's id, with all that a search can find in it in lower case.
type entry struct{ id, text string }

func newEntry(d decision.Decision) entry {
	parts := slices.Concat([]string{d.ID, d.Text, d.Because, d.RetiredBecause, d.Author, d.Agent}, d.Constraints, d.Links, d.Files, d.Globs)
	for _, r := range d.Rejected {
		parts = append(parts, r.Option, r.WhyNot)
	}
	for _, detail := range d.Details {
		parts = append(parts, detail.Value)
	}
	return entry{d.ID, strings.ToLower(strings.Join(parts, "\n"))}
}

// sift applies the filter, and keeps the cursor on its decision. What holds the
// words as they were typed comes first, so that late answers move nothing.
func (l *list) sift() {
	current, admits := l.focus().id, statuses()[l.status].admits
	words := strings.Fields(strings.ToLower(l.query))
	var literal, akin []string
	for _, e := range l.loaded {
		switch {
		case !admits(l.known[e.id]):
		case !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(e.text, w) }):
			literal = append(literal, e.id)
		case l.akin[e.id]:
			akin = append(akin, e.id)
		}
	}
	l.shown = slices.Concat(literal, akin)
	if i := slices.Index(l.shown, current); i >= 0 {
		l.cursor = i
	}
	l.clamp(len(l.shown))
}

func (l *list) cycleStatus(step int) {
	n := len(statuses())
	l.status = (l.status + step + n) % n
	l.sift()
}

// search narrows the list at once, and asks the SDK when the typing pauses.
func (l *list) search(query string) tea.Cmd {
	const pause = 150 * time.Millisecond
	query = strings.TrimSpace(query)
	if query == l.query {
		return nil
	}
	l.searching.stop()
	l.query, l.akin = query, map[string]bool{}
	l.sift()
	if query != "" {
		l.cursor = 0
	}
	if !strings.ContainsFunc(query, unicode.IsLetter) {
		return nil
	}
	return ask(l.model, &l.searching, func(ctx context.Context) (why.SearchResult, error) {
		select {
		case <-ctx.Done():
			return why.SearchResult{}, ctx.Err()
		case <-time.After(pause):
			return l.repo.Search(ctx, why.SearchRequest{Words: query, Limit: math.MaxInt, SkipStale: true, SkipCommits: true})
		}
	}, func(result why.SearchResult) tea.Cmd {
		for _, found := range result.Decisions {
			l.akin[found.ID] = !result.Partial
		}
		l.sift()
		return nil
	})
}
