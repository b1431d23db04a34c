package cli

import (
	"context"

	"github.com/gitwhy/git-why/why"
)

type retireCmd struct {
	IDs         []string `arg:"" name:"id" complete:"id" help:"The decisions to end."`
	Because     string   `required:"" placeholder:"TEXT" help:"Why it no longer holds."`
	AllowSecret bool     `help:"Record it although it looks like it holds a credential."`
	jsonFlag
}

func (*retireCmd) Help() string {
	return "The decision stays in the record, with your reason, and is no longer in force. " +
		"If another decision takes its place, record that with `git why note --supersedes` instead."
}

func (*retireCmd) Examples() string {
	return `git why retire 7k2m9x --because "the gateway no longer rate-limits"`
}

func (c *retireCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	all, err := repo.RetireAll(ctx, c.IDs, why.Retirement{Because: c.Because, AllowSecret: c.AllowSecret})
	if err != nil {
		return err
	}
	return out.allRecorded(all, len(c.IDs) > 1, c.JSON)
}
