// Package setup installs git-why in a clone, and removes it again.
package setup

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// Request says what [Repo.Setup] is to set up.
type Request struct {
	// NoAgents leaves the coding agents' files alone.
	NoAgents bool
	// NoSync adds no refspec, fetches nothing, and sets why.sync to false.
	NoSync bool
	// DryRun reports the changes and makes none.
	DryRun bool
	// Approver is asked before each change. Without one, all are made.
	Approver Approver
}

// Approver reports whether to make a change. An error ends the call.
type Approver func(ctx context.Context, change FileChange) (bool, error)

// FileChange is a change that setting up or uninstalling makes to one file.
type FileChange struct {
	// Path leads from the root of the work tree, or is absolute if it lies outside.
	Path    string
	Summary string
	// Before and After are nil where there is no file.
	Before []byte
	After  []byte
	// Hook is set for one of our own hook scripts.
	Hook bool
	// Made is false in a dry run, and for a change that was declined or failed.
	Made bool
}

// Report tells what was done, and what is left to the user.
type Report struct {
	Changes []FileChange
	// Manual lists the hooks that could not be installed.
	Manual []ManualHook
	// Notices are sentences for the user.
	Notices []string
}

// ManualHook is a hook that only the user can add.
type ManualHook struct {
	Hook string
	// Reason says whose the hook is.
	Reason string
	// Line belongs in File, and How says where. With no File, How is a command.
	File string
	Line string
	How  string
}

// Install installs the git hooks, the notes refspec and the agents' settings, or
// brings them up to date. It keeps every byte that it did not write. A change
// that fails does not hold up the others, and the report is valid beside an error.
func Install(ctx context.Context, r *session.Repo, request Request) (Report, error) {
	inst, err := newInstaller(ctx, r, request.Approver, request.DryRun)
	if err != nil {
		return inst.report, err
	}
	plan := hooks.Install(ctx, r.Git, inst.config, hookProgram(r))
	inst.changeHooks(ctx, plan)
	synced := inst.changeConfig(ctx, append(hookEdits(plan), inst.syncEdits(request.NoSync)...))
	forTeam := inst.changeFiles(ctx, inst.checkedOut(ctx, inst.addAttributes()))
	if !request.NoAgents && inst.addAgents(ctx) || forTeam {
		inst.notice("Commit the changed files of the work tree, so that your team has them too.")
	}
	if inst.stopped {
		return inst.report, inst.err
	}
	inst.adviseOnHooks(ctx)
	// Someone who declined every change wants nothing written.
	if made := inst.made(); !request.DryRun && (made > 0 || len(inst.report.Changes) == 0) {
		inst.finish(ctx, synced && !request.NoSync)
	}
	return inst.report, inst.err
}

// hookProgram prefers the name by which PATH offers this very program. That is
// often a package manager's link, which outlasts an upgrade.
func hookProgram(r *session.Repo) string {
	onPath := proc.Find("git-why")
	if r.Options.Executable == "" {
		return onPath
	}
	ours, _ := os.Stat(r.Options.Executable)
	if offered, err := os.Stat(onPath); err == nil && os.SameFile(ours, offered) {
		return onPath
	}
	if path, err := filepath.Abs(r.Options.Executable); err == nil {
		return path
	}
	return r.Options.Executable
}

func (inst *installer) adviseOnHooks(ctx context.Context) {
	if proc.Find("git-why") == "" {
		inst.notice(`Put git-why in a folder on PATH, or neither you nor an agent can run "git why".`)
	}
	for _, h := range hooks.Inspect(ctx, inst.repo.Git, inst.config) {
		if a := h.Advice; a != nil {
			inst.report.Manual = append(inst.report.Manual,
				ManualHook{Hook: h.Name, Reason: a.Owner, File: inst.repo.DisplayPath(a.File), Line: a.Line, How: a.How})
		}
	}
}

// finish brings in the records that the repository already has. That may fail
// without harm, as every later command catches up.
func (inst *installer) finish(ctx context.Context, fetch bool) {
	inst.warn(sync.Initialize(ctx, inst.repo, fetch))
	if _, err := os.Stat(inst.repo.HookStamp()); err != nil {
		inst.warn(atomicfile.WriteUnsynced(inst.repo.HookStamp(), nil, 0o666))
	}
}
