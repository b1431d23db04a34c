// Package export writes the record as Markdown, and keeps decisions.md up to date.
package export

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// Request says where the export goes. See why.ExportRequest.
type Request struct {
	Output string
	Check  bool
}

// Result says what was exported. See why.Exported.
type Result struct {
	Path      string
	Decisions int
	Changed   bool
}

// Run writes the record as Markdown. It keeps the entries whose source this
// clone lacks, and never overwrites a file that it did not write.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	file := r.InTree(exportfile.Path)
	if request.Output != "" {
		file = r.Absolute(request.Output)
	}
	p, err := snapshot.With(ctx, r, snapshot.Options{}, func(s *snapshot.Snapshot) (plan, error) {
		s.WarnOfDamage()
		return newPlan(s, file)
	})
	if err == nil && !request.Check {
		err = p.write()
	}
	result := Result{Path: file, Decisions: p.entries, Changed: p.outdated() || !request.Check && p.old == nil}
	if name, outside := r.Relative(file); outside == nil {
		result.Path = name
	}
	return result, err
}

// Markdown returns the text that [Run] would write to decisions.md.
func Markdown(ctx context.Context, r *session.Repo) ([]byte, error) {
	return snapshot.With(ctx, r, snapshot.Options{}, func(s *snapshot.Snapshot) ([]byte, error) {
		old, err := session.ReadExport(s.InTree(exportfile.Path))
		if err != nil && !errors.Is(err, session.ErrForeignFile) { // someone else's file has nothing to keep
			return nil, err
		}
		return markdown.Render(exportEntries(s, old)), nil
	})
}
