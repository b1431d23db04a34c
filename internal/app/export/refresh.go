package export

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// IsAutomatic reports whether this branch keeps its export up to date unasked.
func IsAutomatic(s *session.Session) bool {
	return s.Settings.Export == settings.ExportAlways || s.Settings.Export == settings.ExportDefaultBranch && s.Refs.OnDefault()
}

// Refresh is what a change to the record calls for in decisions.md.
type Refresh struct {
	// plan is nil if the file stays as it is.
	plan   *plan
	remove bool
	err    error
}

// PlanRefresh works out the refresh, and leaves its failure for [Refresh.Apply] to report.
func PlanRefresh(ctx context.Context, s *snapshot.Snapshot) Refresh {
	due, err := isDue(ctx, s.Session)
	if err != nil || !due {
		return Refresh{err: err}
	}
	p, err := newPlan(s, s.InTree(exportfile.Path))
	if errors.Is(err, session.ErrForeignFile) {
		return Refresh{}
	}
	if err != nil || !p.outdated() {
		return Refresh{err: err}
	}
	if p.old == nil {
		sparse, err := history.IsSparse(ctx, s.Git, exportfile.Path)
		if err != nil || sparse {
			return Refresh{err: err}
		}
	}
	if p.entries > 0 {
		return Refresh{plan: &p}
	}
	committed, err := s.Reader.Kind(s.Refs.Head, exportfile.Path)
	return Refresh{plan: &p, remove: committed == "", err: err}
}

// isDue by default leaves a clean tree clean, and pull requests free of the file.
func isDue(ctx context.Context, s *session.Session) (bool, error) {
	if !IsAutomatic(s) {
		return false, nil
	}
	if s.Settings.Export == settings.ExportAlways {
		return true, nil
	}
	dirty, err := history.Dirty(ctx, s.Git, true)
	return len(dirty) > 0, err
}

// Apply returns the path of the export if it has changed that.
func (r Refresh) Apply() (path string, err error) {
	switch {
	case r.err != nil || r.plan == nil:
		return "", r.err
	case r.remove:
		return exportfile.Path, disk.Remove(r.plan.file)
	}
	return exportfile.Path, r.plan.write()
}
