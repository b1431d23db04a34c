package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// explainPath answers for a whole file, a folder or a pattern.
func explainPath(ctx context.Context, s *snapshot.Snapshot, about snapshot.Subject, e *Explanation) (err error) {
	paths, err := s.WithMatches(ctx, []string{about.Path})
	if err != nil {
		return err
	}
	entries := s.Entries(s.About(paths))
	arrived, err := movedInto(ctx, s, about, entries)
	if err != nil {
		return err
	}
	entries = append(entries, arrived...)
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return s.Standing(a) - s.Standing(b) })
	if e.Decisions, err = s.PresentAll(ctx, entries); err != nil {
		return err
	}
	if err := addRelated(ctx, s, e, entries); err != nil {
		return err
	}
	e.Confidence, e.Reason = judgePath(s.Session, about, e)
	if s.Refs.Head == "" || !about.Exists {
		return nil
	}
	last, err := s.Reader.List(ctx, []string{"--max-count=1", "--", about.Path}, s.Refs.Head)
	if len(last) > 0 {
		e.Commit = presentCommit(last[0])
	}
	return err
}

// movedInto returns the decisions, beyond known, whose lines have come into the
// file from others.
func movedInto(ctx context.Context, s *snapshot.Snapshot, about snapshot.Subject, known []*index.Entry) ([]*index.Entry, error) {
	const mostLines = 5000
	if !about.IsText || len(about.Text) > mostLines || s.Index.Empty() {
		return nil, nil
	}
	covered, err := s.Cover(ctx, about, lists.Range(1, len(about.Text)), true)
	return slices.DeleteFunc(s.InOrder(covered), func(e *index.Entry) bool {
		return has(known, e.ID) || slices.Contains(e.Copies[0].Paths(), ".")
	}), err
}

func has(entries []*index.Entry, id string) bool {
	return slices.ContainsFunc(entries, func(e *index.Entry) bool { return e.ID == id })
}

func judgePath(s *session.Session, about snapshot.Subject, e *Explanation) (Confidence, string) {
	what := "this file"
	if about.IsFolder {
		what = "these files"
	}
	switch {
	case len(e.Decisions) > 0 && about.Selector != "":
		return Medium, "the file is binary or too large to follow by line, so this was recorded for the whole of it"
	case len(e.Decisions) > 0:
		return Medium, "recorded for " + what + "; ask about a line to know which applies there"
	case len(e.Related) > 0:
		return Low, "no decision was recorded for " + what + ", but some apply to the whole project"
	}
	if reason := unexplainedEdit(s, e.Path); reason != "" {
		return Low, reason
	}
	return None, "nothing was recorded for " + what
}

// addRelated lists the newest decisions in force about the file or the whole
// project, other than those that answer the question.
func addRelated(ctx context.Context, s *snapshot.Snapshot, e *Explanation, answered []*index.Entry) (err error) {
	const most = 20
	var related []*index.Entry
	add := func(ref index.Ref) bool {
		if ref.InForce(s.Now) && !has(answered, ref.ID) && !has(related, ref.ID) {
			related = append(related, s.Index.Entry(ref.ID))
		}
		return len(related) < most
	}
	if slices.Values(s.AboutOrMovedTo([]string{e.Path}))(add); len(related) < most {
		s.Index.ProjectWide()(add)
	}
	e.Related, err = s.PresentAll(ctx, related)
	return err
}

// presentCovering reports entries that are known to cover a line, and so are not stale.
func presentCovering(s *snapshot.Snapshot, entries []*index.Entry) []decision.Decision {
	decisions := make([]decision.Decision, len(entries))
	for i, e := range entries {
		decisions[i] = s.Present(e)
	}
	return decisions
}

// unexplainedEdit says which agent last edited a file, if one has.
func unexplainedEdit(s *session.Session, path string) (reason string) {
	var last time.Time
	for _, name := range agents.Names() {
		if edited := s.Ledger().LastEdited(name, path); edited.After(last) {
			last, reason = edited, fmt.Sprintf("%s edited this file on %s and gave no reason", name, edited.Format(time.DateOnly))
		}
	}
	return reason
}
