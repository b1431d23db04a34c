package setup

import (
	"context"
	"errors"
	"fmt"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
)

// installer carries out one call of Setup or Uninstall.
type installer struct {
	repo     *session.Repo
	config   gitx.Config
	settings settings.Settings
	approver Approver
	dryRun   bool
	// removing is set by Uninstall.
	removing bool
	receipt  receipt
	// shared holds the files in which git-why had a part before this call.
	shared []agent.Edit

	report Report
	err    error
	// stopped is set once the approver has failed or the context is done.
	stopped bool
}

func newInstaller(ctx context.Context, r *session.Repo, approver Approver, dryRun bool) (*installer, error) {
	inst := &installer{
		repo: r, approver: approver, dryRun: dryRun,
		report: Report{Changes: []FileChange{}, Manual: []ManualHook{}, Notices: []string{}, SuggestedAgents: []string{}},
	}
	var err error
	inst.receipt, err = readReceipt(r.Git)
	inst.warn(err)
	inst.config, err = r.Git.Config(ctx)
	inst.settings, _ = settings.Load(r.Git.Root, inst.config) // status tells of those that cannot be read
	return inst, err
}

func (inst *installer) warn(problems ...error) {
	for _, err := range problems {
		if err != nil && inst.repo.Options.Warn != nil {
			inst.repo.Options.Warn(err.Error())
		}
	}
}

func (inst *installer) notice(format string, args ...any) {
	inst.report.Notices = append(inst.report.Notices, fmt.Sprintf(format, args...))
}

// change asks for approval, applies c, and reports whether it was made.
func (inst *installer) change(ctx context.Context, c FileChange, apply func() error) bool {
	if inst.stopped {
		return false
	}
	approved := !inst.dryRun
	err := ctx.Err()
	if approved && err == nil && inst.approver != nil {
		approved, err = inst.approver(ctx, c)
	}
	if err != nil {
		inst.err = errors.Join(inst.err, err)
		inst.stopped = true
		return false
	}
	if approved {
		err = apply()
		inst.fail(c.Path, err)
		c.Made = err == nil
	}
	inst.report.Changes = append(inst.report.Changes, c)
	return c.Made
}

// made counts the changes that were made.
func (inst *installer) made() (count int) {
	for _, c := range inst.report.Changes {
		if c.Made {
			count++
		}
	}
	return count
}

func (inst *installer) fail(path string, err error) {
	if err != nil {
		inst.err = errors.Join(inst.err, fmt.Errorf("cannot change %q: %w", path, err))
	}
}

func (inst *installer) changeHooks(ctx context.Context, plan hooks.Plan) {
	for _, c := range plan.Changes {
		shown := FileChange{Path: inst.repo.DisplayPath(c.Path), Summary: c.Summary, Before: c.Before, After: c.After, Hook: true}
		inst.change(ctx, shown, func() error {
			if inst.removing {
				defer inst.receipt.removeFolders(inst.repo.Git.CommonDir, c.Path)
				return c.Apply()
			}
			inst.receipt.noteFolders(inst.repo.Git.CommonDir, c.Path)
			if err := inst.receipt.write(inst.repo.Git); err != nil {
				return err
			}
			return c.Apply()
		})
	}
}
