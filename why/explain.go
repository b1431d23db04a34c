package why

import (
	"context"
	"path"
	"time"

	"github.com/gitwhy/git-why/decision"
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
	Path string `json:"path"`
	// Line and EndLine are zero if no lines were asked about.
	Line       int        `json:"line"`
	EndLine    int        `json:"end_line"`
	Confidence Confidence `json:"confidence"`
	Reason     string     `json:"reason"`
	// Commit changed it last, and is nil if it is not committed.
	Commit *Commit `json:"commit"`
	// Decisions explain it, those in force first. Related are the file's others.
	Decisions []decision.Decision `json:"decisions"`
	Related   []decision.Decision `json:"related"`
	// Successors are the decisions that supersede any of Decisions.
	Successors []decision.Decision `json:"successors"`
	// History runs from the newest change to the line's origin. It is empty
	// unless it was asked for.
	History []Step `json:"history"`
}

// Commit describes a commit. Its Body leaves out the records, which are not prose.
type Commit struct {
	ID      string    `json:"id"`
	Subject string    `json:"subject"`
	Body    string    `json:"body"`
	Author  string    `json:"author"`
	Date    time.Time `json:"date"`
}

// Step is a commit in the history of a line.
type Step struct {
	// Commit is empty for a change that is not committed.
	Commit  string    `json:"commit"`
	Subject string    `json:"subject"`
	Author  string    `json:"author"`
	Date    time.Time `json:"date"`
	// Path, Line and Text give the line as that commit left it.
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Change is added, edited, reformatted, moved, restored or unknown.
	Change string `json:"change"`
	// Decisions holds the ids of those recorded for the line at this step.
	Decisions []string `json:"decisions"`
}

// Explain says why a line, a range, a symbol, a file or a folder is there. That
// nothing is recorded is an answer, and no error.
func (r *Repo) Explain(ctx context.Context, q Query) (Explanation, error) {
	result, folder, err := examine(ctx, r, q, (*session).explain)
	result.Path = path.Join(folder, result.Path)
	for i := range result.History {
		result.History[i].Path = path.Join(folder, result.History[i].Path)
	}
	return result, err
}

func (s *session) explain(ctx context.Context, about subject) (Explanation, error) {
	e := Explanation{Path: about.path, History: []Step{}}
	var err error
	switch {
	case about.gone && about.selector != "":
		err = s.refuseGone(ctx, about.path)
	case about.gone:
		err = s.explainGone(ctx, about, &e)
	case about.selector == "" || !about.isText:
		err = s.explainPath(ctx, about, &e)
	default:
		err = s.explainLines(ctx, about, &e)
	}
	e.Successors = []decision.Decision{}
	var successors []string
	for _, d := range e.Decisions {
		for _, id := range d.SupersededBy {
			successors = addOnce(successors, id)
		}
	}
	for i := 0; i < len(successors); i++ {
		successor := s.present(s.ix.Entry(successors[i]))
		e.Successors = append(e.Successors, successor)
		for _, id := range successor.SupersededBy {
			successors = addOnce(successors, id)
		}
	}
	return e, err
}
