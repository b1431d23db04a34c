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
		"It lists the changes and asks first.\n\n" +
		"No decision is removed: trailers, notes, pending decisions and `decisions.md` stay, and can still be read."
}

func (*uninstallCmd) Examples() string { return "git why uninstall\ngit why uninstall --all --dry-run" }

func (c *uninstallCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	report, agreed, err := c.carryOut(out, func(dryRun bool, approver why.Approver) (why.SetupReport, error) {
		return repo.Uninstall(ctx, why.UninstallRequest{All: c.All, DryRun: dryRun, Approver: approver})
	})
	switch {
	case c.JSON:
		return errors.Join(err, out.json(report))
	case !agreed:
		out.printf("Nothing was changed.\n")
		return nil
	}
	c.showReport(out, report)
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
