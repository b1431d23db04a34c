package cli

import (
	"context"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

type syncCmd struct {
	Remote string `arg:"" optional:"" complete:"remote" help:"The remote to exchange with. Without one, it fetches from all, and publishes where git push would."`
	jsonFlag
}

func (*syncCmd) Help() string {
	return "It fetches the remote's notes, merges them with yours by id, and pushes the result. It never forces, " +
		"and publishes only the notes of commits that the remote has. " +
		"After `git why init`, notes follow `git push` and `git pull` by themselves."
}

func (*syncCmd) Examples() string { return "git why sync\ngit why sync upstream" }

func (c *syncCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	synced, err := repo.Sync(ctx, c.Remote)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(synced)
	case synced.Remote == "":
		out.printf("There is no remote to exchange notes with.\n")
	case synced.Received == 0 && synced.Published == 0:
		out.printf("Already in step with %s.\n", synced.Remote)
	default:
		out.printf("Received %s from %s, and published %d.\n", phrase.Count(synced.Received, "note"), synced.Remote, synced.Published)
	}
	return nil
}
