package setup

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// UninstallRequest is documented as why.UninstallRequest.
type UninstallRequest struct {
	All      bool
	DryRun   bool
	Approver Approver
}

// Uninstall undoes [Install], byte for byte. Decisions stay, whether in
// commits, in notes, pending or exported, and so does the activity ledger.
func Uninstall(ctx context.Context, r *session.Repo, request UninstallRequest) (Report, error) {
	inst, err := newInstaller(ctx, r, request.Approver, request.DryRun)
	if err != nil {
		return inst.report, err
	}
	inst.removing = true
	plan := hooks.Uninstall(ctx, r.Git, inst.config)
	inst.changeHooks(ctx, plan)
	inst.changeConfig(ctx, slices.Concat(hookEdits(plan), inst.unsyncEdits(request.All), inst.impersonalEdits()))
	edits, problems := inst.agentRemovals(ctx)
	inst.warn(problems...)
	edits = append(inst.removeAttributes(), edits...)
	if !request.All {
		edits = inst.ownEdits(ctx, edits)
	}
	inst.changeFiles(ctx, edits)
	inst.receipt.leaveWorkTree(r.Git)
	if len(inst.receipt.WorkTrees) == 0 {
		inst.unexclude(ctx)
	} else {
		inst.notice(`Another work tree of this clone keeps the files that were set up in it. Run "git why uninstall" there too.`)
	}
	if inst.made() == len(inst.report.Changes) && inst.err == nil && !request.DryRun {
		inst.forget()
		inst.noticeLeftovers(ctx, len(plan.Changes) > 0)
	}
	return inst.report, inst.err
}

// ownEdits leaves out the files that came with the repository.
func (inst *installer) ownEdits(ctx context.Context, edits []agent.Edit) (own []agent.Edit) {
	var others []string
	for _, e := range edits {
		switch {
		case e.Path == settings.TeamFile && len(inst.receipt.Replaced) > 0:
			own = append(own, inst.restoreChoices(ctx)...)
		case slices.Contains(inst.receipt.Files, e.Path):
			own = append(own, e)
		default:
			others = append(others, e.Path)
		}
	}
	if len(others) > 0 {
		inst.notice("The set-up in %s was not made in this clone, and stays. To remove it: git why uninstall --all",
			strings.Join(others, ", "))
	}
	return own
}

// forget removes the private files that hold no record. Any of them may stay
// without harm.
func (inst *installer) forget() {
	r := inst.repo
	_ = os.RemoveAll(r.Private("cache"))
	for _, path := range []string{
		receiptPath(r.Git), r.Private("lock"), r.Private("journal"), r.Private(session.HookLog), r.Private(session.HookLog + ".old"),
		r.HookStamp(), filepath.Join(r.Git.GitDir, "why", "template"), filepath.Join(r.Git.GitDir, "why", "export"),
		filepath.Join(r.Git.GitDir, "why"), r.Private(),
	} {
		_ = disk.Remove(path)
	}
	if len(inst.receipt.WorkTrees) > 0 {
		rest := receipt{Files: inst.receipt.Files, WorkTrees: inst.receipt.WorkTrees, Replaced: inst.receipt.Replaced, EmptyFolders: inst.receipt.EmptyFolders}
		inst.warn(rest.write(r.Git))
	}
}

func (inst *installer) noticeLeftovers(ctx context.Context, removedHooks bool) {
	git := inst.repo.Git
	config, err := git.Config(ctx)
	if err != nil {
		inst.warn(err)
		return
	}
	var lines []string
	for _, h := range hooks.Inspect(ctx, git, inst.settings.ForHooks(config)) {
		if h.State == hooks.Installed {
			lines = append(lines, h.Name)
		}
	}
	if len(lines) > 0 {
		inst.notice(`Lines that git-why did not write still call it from these hooks: %s. Look for "why hook" to remove them.`,
			strings.Join(lines, ", "))
	}
	_, noLFS := os.Stat(filepath.Join(git.CommonDir, "lfs", "objects"))
	_, noHook := os.Stat(filepath.Join(git.CommonDir, "hooks", "pre-push"))
	if removedHooks && noLFS == nil && noHook != nil && inst.config.Get("core.hookspath") == "" {
		inst.notice(`Git LFS needs its pre-push hook, for which ours stood in. Before you push: git lfs update`)
	}
}
