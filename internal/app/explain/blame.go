package explain

import (
	"context"
	"fmt"
	"path"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// BlamedFile is a file with the decisions behind each of its lines.
type BlamedFile struct {
	Path  string
	Lines []Line
	// Decisions holds those that Lines name: first the ones in force, in the
	// order in which they appear.
	Decisions []decision.Decision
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
}

// Blame returns the decisions behind every line of a file, or behind the lines
// that the target selects.
func Blame(ctx context.Context, r *session.Repo, q Query) (BlamedFile, error) {
	q.History = false
	result, folder, err := examine(ctx, r, q, blame)
	result.Path = path.Join(folder, result.Path)
	return result, err
}

func blame(ctx context.Context, s *snapshot.Snapshot, about snapshot.Subject) (b BlamedFile, err error) {
	from, to := 1, len(about.Text)
	switch {
	case about.Gone:
		return b, refuseGone(ctx, s, about.Path)
	case about.IsFolder:
		return b, fmt.Errorf("%q is not one file: \"git why explain\" takes folders and patterns", about.Path)
	case !about.IsText:
		return b, fmt.Errorf("%q is binary or too large to show by line: ask \"git why explain\" about it", about.Path)
	case about.Selector != "":
		if from, to, err = about.Lines(about.Text); err != nil {
			return b, err
		}
	}
	covered, err := s.Cover(ctx, about, lists.Range(from, to), false)
	b = BlamedFile{Path: about.Path, Lines: make([]Line, len(covered)), Decisions: presentCovering(s, s.InOrder(covered))}
	for i, line := range covered {
		b.Lines[i] = Line{Number: line.Number, Text: about.Text[line.Number-1], Commit: line.Blamed, Decisions: []string{}}
		b.Lines[i].Confidence, _ = lineConfidence(line)
		for _, e := range s.InOrder(covered[i : i+1]) {
			b.Lines[i].Decisions = append(b.Lines[i].Decisions, e.ID)
		}
	}
	return b, err
}
