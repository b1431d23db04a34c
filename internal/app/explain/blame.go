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

func blame(ctx context.Context, s *snapshot.Snapshot, about subject) (b BlamedFile, err error) {
	from, to := 1, len(about.text)
	switch {
	case about.gone:
		return b, refuseGone(ctx, s, about.Path)
	case about.IsFolder:
		return b, fmt.Errorf("%q is not one file: \"git why explain\" takes folders and patterns", about.Path)
	case !about.isText:
		return b, fmt.Errorf("%q is binary or too large to show by line: ask \"git why explain\" about it", about.Path)
	case about.Selector != "":
		if from, to, err = about.Lines(about.text); err != nil {
			return b, err
		}
	}
	covered, err := cover(ctx, s, about, lists.Range(from, to))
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
	return b, err
}
