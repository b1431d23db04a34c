package cli

import (
	"context"

	"github.com/gitwhy/git-why/why"
)

type keepCmd struct {
	IDs []string `arg:"" name:"id" complete:"id" help:"The decisions that still hold."`
	jsonFlag
}

func (*keepCmd) Help() string {
	return "Use it when you have changed the lines of a decision, and `git why review` lists it as disturbed. " +
		"The decision then goes with your change too, on the new lines, and reviewers see it as kept.\n\n" +
		"It works before the commit and after it. If the decision no longer holds, use `git why note --supersedes` or `git why retire`."
}

func (*keepCmd) Examples() string { return "git why keep 7k2m9x" }

func (c *keepCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	all, err := repo.Keep(ctx, c.IDs)
	if err != nil {
		return err
	}
	return out.allRecorded(all, len(c.IDs) > 1, c.JSON)
}
