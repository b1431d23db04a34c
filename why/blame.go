package why

import (
	"context"
	"fmt"
	"path"

	"github.com/gitwhy/git-why/decision"
)

// Blame is a file with the decisions behind each of its lines.
type Blame struct {
	Path  string `json:"path"`
	Lines []Line `json:"lines"`
	// Decisions holds those that Lines name: first the ones in force, in the
	// order in which they appear.
	Decisions []decision.Decision `json:"decisions"`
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
}

// Blame returns the decisions behind every line of a file, or behind the lines
// that the target selects.
func (r *Repo) Blame(ctx context.Context, q Query) (Blame, error) {
	q.History = false
	result, folder, err := examine(ctx, r, q, (*session).blame)
	result.Path = path.Join(folder, result.Path)
	return result, err
}

func (s *session) blame(ctx context.Context, about subject) (b Blame, err error) {
	from, to := 1, len(about.text)
	switch {
	case about.gone:
		return b, s.refuseGone(ctx, about.path)
	case about.isFolder:
		return b, fmt.Errorf("%q is not one file: \"git why explain\" takes folders and patterns", about.path)
	case !about.isText:
		return b, fmt.Errorf("%q is binary or too large to show by line: ask \"git why explain\" about it", about.path)
	case about.selector != "":
		if from, to, err = about.lines(about.text); err != nil {
			return b, err
		}
	}
	covered, err := s.cover(ctx, about, numbers(from, to), false)
	b = Blame{Path: about.path, Lines: make([]Line, len(covered)), Decisions: s.presentCovering(s.inOrder(covered))}
	for i, line := range covered {
		b.Lines[i] = Line{Number: line.number, Text: about.text[line.number-1], Commit: line.Blamed, Decisions: []string{}}
		b.Lines[i].Confidence, _ = line.judge()
		for _, e := range s.inOrder(covered[i : i+1]) {
			b.Lines[i].Decisions = append(b.Lines[i].Decisions, e.ID)
		}
	}
	return b, err
}
