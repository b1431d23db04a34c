package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/export"
)

// ExportRequest says where the Markdown export goes.
type ExportRequest struct {
	// Output is the file to write, by default decisions.md at the root.
	Output string
	// Check only compares, and writes nothing.
	Check bool
}

// Exported is the result of an export.
type Exported struct {
	Path      string `json:"path"`
	Decisions int    `json:"count"`
	// Changed reports whether the file was, or with Check is, out of date.
	Changed bool `json:"changed"`
}

// Export writes the record as Markdown. It keeps the entries whose source this
// clone lacks, and never overwrites a file that it did not write.
func (r *Repo) Export(ctx context.Context, request ExportRequest) (Exported, error) {
	result, err := export.Run(ctx, &r.repo, export.Request(request))
	return Exported(result), err
}

// Markdown returns the text that [Repo.Export] would write to decisions.md.
func (r *Repo) Markdown(ctx context.Context) ([]byte, error) {
	return export.Markdown(ctx, &r.repo)
}
