package why

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agents"
	"github.com/gitwhy/git-why/internal/atomicfile"
)

// installer carries out one call of Setup or Uninstall.
type installer struct {
	repo     *Repo
	config   gitx.Config
	approver Approver
	dryRun   bool
	// removing is set by Uninstall.
	removing bool
	receipt  receipt
	// shared holds the files in which git-why had a part before this call.
	shared []agents.Edit

	report SetupReport
	err    error
	// stopped is set once the approver has failed or the context is done.
	stopped bool
}

func (r *Repo) newInstaller(ctx context.Context, approver Approver, dryRun bool) (*installer, error) {
	in := &installer{
		repo: r, approver: approver, dryRun: dryRun,
		report: SetupReport{Changes: []FileChange{}, Manual: []ManualHook{}, Notices: []string{}},
	}
	var err error
	in.receipt, err = readReceipt(r.git)
	in.warn(err)
	in.config, err = r.git.Config(ctx)
	return in, err
}

func (in *installer) warn(problems ...error) {
	for _, err := range problems {
		if err != nil && in.repo.options.Warn != nil {
			in.repo.options.Warn(err.Error())
		}
	}
}

func (in *installer) notice(format string, args ...any) {
	in.report.Notices = append(in.report.Notices, fmt.Sprintf(format, args...))
}

// change asks for approval, applies c, and reports whether it was made.
func (in *installer) change(ctx context.Context, c FileChange, apply func() error) bool {
	if in.stopped {
		return false
	}
	approved, err := !in.dryRun, ctx.Err()
	if approved && err == nil && in.approver != nil {
		approved, err = in.approver.Approve(ctx, c)
	}
	if err != nil {
		in.err, in.stopped = errors.Join(in.err, err), true
		return false
	}
	if approved {
		err = apply()
		in.fail(c.Path, err)
		c.Made = err == nil
	}
	in.report.Changes = append(in.report.Changes, c)
	return c.Made
}

func (in *installer) fail(path string, err error) {
	if err != nil {
		in.err = errors.Join(in.err, fmt.Errorf("cannot change %q: %w", path, err))
	}
}

func (in *installer) changeHooks(ctx context.Context, plan hooks.Plan) {
	for _, c := range plan.Changes {
		shown := FileChange{Path: in.repo.displayPath(c.Path), Summary: c.Summary, Before: c.Before, After: c.After, Hook: true}
		in.change(ctx, shown, func() error {
			if in.removing {
				defer in.receipt.removeFolders(in.repo.git.CommonDir, c.Path)
				return c.Apply()
			}
			in.receipt.noteFolders(in.repo.git.CommonDir, c.Path)
			if err := in.receipt.write(in.repo.git); err != nil {
				return err
			}
			return c.Apply()
		})
	}
}

// changeFiles edits files of the work tree, and reports whether any changed.
func (in *installer) changeFiles(ctx context.Context, edits []agents.Edit) (changed bool) {
	for _, e := range edits {
		shown := FileChange{Path: e.Path, Summary: e.Summary, Before: e.Before, After: e.After}
		changed = in.change(ctx, shown, func() error { return in.applyEdit(e) }) || changed
	}
	return changed
}

func (in *installer) applyEdit(e agents.Edit) error {
	root := in.repo.git.Root
	path := filepath.Join(root, e.Path)
	if current, err := os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !bytes.Equal(current, e.Before) {
		return errors.New("it has changed meanwhile; run this again")
	}
	if !in.removing && !slices.ContainsFunc(in.shared, func(s agents.Edit) bool { return s.Path == e.Path }) {
		in.receipt.Files = addOnce(in.receipt.Files, e.Path)
		in.receipt.noteFolders(root, path)
		if err := in.receipt.write(in.repo.git); err != nil {
			return err
		}
	}
	if e.After != nil {
		return atomicfile.Write(path, e.After, 0o666)
	}
	defer in.receipt.removeFolders(root, path)
	return os.Remove(path)
}
