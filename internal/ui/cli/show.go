package cli

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type showCmd struct {
	ID string `arg:"" complete:"id" help:"The decision's id, or any unique beginning of it."`
	jsonFlag
}

func (*showCmd) Help() string {
	return "Besides its reasons, this shows all its files, the commits that carry it, and whether it is still in force."
}

func (*showCmd) Examples() string { return "git why show 7k2m9x" }

func (c *showCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		out.page()
	}
	d, err := repo.Show(ctx, c.ID)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(d)
	}
	out.reasoning(d)
	label := "Files"
	for _, path := range phrase.Scope(d) {
		out.field(label, term.Plain, path)
		label = ""
	}
	out.standing(d, nil)
	if phrase.Status(d) == "" {
		out.field("Status", term.Green, "Active")
	}
	if len(d.Commits) > 1 {
		commits := make([]string, len(d.Commits))
		for i, id := range d.Commits {
			commits[i] = phrase.Short(id)
		}
		out.field("Commits", term.Plain, strings.Join(commits, ", "))
	}
	return nil
}
