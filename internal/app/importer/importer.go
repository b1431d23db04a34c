// Package importer brings the records of other tools, and our own exports, into
// the record.
package importer

import (
	"context"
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
	path := r.Git.Root
	if filepath.IsAbs(request.Path) {
		path = session.ResolveLinks(request.Path)
	} else if request.Path != "" {
		path = r.Absolute(request.Path)
	}
	batch, err := imports.Read(r.Git.Root, path)
	if err != nil {
		return Report{}, err
	}
	work := func(s *session.Session) (Report, error) { return importBatch(ctx, s, batch, request.DryRun) }
	if request.DryRun {
		return session.With(ctx, r, work)
	}
	return session.Write(ctx, r, work)
}

func importBatch(ctx context.Context, s *session.Session, batch *imports.Batch, dryRun bool) (Report, error) {
	report := Report{Sources: lists.NonNil(batch.Files), Skipped: []Skipped{}}
	for _, p := range batch.Problems {
		report.Skipped = append(report.Skipped, Skipped(p))
	}
	plan, err := snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) (importPlan, error) {
		plan, err := planImport(ctx, snap, batch.Items)
		if err == nil {
			err = snap.Index.Assume(ctx, plan.Assumed)
		}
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
