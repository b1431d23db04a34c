package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

type explainInput struct {
	Path    string `json:"path" jsonschema:"A file or folder, or PATH:SYMBOL for a function or type."`
	Line    int    `json:"line,omitempty" jsonschema:"A line of the file, counted from 1."`
	EndLine int    `json:"end_line,omitempty" jsonschema:"The last line, to ask about several."`
	Rev     string `json:"rev,omitempty" jsonschema:"A commit to ask about instead of the work tree."`
	History bool   `json:"history,omitempty" jsonschema:"Also list the commits that changed the line."`
	where
}

func (in explainInput) paths() []string { return []string{in.Path} }

func (in explainInput) answer(ctx context.Context, c call) (string, error) {
	query := why.Query{Target: c.paths[0], Rev: in.Rev, History: in.History}
	switch {
	case in.Path == "":
		return "", errors.New(`"path" is empty: name a file or a folder`)
	case in.EndLine != 0 && in.Line == 0:
		return "", errors.New(`"end_line" needs "line", the first line to ask about`)
	case in.EndLine != 0:
		query.Target += fmt.Sprintf(":%d-%d", in.Line, in.EndLine)
	case in.Line != 0:
		query.Target += fmt.Sprintf(":%d", in.Line)
	}
	e, err := c.repo.Explain(ctx, query)
	if err != nil {
		return "", err
	}
	var p page
	p.line("Confidence: %s; %s", e.Confidence, e.Reason)
	p.section("Decisions", phrase.WithSuccessors(e.Decisions, e.Successors))
	for _, line := range e.Recorded {
		p.line("When %s was recorded, line %d was: %s", line.Decision, line.Line, line.Text)
	}
	if c := e.Commit; c != nil {
		p.line("Last changed in %.12s on %s by %s: %s", c.ID, c.Date.Format(time.DateOnly), c.Author, phrase.Subject(c.Subject))
	}
	p.commits(notCarrying(e.Commits, e.Decisions), e.Caveat)
	if e.Since != "" && len(e.Decisions) == 0 {
		p.line("%s", phrase.Since(e.Since))
	}
	p.history(e.History)
	p.section("Other decisions, not about this", e.Related)
	return p.String(), nil
}

// notCarrying leaves out the commits whose decisions speak for them.
func notCarrying(commits []why.QuotedCommit, decisions []decision.Decision) []why.QuotedCommit {
	return slices.DeleteFunc(commits, func(c why.QuotedCommit) bool {
		return slices.ContainsFunc(decisions, func(d decision.Decision) bool { return slices.Contains(d.Commits, c.ID) })
	})
}

func (p *page) history(steps []why.Step) {
	for _, s := range steps {
		if s.Commit == "" {
			p.line("History: %s, not committed", s.Change)
			continue
		}
		p.line("History: %s in %.12s on %s at %s:%d: %s", s.Change, s.Commit, s.Date.Format(time.DateOnly), s.Path, s.Line, s.Subject)
	}
}
