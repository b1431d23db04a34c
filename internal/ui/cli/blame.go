package cli

import (
	"context"

	"github.com/gitwhy/git-why/why"
)

type blameCmd struct {
	Path string `arg:"" placeholder:"PATH[:A-B|:SYMBOL]" complete:"path" help:"The file to show, or a part of it."`
	Rev  string `complete:"rev" help:"Show the file as it was in this commit."`
	jsonFlag
}

func (*blameCmd) Help() string {
	return "The margin has the beginning of each line's decision id, and the decision beside its first lines. " +
		"A `+` after the id means that the line has further decisions, and a `~` that the confidence is not high. " +
		"The decisions follow in full after the file.\n\n" +
		"Each run of lines without a decision has the commit that explains it, with its subject: " +
		"the one that `git why explain` leads with, and not one that only moved or restyled the lines."
}

func (*blameCmd) Examples() string { return "git why blame src/pay.go" }

func (c *blameCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		out.page()
	}
	blame, err := repo.Blame(ctx, why.Query{Target: c.Path, Rev: c.Rev})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(blame)
	}
	newMargin(out, blame).draw(blame.Lines)
	if err := out.flush(); err != nil {
		return err
	}
	if len(blame.Decisions) == 0 {
		out.commentf("No decision is recorded for the lines of %s.%s", blame.Path, blameHint(blame))
		return nil
	}
	out.printf("\n")
	out.entries(blame.Decisions)
	return nil
}

func blameHint(blame why.Blame) string {
	if len(blame.Commits) == 0 {
		return ""
	}
	return ` The margin quotes history; "git why FILE:LINE" gives the reason.`
}
