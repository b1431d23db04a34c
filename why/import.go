package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/importer"
	"github.com/gitwhy/git-why/internal/sys/lists"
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

// Skipped is something that an import left out, or a doubt about something that it took.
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
	report, err := importer.Run(ctx, &r.repo, importer.Request(request))
	return ImportReport{
		Sources: report.Sources, Imported: report.Imported, Updated: report.Updated, Known: report.Known,
		Skipped: lists.Map(report.Skipped, func(s importer.Skipped) Skipped { return Skipped(s) }),
	}, err
}
