package lsp

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// read returns a decision or a commit in full, as a page of plain text.
func (s *session) read(ctx context.Context, name itemName) (string, error) {
	repo, err := s.repositoryOf(ctx, name.Root)
	if err != nil {
		return "", err
	}
	if name.Kind == kindCommit {
		lines, err := repo.Patch(ctx, name.ID)
		return page(lists.Map(lines, term.Code)), err
	}
	p, err := describe(ctx, repo, name.ID, prose{whole: true})
	var lines []string
	for _, line := range p.lines {
		lines = append(lines, strings.Join(term.Wrap(line, pageWidth), "\n  "))
	}
	return page(lines), err
}

const pageWidth = 78

func page(lines []string) string { return strings.Join(lines, "\n") + "\n" }

// show puts the decision of a lens in a message.
func (s *session) show(ctx context.Context, uri, id string) error {
	repo, err := s.repositoryOf(ctx, uri)
	if err != nil {
		return err
	}
	p, err := describe(ctx, repo, id, prose{})
	if err != nil {
		return err
	}
	return s.tell(ctx, p.markup().Value)
}

func describe(ctx context.Context, repo *why.Repo, id string, p prose) (prose, error) {
	d, err := repo.Show(ctx, id)
	if err != nil {
		return p, err
	}
	p.commits, err = commitsOf(ctx, repo, []decision.Decision{d})
	p.decision(d, nil)
	if p.whole {
		p.field("- ", "Files", strings.Join(phrase.Scope(d), ", "))
		p.field("- ", "Supersedes", strings.Join(d.Supersedes, ", "))
		p.field("- ", "Superseded by", strings.Join(d.SupersededBy, ", "))
		for _, f := range d.Details {
			p.field("- ", plain(f.Key), f.Value)
		}
	}
	return p, err
}
