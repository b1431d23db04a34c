package explain

import (
	"context"
	"fmt"
	"path"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// BlamedFile is a file with the decisions behind each of its lines.
type BlamedFile struct {
	Path  string
	Lines []Line
	// Decisions holds those that Lines name: first the ones in force, in the
	// order in which they appear.
	Decisions []decision.Decision
	// Commits holds those that explain Lines, in the order in which they appear.
	Commits []story.Commit
}

// Line is a line of a [Blame].
type Line struct {
	Number int
	Text   string
	// Commit changed the line last, and is empty if it is not committed.
	Commit string
	// Confidence is High, Medium or, with no decisions, None.
	Confidence Confidence
	// Decisions holds ids, first those in force, the latest first.
	Decisions []string
	// ExplainedBy is the commit that explains the line, and empty if history does not say.
	ExplainedBy string
}

// Blame returns the decisions behind every line of a file, or behind the lines
// that the target selects.
func Blame(ctx context.Context, r *session.Repo, q Query) (BlamedFile, error) {
	q.History = false
	result, folder, err := examine(ctx, r, q, subject.selected, blame)
	result.Path = path.Join(folder, result.Path)
	return result, err
}

func blame(ctx context.Context, s *snapshot.Snapshot, about subject) (b BlamedFile, err error) {
	switch {
	case about.gone:
		return b, refuseGone(ctx, s, about.Path)
	case about.IsFolder:
		return b, fmt.Errorf("%q is not one file: \"git why explain\" takes folders and patterns", about.Path)
	case !about.isText:
		return b, fmt.Errorf("%q is binary or too large to show by line: ask \"git why explain\" about it", about.Path)
	}
	covered, err := cover(ctx, s, about)
	if err != nil {
		return b, err
	}
	b = BlamedFile{Path: about.Path, Lines: make([]Line, len(covered))}
	b.Decisions, err = presentCovering(ctx, s, covered)
	fates := fatesOf(b.Decisions)
	for i, line := range covered {
		confidence, _ := lineConfidence(line, fates)
		ids := lists.Map(line.hits, func(h snapshot.Hit) string { return h.Entry.ID })
		b.Lines[i] = Line{Number: line.number, Text: about.text[line.number-1], Commit: line.Blamed, Confidence: confidence, Decisions: lists.NonNil(ids)}
	}
	if err == nil && !about.skipCommits {
		err = addExplaining(ctx, story.NewTeller(s, about.tracer), &b, covered)
	}
	return b, err
}

func addExplaining(ctx context.Context, teller *story.Teller, b *BlamedFile, covered []coveredLine) error {
	var picks []story.Pick
	for i, line := range covered {
		pick, err := teller.Explaining(ctx, line.Steps)
		if err != nil {
			return err
		}
		if b.Lines[i].ExplainedBy = pick.ID; pick.ID != "" {
			picks = append(picks, pick)
		}
	}
	for _, pick := range lists.UniqueBy(picks, func(p story.Pick) string { return p.ID }) {
		c, err := teller.QuoteOnce(ctx, pick.ID, story.Short)
		if err != nil {
			return err
		}
		c.Role = pick.Role
		b.Commits = append(b.Commits, c)
	}
	return nil
}
