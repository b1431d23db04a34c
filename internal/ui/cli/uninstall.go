package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/why"
)

type uninstallCmd struct {
	setupFlags
	All bool `help:"Also remove the set-up that came with the repository."`
}

func (*uninstallCmd) Help() string {
	return "Undoes what `git why init` did in this clone, byte for byte, and puts your own hooks back. " +
		"It shows each change and asks first.\n\n" +
		"No decision is removed: trailers, notes, pending decisions and `decisions.md` stay, and can still be read."
}

func (*uninstallCmd) Examples() string { return "git why uninstall\ngit why uninstall --all --dry-run" }

func (c *uninstallCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	report, err := repo.Uninstall(ctx, why.UninstallRequest{All: c.All, DryRun: c.DryRun, Approver: c.approver(out)})
	if c.JSON {
		return errors.Join(err, out.json(report))
	}
	c.showChanges(out, report)
	showNotices(out, report.Notices)
	switch {
	case err != nil, c.DryRun:
	case len(report.Changes) == 0:
		out.printf("Nothing to remove.\n")
	case slices.ContainsFunc(report.Changes, notMade):
		out.printf("Some changes were not made. Run this again to finish.\n")
	default:
		out.printf("Uninstalled. Every decision is still there.\n")
	}
	return err
}
