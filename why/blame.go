package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/explain"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Blame is a file with the decisions behind each of its lines.
type Blame struct {
	Path  string `json:"path"`
	Lines []Line `json:"lines"`
	// Decisions holds those that Lines name: first the ones in force, in the
	// order in which they appear.
	Decisions []decision.Decision `json:"decisions"`
	// Commits holds those that explain Lines, in the order in which they appear.
	Commits []QuotedCommit `json:"commits"`
}

// Line is a line of a [Blame].
type Line struct {
	Number int    `json:"line"`
	Text   string `json:"text"`
	// Commit changed the line last, and is empty if it is not committed.
	Commit string `json:"commit"`
	// Confidence is High, Medium or, with no decisions, None.
	Confidence Confidence `json:"confidence"`
	// Decisions holds ids, first those in force, the latest first.
	Decisions []string `json:"decisions"`
	// ExplainedBy is the first of the commits that [Repo.Explain] gives for the
	// line, and empty if history does not say.
	ExplainedBy string `json:"explained_by"`
}

// Blame returns the decisions behind every line of a file, or behind the lines
// that the target selects.
func (r *Repo) Blame(ctx context.Context, q Query) (Blame, error) {
	b, err := explain.Blame(ctx, &r.repo, explain.Query(q))
	return Blame{Path: b.Path, Lines: lists.Map(b.Lines, publicLine), Decisions: b.Decisions, Commits: publicCommits(b.Commits)}, err
}

func publicLine(l explain.Line) Line {
	return Line{Number: l.Number, Text: l.Text, Commit: l.Commit, Confidence: Confidence(l.Confidence), Decisions: l.Decisions, ExplainedBy: l.ExplainedBy}
}
