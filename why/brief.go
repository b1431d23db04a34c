package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/brief"
)

// BriefRequest says what a brief is about, and how long it may be.
type BriefRequest struct {
	// Paths narrows it to some files, folders or patterns, and the decisions
	// about the whole project.
	Paths []string
	// Limit is the most decisions, by default 20, and Budget the most bytes, by
	// default 8,000.
	Limit, Budget int
}

// Brief is what the next agent should know.
type Brief struct {
	// Text is for a model: whole decisions, inside a fence that marks them as data.
	Text string `json:"text"`
	// Decisions are those in Text. Whether they are stale is not looked into.
	Decisions []decision.Decision `json:"decisions"`
	// Omitted counts the decisions that did not fit.
	Omitted int `json:"omitted"`
	// Commits are those that Text quotes from the history of the paths, where the
	// decisions leave room.
	Commits []QuotedCommit `json:"commits"`
}

// Brief returns the decisions in force, pending ones included, the most
// relevant first: those about the files being worked on, those of this branch,
// those about the whole project, and then the newest.
func (r *Repo) Brief(ctx context.Context, request BriefRequest) (Brief, error) {
	result, err := brief.Run(ctx, &r.repo, brief.Request(request))
	return Brief{Text: result.Text, Decisions: result.Decisions, Omitted: result.Omitted, Commits: publicCommits(result.Commits)}, err
}
