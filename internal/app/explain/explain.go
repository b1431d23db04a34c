// Package explain says why a line, a file or a folder is there.
package explain

import (
	"context"
	"path"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/record/index"
)

// Query asks about a part of the project.
type Query struct {
	// Target is PATH, PATH:LINE, PATH:A-B, PATH:SYMBOL, a folder or a pattern.
	Target string
	// Rev asks about a commit, and the record as it stood there. Without it,
	// the question is about the work tree.
	Rev string
	// History asks for the story of the line, or of the first line of several.
	History bool
	// Content, unless nil, stands in for the file, as an editor's unsaved buffer does.
	Content []byte
	// SkipCommits saves the work of finding what history says.
	SkipCommits bool
}

// Confidence says how surely the decisions of an answer explain what was asked.
type Confidence string

// The levels of confidence.
const (
	// High: recorded for this line, which is as it was, apart from white space,
	// moves and renames.
	High Confidence = "high"
	// Medium: the line has been edited since, or the decisions of its commit
	// cannot be told apart, or a whole file was asked about.
	Medium Confidence = "medium"
	// Low: nothing for this line, but the file has decisions, or an agent
	// edited it and gave no reason.
	Low Confidence = "low"
	// None: nothing is recorded.
	None Confidence = "none"
)

// Explanation says why something is there.
type Explanation struct {
	Path string
	// Line and EndLine are zero if no lines were asked about.
	Line       int
	EndLine    int
	Confidence Confidence
	Reason     string
	// Commit changed it last, and is nil if it is not committed.
	Commit *Commit
	// Decisions explain it, those in force first. Related are the file's others.
	Decisions []decision.Decision
	Related   []decision.Decision
	// Successors are the decisions that supersede any of Decisions.
	Successors []decision.Decision
	// Recorded holds the lines that have been edited, as their decisions knew them.
	Recorded []RecordedLine
	// History runs from the newest change to the line's origin. It is empty
	// unless it was asked for.
	History []Step
	// Story is what history says.
	Story story.Story
}

// RecordedLine is the text that a line had when a decision was recorded for it.
type RecordedLine struct {
	Decision string
	Line     int
	Text     string
}

// Commit describes a commit. Its Body leaves out the records, which are not prose.
type Commit struct {
	ID      string
	Subject string
	Body    string
	Author  string
	Date    time.Time
}

// Step is a commit in the history of a line.
type Step struct {
	// Commit is empty for a change that is not committed.
	Commit  string
	Subject string
	Author  string
	Date    time.Time
	// Path, Line and Text give the line as that commit left it.
	Path string
	Line int
	Text string
	// Change is added, edited, reformatted, moved, restored or unknown.
	Change string
	// Decisions holds the ids of those recorded for the line at this step.
	Decisions []string
}

// Explain says why a line, a range, a symbol, a file or a folder is there. That
// nothing is recorded is an answer, and no error.
func Explain(ctx context.Context, r *session.Repo, q Query) (Explanation, error) {
	result, folder, err := examine(ctx, r, q, toExplain, explain)
	result.Path = path.Join(folder, result.Path)
	for i := range result.History {
		result.History[i].Path = path.Join(folder, result.History[i].Path)
	}
	return result, err
}

func explain(ctx context.Context, s *snapshot.Snapshot, about subject) (Explanation, error) {
	e := Explanation{Path: about.Path, History: []Step{}, Recorded: []RecordedLine{}}
	var err error
	switch {
	case about.gone && about.Selector != "":
		err = refuseGone(ctx, s, about.Path)
	case about.gone:
		err = explainGone(ctx, s, about, &e)
	case about.Selector == "" || !about.isText:
		err = explainPath(ctx, s, about, &e)
	default:
		err = explainLines(ctx, s, about, &e)
	}
	if err != nil {
		return e, err
	}
	if !about.gone {
		if err := addStory(ctx, s, about, &e); err != nil {
			return e, err
		}
	}
	e.Successors, err = s.PresentAll(ctx, successorsOf(s, e.Decisions))
	return e, err
}

// successorsOf returns the decisions that supersede any of these, and theirs in turn.
func successorsOf(s *snapshot.Snapshot, decisions []decision.Decision) []*index.Entry {
	var ids []string
	for _, d := range decisions {
		ids = append(ids, d.SupersededBy...)
	}
	var successors []*index.Entry
	for ; len(ids) > 0; ids = ids[1:] {
		if !has(successors, ids[0]) {
			successor := s.Index.Entry(ids[0])
			successors = append(successors, successor)
			ids = append(ids, successor.SupersededBy...)
		}
	}
	return successors
}
