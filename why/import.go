package why

import (
	"context"
	"path/filepath"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/internal/record/index"
)

// ImportRequest says what to import.
type ImportRequest struct {
	// Path is a file or a folder. If it is empty, Import looks wherever such
	// records are usually kept.
	Path string
	// DryRun only reports what would be imported.
	DryRun bool
}

// ImportReport is the result of an import.
type ImportReport struct {
	// Sources are the files that were read.
	Sources []string `json:"sources"`
	// Imported are the new decisions, and Updated the known ones that their
	// source has retired since, or made the successor of another.
	Imported []decision.Decision `json:"imported"`
	Updated  []decision.Decision `json:"updated"`
	// Known counts the decisions that the record has already.
	Known   int       `json:"known"`
	Skipped []Skipped `json:"skipped"`
}

// Skipped is something that an import left out.
type Skipped struct {
	Path string `json:"path"`
	// Line is 0 where there is none to name.
	Line int `json:"line"`
	// Reason says what was left out, and why.
	Reason string `json:"reason"`
}

// Import reads whyline's log and ledger, architecture decision records, and
// the Markdown and JSON exports of git-why. Each decision becomes a note on the
// commit that it belongs to, or waits as pending if there is no commit yet. A
// second import adds nothing, and no import changes the work tree.
func (r *Repo) Import(ctx context.Context, request ImportRequest) (ImportReport, error) {
	path := r.git.Root
	if filepath.IsAbs(request.Path) {
		path = resolved(request.Path)
	} else if request.Path != "" {
		path = filepath.Join(r.git.Root, r.git.Prefix, request.Path)
	}
	batch, err := imports.Read(r.git.Root, path)
	if err != nil {
		return ImportReport{}, err
	}
	work := func(s *session) (ImportReport, error) { return s.importBatch(ctx, batch, request.DryRun) }
	if request.DryRun {
		return in(ctx, r, work)
	}
	return write(ctx, r, commandPatience, work)
}

func (s *session) importBatch(ctx context.Context, batch *imports.Batch, dryRun bool) (ImportReport, error) {
	report := ImportReport{Sources: list(batch.Files), Skipped: []Skipped{}}
	for _, p := range batch.Problems {
		report.Skipped = append(report.Skipped, Skipped(p))
	}
	var plan importPlan
	err := s.ask(ctx, need{}, func() (err error) {
		if plan, err = s.planImport(ctx, batch.Items); err == nil {
			err = s.ix.Assume(ctx, plan.Assumed)
		}
		report.Imported, report.Updated = s.presentIDs(plan.added), s.presentIDs(plan.updated)
		report.Known = len(batch.Items) - len(plan.added) - len(plan.updated)
		return err
	})
	if err != nil || dryRun {
		return report, err
	}
	return report, s.storeImport(ctx, plan.Assumed)
}

func (s *session) presentIDs(ids []string) []decision.Decision {
	decisions := make([]decision.Decision, len(ids))
	for i, id := range ids {
		decisions[i] = s.present(s.ix.Entry(id))
	}
	return decisions
}

func (s *session) storeImport(ctx context.Context, news index.Assumed) error {
	for _, r := range news.Queued {
		if err := s.queue.Put(s.newItem(r)); err != nil {
			return err
		}
	}
	if len(news.Notes) == 0 {
		return nil
	}
	return s.writeNotes(ctx, news.Notes)
}
