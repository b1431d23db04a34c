// Package setup installs git-why in a clone, and removes it again.
package setup

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// Request is documented as why.SetupRequest.
type Request struct {
	Agents   string
	Export   string
	Personal bool
	NoAgents bool
	NoSync   bool
	DryRun   bool
	Approver Approver
}

// Approver reports whether to make a change. An error ends the call.
type Approver func(ctx context.Context, change FileChange) (bool, error)

// FileChange is documented as why.FileChange.
type FileChange struct {
	Path    string
	Summary string
	Before  []byte
	After   []byte
	Hook    bool
	Made    bool
}

// Report is documented as why.SetupReport.
type Report struct {
	Changes         []FileChange
	Manual          []ManualHook
	Notices         []string
	SuggestedAgents []string
	ExportOpen      bool
}

// ManualHook is documented as why.ManualHook.
type ManualHook struct {
	Hook   string
	Reason string
	File   string
	Line   string
	How    string
}

// Install installs the git hooks, the notes refspec and the agents' settings, or
// brings them up to date. It keeps every byte that it did not write. A change
// that fails does not hold up the others, and the report is valid beside an error.
func Install(ctx context.Context, r *session.Repo, request Request) (Report, error) {
	inst, err := newInstaller(ctx, r, request.Approver, request.DryRun)
	if err != nil {
		return inst.report, err
	}
	chosen, err := inst.chooseAgents(request)
	if err != nil {
		return inst.report, err
	}
	inst.report.SuggestedAgents = inst.suggest(chosen)
	if err := inst.chooseExport(request); err != nil {
		return inst.report, err
	}
	plan := hooks.Install(ctx, r.Git, inst.settings.ForHooks(inst.config), hookProgram(r))
	fetches := false
	if request.Personal || inst.settings.Personal {
		inst.installPersonal(ctx, plan, chosen)
	} else {
		fetches = inst.installShared(ctx, plan, chosen, request)
	}
	inst.noticeOthers(chosen)
	if inst.stopped {
		return inst.report, inst.err
	}
	inst.adviseOnHooks(ctx)
	// Someone who declined every change wants nothing written.
	if made := inst.made(); !request.DryRun && (made > 0 || len(inst.report.Changes) == 0) {
		inst.finish(ctx, fetches)
	}
	return inst.report, inst.err
}

// installShared reports whether git now fetches the notes.
func (inst *installer) installShared(ctx context.Context, plan hooks.Plan, c choice, request Request) (fetches bool) {
	inst.changeHooks(ctx, plan)
	configured := inst.changeConfig(ctx, slices.Concat(hookEdits(plan), inst.guardEdits(), inst.syncEdits(request.NoSync)))
	private := len(inst.report.Changes)
	forTeam := inst.changeFiles(ctx, inst.checkedOut(ctx, inst.addAttributes()))
	if inst.addAgents(ctx, c, inst.keepChoices(ctx, c, request.Export)) || forTeam {
		inst.askToCommit(ctx, inst.report.Changes[private:])
	}
	return configured && !request.NoSync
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
	for _, h := range hooks.Inspect(ctx, inst.repo.Git, inst.settings.ForHooks(inst.config)) {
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
	if !inst.repo.HasHookStamp() {
		inst.warn(atomicfile.WriteUnsynced(inst.repo.HookStamp(), nil, 0o666))
	}
}
