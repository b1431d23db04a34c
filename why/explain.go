package why

import (
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/pending"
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

// subject is what a query is about.
type subject struct {
	target
	// text holds the lines of a file. content is nil if they are a commit's.
	text    []string
	content []byte
	isText  bool
	history bool
	// since, unless zero, is a time before which no decision matters.
	since int64
	// gone is set for a path that does not exist, and is no pattern.
	gone bool
}

// examine answers a query in the repository that has its target, which may be
// the submodule in folder.
func examine[T any](ctx context.Context, r *Repo, q Query, question func(*session, context.Context, subject) (T, error)) (result T, folder string, err error) {
	if q.Target == "" {
		return result, "", errors.New("no path given: name a file, or FILE:LINE")
	}
	inner, folder, absolute, err := r.submodule(ctx, q.Target)
	if err != nil {
		return result, "", err
	}
	if inner != nil {
		if q.Target, r = absolute, inner; q.Rev != "" {
			q.Rev = r.revisionInSubmodule(ctx, q.Rev, folder)
		}
	}
	result, err = in(ctx, r, func(s *session) (result T, err error) {
		about, err := s.subject(ctx, q)
		if err == nil {
			err = s.ask(ctx, need{renames: true}, func() (err error) {
				s.warnOfDamage()
				result, err = question(s, ctx, about)
				return err
			})
		}
		return result, err
	})
	return result, folder, err
}

// revisionInSubmodule returns the commit of this submodule that a revision of
// its parent records. If the parent has none, revision is the submodule's own.
func (r *Repo) revisionInSubmodule(ctx context.Context, revision, folder string) string {
	parent, err := gitx.Open(ctx, path.Dir(r.git.Root))
	if err != nil {
		return revision
	}
	out, err := parent.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+":"+folder)
	if err != nil {
		return revision
	}
	return string(out[:len(out)-1])
}

func (s *session) subject(ctx context.Context, q Query) (about subject, err error) {
	commit := ""
	if q.Rev != "" {
		if commit, err = s.reader.Resolve(ctx, q.Rev); err != nil {
			return about, err
		}
		// The past has an index head of its own, under a name that no branch can have.
		s.refs.Head, s.refs.Branch, s.past = commit, "..past", true
	}
	if about.target, err = s.target(q.Target, commit); err != nil {
		return about, err
	}
	about.history = q.History
	switch {
	case !about.exists && q.Content == nil && (about.selector != "" || !isGlob(q.Target)):
		about.gone = true
		return about, nil
	case about.isFolder && about.selector != "":
		return about, fmt.Errorf("%q is a folder, and has no lines: leave out %q", about.path, ":"+about.selector)
	case !about.exists && q.Content == nil, about.isFolder:
		about.isFolder = true
		return about, nil
	}
	return about, s.readSubject(&about, q.Content)
}

func (s *session) readSubject(about *subject, content []byte) (err error) {
	blob, found := gitx.Object{Data: content, Size: int64(len(content))}, content != nil
	if !found && !s.past {
		blob, found = pending.ReadFile(s.git.Root, about.path)
	}
	if about.content = blob.Data; !found {
		blob, err = s.reader.Blob(s.refs.Head, about.path)
	}
	about.text, about.isText = history.Lines(blob)
	return err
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
