package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/why"
)

type initCmd struct {
	setupFlags
	NoAgents bool `help:"Leave the coding agents' instructions and settings alone."`
	NoSync   bool `help:"Neither fetch nor publish notes unasked."`
}

// setupFlags are shared by init and uninstall.
type setupFlags struct {
	Yes    bool `short:"y" help:"Make the changes without asking."`
	DryRun bool `short:"n" help:"Show the changes and make none."`
	jsonFlag
}

func (*initCmd) Help() string {
	return "Installs the git hooks that attach decisions to commits, has `git fetch` bring notes, " +
		"and tells Claude Code, Codex and Gemini CLI when to read and to record. It shows each change and asks first.\n\n" +
		"Hooks that you have keep running. Where a hook manager owns them, and git is older than 2.54, " +
		"it prints the lines to add.\n\n" +
		"Run it once in each clone, and again to upgrade or to mend the set-up. Reading needs no set-up."
}

func (*initCmd) Examples() string {
	return "git why init\ngit why init --dry-run\ngit why init --yes --no-agents"
}

func (c *initCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	report, err := repo.Setup(ctx, why.SetupRequest{
		NoAgents: c.NoAgents, NoSync: c.NoSync, DryRun: c.DryRun, Approver: c.approver(out),
	})
	if c.JSON {
		return errors.Join(err, out.json(report))
	}
	c.showChanges(out, report)
	showManual(out, report.Manual)
	showNotices(out, report.Notices)
	if err == nil && !c.DryRun {
		out.printf("%s\n", initOutcome(report))
		if !slices.ContainsFunc(report.Changes, notMade) {
			offerImport(ctx, repo, out)
		}
	}
	return err
}

func initOutcome(report why.SetupReport) string {
	switch {
	case slices.ContainsFunc(report.Changes, notMade):
		return `Some changes were not made. "git why status" tells what is missing.`
	case len(report.Manual) > 0:
		return "Set up, apart from the hooks above. Decisions are kept without them, but may get no trailers."
	case len(report.Changes) == 0:
		return "Already set up."
	}
	return `Set up. Record a decision with "git why note".`
}

func notMade(change why.FileChange) bool { return !change.Made }
