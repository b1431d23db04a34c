package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/why"
)

type initCmd struct {
	Agents   agentList `placeholder:"LIST" xor:"agents" help:"Set up only these agents: any of ${agents}; or none."`
	NoAgents bool      `xor:"agents" help:"Leave the coding agents' instructions and settings alone."`
	Export   *string   `enum:"commit,manual,default-branch,always" placeholder:"MODE" xor:"export" help:"When decisions.md is refreshed: commit, manual, default-branch or always."`
	Personal bool      `xor:"export" help:"Touch nothing that the team sees: no tracked file, no trailers, no publishing."`
	NoSync   bool      `help:"Neither fetch nor publish notes unasked."`
	setupFlags
}

// setupFlags are shared by init and uninstall.
type setupFlags struct {
	Yes    bool `short:"y" help:"Make the changes without asking."`
	DryRun bool `short:"n" help:"List the changes and make none."`
	Diff   bool `help:"Show the lines that change in each file."`
	jsonFlag
}

// agentList is a choice of agents. Its flag may be repeated.
type agentList string

// Decode implements [kong.MapperValue].
func (l *agentList) Decode(ctx *kong.DecodeContext) error {
	value, err := popValue(ctx)
	if err != nil {
		return err
	}
	if *l != "" {
		value = string(*l) + "," + value
	}
	*l = agentList(value)
	_, err = registry.Parse(value)
	return err
}

func (*initCmd) Help() string {
	return "Installs the git hooks that attach decisions to commits, has `git fetch` bring notes, " +
		"and tells coding agents when to read and to record. It lists the changes and asks first.\n\n" +
		"The choice of agents is kept in `.why/config`, so that a teammate's `init` changes no tracked file. " +
		"Where nobody has chosen, it asks, and with `--yes` sets up Claude Code, Codex and Gemini CLI.\n\n" +
		"So is the choice of `--export`. With `commit`, a commit on the default branch brings `decisions.md` up to date. " +
		"A team that merges only through pull requests wants `manual`, and runs `git why export` when it likes.\n\n" +
		"Hooks that you have keep running. Where a hook manager owns them, and git is older than 2.54, " +
		"it prints the lines to add.\n\n" +
		"Run it once in each clone, and again to upgrade or to repair the set-up. Reading needs no set-up."
}

func (*initCmd) Examples() string {
	return "git why init\ngit why init --dry-run --diff\ngit why init --yes --agents claude,cursor --export commit\ngit why init --personal"
}

func (c *initCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	export := *cmp.Or(c.Export, new(""))
	run := func(dryRun bool, approver why.Approver) (why.SetupReport, error) {
		return repo.Setup(ctx, why.SetupRequest{
			Agents: string(c.Agents), Export: export, Personal: c.Personal, NoAgents: c.NoAgents, NoSync: c.NoSync, DryRun: dryRun, Approver: approver,
		})
	}
	if c.asks(out) {
		// A later run reports again what cannot be done.
		preview, _ := run(true, nil)
		if len(preview.SuggestedAgents) > 0 && len(preview.Changes) > 0 {
			c.Agents = agentList(askForAgents(out, preview.SuggestedAgents))
		}
		if preview.ExportOpen {
			export = askForExport(out)
		}
	}
	report, agreed, err := c.carryOut(out, run)
	switch {
	case c.JSON:
		return errors.Join(err, out.json(report))
	case !agreed:
		out.printf("Nothing was changed.\n")
		return nil
	}
	c.showReport(out, report)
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
