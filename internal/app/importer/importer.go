// Package importer brings the records of other tools, and our own exports, into
// the record.
package importer

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Request is documented as why.ImportRequest.
type Request struct {
	Path   string
	DryRun bool
}

// Report is documented as why.ImportReport.
type Report struct {
	Sources  []string
	Imported []decision.Decision
	Updated  []decision.Decision
	Known    int
	Skipped  []Skipped
}

// Skipped is documented as why.Skipped.
type Skipped struct {
	Path   string
	Line   int
	Reason string
}

// Run reads whyline's log and ledger, architecture decision records, and
// the Markdown and JSON exports of git-why. Each decision becomes a note on the
// commit that it belongs to, or waits as pending if there is no commit yet. A
// second import adds nothing, and no import changes the work tree.
func Run(ctx context.Context, r *session.Repo, request Request) (Report, error) {
	work := func(s *session.Session) (Report, error) {
		batch, err := read(ctx, s, request.Path)
		if err != nil {
			return Report{}, err
		}
		return importBatch(ctx, s, batch, request.DryRun)
	}
	if request.DryRun {
		return session.With(ctx, r, work)
	}
	return session.Write(ctx, r, work)
}

func read(ctx context.Context, s *session.Session, name string) (*imports.Batch, error) {
	path := s.Git.Root
	if filepath.IsAbs(name) {
		path = session.ResolveLinks(name)
	} else if name != "" {
		path = s.Absolute(name)
	}
	if path != s.Git.Root {
		return imports.Read(s.Git.Root, path)
	}
	files, err := s.Reader.WorkTreeFiles(ctx)
	if err != nil {
		return nil, err
	}
	return imports.Read(s.Git.Root, path, files...)
}

func importBatch(ctx context.Context, s *session.Session, batch *imports.Batch, dryRun bool) (Report, error) {
	report := Report{Sources: lists.NonNil(batch.Files)}
	plan, err := snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) (importPlan, error) {
		plan, err := planImport(ctx, snap, batch.Items)
		if err == nil {
			err = snap.Index.Assume(ctx, plan.Assumed)
		}
		report.Skipped = lists.NonNil(append(presentProblems(snap, batch.Problems), plan.warnings...))
		report.Imported = presentIDs(snap, plan.added)
		report.Updated = presentIDs(snap, plan.updated)
		return plan, err
	})
	report.Known = len(batch.Items) - len(plan.added) - len(plan.updated)
	if err != nil || dryRun {
		return report, err
	}
	return report, storeImport(ctx, s, plan.Assumed)
}

// presentProblems points out a file that is left out now, but was taken before.
// It is not retired unasked, since that cannot be undone once it is accepted.
func presentProblems(s *snapshot.Snapshot, problems []imports.Problem) []Skipped {
	return lists.Map(problems, func(p imports.Problem) Skipped {
		if p.ID != "" && isInForce(s, s.Index.Entry(p.ID)) {
			p.Reason += fmt.Sprintf(`; an earlier import has it in force, which "git why retire %s" ends`, p.ID)
		}
		return Skipped{Path: p.Path, Line: p.Line, Reason: p.Reason}
	})
}

func isInForce(s *snapshot.Snapshot, e *index.Entry) bool {
	return len(e.Copies) > 0 && e.Status(s.Now).InForce()
}

func presentIDs(s *snapshot.Snapshot, ids []string) []decision.Decision {
	decisions := make([]decision.Decision, len(ids))
	for i, id := range ids {
		decisions[i] = s.Present(s.Index.Entry(id))
	}
	return decisions
}

func storeImport(ctx context.Context, s *session.Session, news index.Assumed) error {
	for _, r := range news.Queued {
		if err := s.Queue.Put(s.NewItem(r)); err != nil {
			return err
		}
	}
	if len(news.Notes) == 0 {
		return nil
	}
	return carry.WriteNotes(ctx, s, news.Notes)
}
