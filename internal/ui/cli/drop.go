package cli

import (
	"context"

	"github.com/gitwhy/git-why/why"
)

type dropCmd struct {
	ID string `arg:"" complete:"pending" help:"The pending decision to discard."`
	jsonFlag
}

func (*dropCmd) Help() string {
	return "It is shown one last time. A decision that a commit carries is part of the history: " +
		"end that with `git why retire`. Given the whole id of a decision that has lost its commit, " +
		"this takes it off the list in `git why status`, and removes nothing."
}

func (*dropCmd) Examples() string { return "git why drop 7k2m9x" }

func (c *dropCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	recorded, err := repo.Drop(ctx, c.ID)
	if err != nil {
		return err
	}
	return out.recorded(recorded, c.JSON)
}
