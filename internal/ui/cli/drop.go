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
		"end that with `git why retire`."
}

func (*dropCmd) Examples() string { return "git why drop 7k2m9x" }

func (c *dropCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	recorded, err := repo.Drop(ctx, c.ID)
	if err != nil {
		return err
	}
	return out.recorded(recorded, c.JSON)
}
