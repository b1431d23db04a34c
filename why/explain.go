package why

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/explain"
	"github.com/gitwhy/git-why/internal/sys/lists"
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
	// SkipCommits saves the work of finding what history says, and leaves Commits empty.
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
	// Recorded holds the lines that have been edited, as their decisions knew them.
	Recorded []RecordedLine `json:"recorded"`
	// History runs from the newest change to the line's origin. It is empty
	// unless it was asked for.
	History []Step `json:"history"`
	// Commits are what history says, the best first. For a line they are the
	// changes of its meaning and its origin, and for more the few that shaped it.
	// Reverts of what was tried there come last.
	Commits []QuotedCommit `json:"commits"`
	// Since sums up what happened to a line after the first of them, as in
	// "moved (9c41d02) and reformatted (77e0a13)".
	Since string `json:"since"`
	// Caveat says what history could not tell, if anything.
	Caveat string `json:"caveat"`
}

// RecordedLine is the text that a line had when a decision was recorded for it.
type RecordedLine struct {
	// Decision is an id. Line counts in the file as it is now.
	Decision string `json:"decision"`
	Line     int    `json:"line"`
	Text     string `json:"text"`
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
	e, err := explain.Explain(ctx, &r.repo, explain.Query(q))
	return Explanation{
		Path: e.Path, Line: e.Line, EndLine: e.EndLine, Confidence: Confidence(e.Confidence), Reason: e.Reason,
		Commit: (*Commit)(e.Commit), Decisions: e.Decisions, Related: e.Related, Successors: e.Successors,
		Recorded: lists.Map(e.Recorded, func(line explain.RecordedLine) RecordedLine { return RecordedLine(line) }),
		History:  lists.Map(e.History, func(step explain.Step) Step { return Step(step) }),
		Commits:  publicCommits(e.Story.Commits), Since: e.Story.Since, Caveat: e.Story.Caveat,
	}, err
}

// Patch returns the lines that "git show" prints for a commit: its message, its
// note and its changes. Past four megabytes, a last line says that it was cut.
func (r *Repo) Patch(ctx context.Context, revision string) ([]string, error) {
	return explain.Patch(ctx, &r.repo, revision)
}
