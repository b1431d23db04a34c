package lsp

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

// hover says only a little of a line without decisions, and nothing of a blank
// one or a brace, so that it does not crowd out the language's own server.
func (s *session) hover(ctx context.Context, doc document, params documentParams) (*hover, error) {
	l, ok := doc.text.line(params.Position.Line)
	if !ok || doc.isDraft() {
		return nil, nil
	}
	e, err := s.explain(ctx, doc, l)
	if err != nil {
		return nil, err
	}
	p := prose{markdown: s.client.markdown}
	switch {
	case len(e.Decisions) > 0:
		p.commits, err = commitsOf(ctx, doc.repo, slices.Concat(e.Decisions, e.Successors))
		p.explanation(e)
	case len(e.Commits) > 0 && source.HasWord(l.content):
		p.story(e)
	default:
		return nil, nil
	}
	return &hover{Contents: p.markup(), Range: l.span()}, err
}

// explain answers for the whole of a file in UTF-16, unless git keeps it as UTF-8.
func (s *session) explain(ctx context.Context, doc document, l line) (why.Explanation, error) {
	q := why.Query{Target: phrase.Position(doc.path, l.number), Content: doc.content, SkipCommits: !s.client.history}
	e, err := doc.repo.Explain(ctx, q)
	if err != nil || !doc.isBinary || len(e.Decisions)+len(e.Commits) > 0 {
		return e, err
	}
	q.Content = nil
	return doc.repo.Explain(ctx, q)
}

func commitsOf(ctx context.Context, repo *why.Repo, decisions []decision.Decision) (map[string]*why.QuotedCommit, error) {
	ids := lists.Map(decisions, func(d decision.Decision) string { return d.ID })
	locations, err := repo.Locate(ctx, why.LocateRequest{IDs: ids, SkipSpots: true})
	commits := map[string]*why.QuotedCommit{}
	for _, l := range locations {
		commits[l.ID] = l.Commit
	}
	return commits, err
}
