package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/why"
)

const defaultLimit = 20

type briefInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"Files or folders. Leave out for the whole project."`
	Limit int      `json:"limit,omitempty" jsonschema:"The most decisions to list, by default 20."`
	where
}

func (in briefInput) paths() []string { return in.Paths }

func (in briefInput) answer(ctx context.Context, c call) (string, error) {
	brief, err := c.repo.Brief(ctx, why.BriefRequest{Paths: c.paths, Limit: in.Limit})
	return brief.Text, err
}

type logInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"Only the decisions about these files or folders."`
	Since string   `json:"since,omitempty" jsonschema:"Only those recorded since then, such as 2026-08-01 or '2 weeks ago'."`
	All   bool     `json:"all,omitempty" jsonschema:"Also those that are superseded, retired, expired or reverted."`
	Limit int      `json:"limit,omitempty" jsonschema:"The most decisions to list, by default 20."`
	where
}

func (in logInput) paths() []string { return in.Paths }

func (in logInput) answer(ctx context.Context, c call) (_ string, err error) {
	filter := why.Filter{Paths: c.paths, All: in.All}
	if in.Since != "" {
		if filter.Since, err = dates.Parse(in.Since, time.Now()); err != nil {
			return "", fmt.Errorf("since: %w", err)
		}
	}
	limit := cmp.Or(max(in.Limit, 0), defaultLimit)
	var found []decision.Decision
	for d, err := range c.repo.Log(ctx, filter) {
		if err != nil {
			return "", err
		}
		found = append(found, d)
		if len(found) > limit {
			break
		}
	}
	return listing("Decisions, newest first", found[:min(len(found), limit)], len(found) > limit).String(), nil
}

type searchInput struct {
	Words string `json:"words" jsonschema:"A few words to look for."`
	Limit int    `json:"limit,omitempty" jsonschema:"The most decisions to list, by default 20."`
	where
}

func (searchInput) paths() []string { return nil }

func (in searchInput) answer(ctx context.Context, c call) (string, error) {
	result, err := c.repo.Search(ctx, why.SearchRequest{Words: in.Words, Limit: in.Limit})
	var found []decision.Decision
	for _, f := range result.Decisions {
		found = append(found, f.Decision)
	}
	title := "Decisions, the best match first"
	if result.Partial {
		title = "No decision has all of the words; these come nearest"
	}
	p := listing(title, found, result.Omitted > 0)
	p.commits(lists.Map(result.Commits, withMatch), result.Caveat)
	return p.String(), err
}

// withMatch has the sentence that matched stand in for a quote that lacks it.
func withMatch(f why.FoundCommit) why.QuotedCommit {
	if !strings.Contains(strings.Join(strings.Fields(f.Quote), " "), f.Match) {
		f.Quote = f.Match
	}
	return f.QuotedCommit
}

func listing(title string, decisions []decision.Decision, more bool) *page {
	p := &page{}
	switch {
	case len(decisions) == 0:
		p.line("No decision matches.")
	case more:
		title += fmt.Sprintf(" (the first %d; there are more)", len(decisions))
	}
	p.section(title, decisions)
	return p
}
