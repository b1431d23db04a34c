package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/setup"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// SetupRequest says what [Repo.Setup] is to set up.
type SetupRequest struct {
	// Agents names the coding agents to set up, with commas, or is "none". The choice
	// is kept. Without one, now or earlier, they are claude, codex and gemini.
	Agents string
	// Export is the team's value for why.export, such as "commit". The choice is kept.
	Export string
	// Personal touches nothing that the team sees: no tracked file, no trailers and
	// no publishing. The clone stays so until it is uninstalled.
	Personal bool
	// NoAgents leaves the coding agents' files alone.
	NoAgents bool
	// NoSync adds no refspec, fetches nothing, and sets why.sync to false.
	NoSync bool
	// DryRun reports the changes and makes none.
	DryRun bool
	// Approver is asked before each change. Without one, all are made.
	Approver Approver
}

// Approver has the last word on each change to a file.
type Approver interface {
	// Approve reports whether to make the change. An error ends the call.
	Approve(ctx context.Context, change FileChange) (bool, error)
}

// FileChange is a change that setting up or uninstalling makes to one file.
type FileChange struct {
	// Path leads from the root of the work tree, or is absolute if it lies outside.
	Path    string `json:"path"`
	Summary string `json:"summary"`
	// Before and After are nil where there is no file.
	Before []byte `json:"-"`
	After  []byte `json:"-"`
	// Hook is set for one of our own hook scripts.
	Hook bool `json:"hook"`
	// Made is false in a dry run, and for a change that was declined or failed.
	Made bool `json:"made"`
}

// SetupReport tells what was done, and what is left to the user.
type SetupReport struct {
	Changes []FileChange `json:"changes"`
	// Manual lists the hooks that could not be installed.
	Manual []ManualHook `json:"manual"`
	// Notices are sentences for the user.
	Notices []string `json:"notices"`
	// SuggestedAgents are those to offer where nobody has chosen or set up any: the
	// ones that the repository shows signs of, or else the default ones.
	SuggestedAgents []string `json:"suggested_agents"`
	// ExportOpen is set for the first set-up in a repository where nobody has chosen a mode of export.
	ExportOpen bool `json:"export_open"`
}

// ManualHook is a hook that only the user can add.
type ManualHook struct {
	Hook string `json:"hook"`
	// Reason says whose the hook is.
	Reason string `json:"reason"`
	// Line belongs in File, and How says where. With no File, How is a command.
	File string `json:"file"`
	Line string `json:"line"`
	How  string `json:"how"`
}

// Setup installs the git hooks, the notes refspec and the agents' settings, or
// brings them up to date. It keeps every byte that it did not write. A change
// that fails does not hold up the others, and the report is valid beside an error.
func (r *Repo) Setup(ctx context.Context, request SetupRequest) (SetupReport, error) {
	report, err := setup.Install(ctx, &r.repo, setup.Request{
		Agents: request.Agents, Export: request.Export, Personal: request.Personal,
		NoAgents: request.NoAgents, NoSync: request.NoSync, DryRun: request.DryRun, Approver: internalApprover(request.Approver),
	})
	return publicReport(report), err
}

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
	report, err := setup.Uninstall(ctx, &r.repo, setup.UninstallRequest{
		All: request.All, DryRun: request.DryRun, Approver: internalApprover(request.Approver),
	})
	return publicReport(report), err
}

func internalApprover(approver Approver) setup.Approver {
	if approver == nil {
		return nil
	}
	return func(ctx context.Context, change setup.FileChange) (bool, error) {
		return approver.Approve(ctx, FileChange(change))
	}
}

func publicReport(report setup.Report) SetupReport {
	return SetupReport{
		Changes: lists.Map(report.Changes, func(c setup.FileChange) FileChange { return FileChange(c) }),
		Manual:  lists.Map(report.Manual, func(h setup.ManualHook) ManualHook { return ManualHook(h) }),
		Notices: report.Notices, SuggestedAgents: report.SuggestedAgents, ExportOpen: report.ExportOpen,
	}
}
