package why

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agents"
)

// UninstallRequest says what [Repo.Uninstall] is to remove.
type UninstallRequest struct {
	// All also removes what was not set up in this clone, such as the agents'
	// settings that a teammate committed.
	All bool
	// DryRun reports the changes and makes none.
	DryRun bool
	// Approver is asked before each change. Without one, all are made.
	Approver Approver
}

// Uninstall undoes [Repo.Setup], byte for byte. Decisions stay, whether in
// commits, in notes, pending or exported, and so does the activity ledger.
func (r *Repo) Uninstall(ctx context.Context, request UninstallRequest) (SetupReport, error) {
	in, err := r.newInstaller(ctx, request.Approver, request.DryRun)
	if err != nil {
		return in.report, err
	}
	in.removing = true
	plan := hooks.Uninstall(ctx, r.git, in.config)
	in.changeHooks(ctx, plan)
	in.changeConfig(ctx, append(hookEdits(plan), in.unsyncEdits(request.All)...))
	edits, problems := agents.Remove(r.git.Root)
	in.warn(problems...)
	edits = append(in.removeAttributes(), edits...)
	if !request.All {
		edits = in.ownEdits(edits)
	}
	in.changeFiles(ctx, edits)
	undone := !slices.ContainsFunc(in.report.Changes, func(c FileChange) bool { return !c.Made })
	if undone && in.err == nil && !request.DryRun {
		in.forget()
		in.noticeLeftovers(ctx, len(plan.Changes) > 0)
	}
	return in.report, in.err
}

// ownEdits leaves out the files that came with the repository.
func (in *installer) ownEdits(edits []agents.Edit) (own []agents.Edit) {
	var others []string
	for _, e := range edits {
		if slices.Contains(in.receipt.Files, e.Path) {
			own = append(own, e)
		} else {
			others = append(others, e.Path)
		}
	}
	if len(others) > 0 {
		in.notice("The set-up in %s was not made in this clone, and stays. To remove it: git why uninstall --all",
			strings.Join(others, ", "))
	}
	return own
}

// forget removes the private files that hold no record. Any of them may stay
// without harm.
func (in *installer) forget() {
	git := in.repo.git
	_ = os.Remove(receiptPath(git))
	_ = os.RemoveAll(filepath.Join(git.CommonDir, "why", "cache"))
	for _, name := range []string{"settled", "template", ""} {
		_ = os.Remove(filepath.Join(git.GitDir, "why", name))
	}
	_ = os.Remove(filepath.Join(git.CommonDir, "why"))
}

func (in *installer) noticeLeftovers(ctx context.Context, removedHooks bool) {
	git := in.repo.git
	var lines []string
	if config, err := git.Config(ctx); err == nil {
		for _, h := range hooks.Inspect(ctx, git, config) {
			if h.State == hooks.Installed {
				lines = append(lines, h.Name)
			}
		}
	}
	if len(lines) > 0 {
		in.notice(`Lines that git-why did not write still call it from these hooks: %s. Look for "why hook" to remove them.`,
			strings.Join(lines, ", "))
	}
	_, noLFS := os.Stat(filepath.Join(git.CommonDir, "lfs", "objects"))
	_, noHook := os.Stat(filepath.Join(git.CommonDir, "hooks", "pre-push"))
	if removedHooks && noLFS == nil && noHook != nil && in.config.Get("core.hookspath") == "" {
		in.notice(`Git LFS needs its pre-push hook, for which ours stood in. Before you push: git lfs update`)
	}
}
