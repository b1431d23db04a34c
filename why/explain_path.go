package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
)

// explainPath answers for a whole file, a folder or a pattern.
func (s *session) explainPath(ctx context.Context, about subject, e *Explanation) (err error) {
	paths, err := s.withMatches(ctx, []string{about.path})
	if err != nil {
		return err
	}
	entries := s.entries(s.about(paths))
	arrived, err := s.movedInto(ctx, about, entries)
	if err != nil {
		return err
	}
	entries = append(entries, arrived...)
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return s.standing(a) - s.standing(b) })
	if e.Decisions, err = s.presentAll(ctx, entries); err != nil {
		return err
	}
	if err := s.addRelated(ctx, e, entries); err != nil {
		return err
	}
	e.Confidence, e.Reason = s.judgePath(about, e)
	if s.refs.Head == "" || !about.exists {
		return nil
	}
	last, err := s.reader.List(ctx, []string{"--max-count=1", "--", about.path}, s.refs.Head)
	if len(last) > 0 {
		e.Commit = presentCommit(last[0])
	}
	return err
}

func (s *session) standing(e *index.Entry) int {
	if e.Status(s.now).InForce() {
		return 0
	}
	return 1
}

// movedInto returns the decisions, beyond known, whose lines have come into the
// file from others.
func (s *session) movedInto(ctx context.Context, about subject, known []*index.Entry) ([]*index.Entry, error) {
	const mostLines = 5000
	if !about.isText || len(about.text) > mostLines || s.ix.Empty() {
		return nil, nil
	}
	covered, err := s.cover(ctx, about, numbers(1, len(about.text)), true)
	return slices.DeleteFunc(s.inOrder(covered), func(e *index.Entry) bool {
		return has(known, e.ID) || slices.Contains(e.Copies[0].Paths(), ".")
	}), err
}

func has(entries []*index.Entry, id string) bool {
	return slices.ContainsFunc(entries, func(e *index.Entry) bool { return e.ID == id })
}

func (s *session) judgePath(about subject, e *Explanation) (Confidence, string) {
	what := "this file"
	if about.isFolder {
		what = "these files"
	}
	switch {
	case len(e.Decisions) > 0 && about.selector != "":
		return Medium, "the file is binary or too large to follow by line, so this was recorded for the whole of it"
	case len(e.Decisions) > 0:
		return Medium, "recorded for " + what + "; ask about a line to know which applies there"
	case len(e.Related) > 0:
		return Low, "no decision was recorded for " + what + ", but some apply to the whole project"
	}
	if reason := s.unexplainedEdit(e.Path); reason != "" {
		return Low, reason
	}
	return None, "nothing was recorded for " + what
}

// addRelated lists the newest decisions in force about the file or the whole
// project, other than those that answer the question.
func (s *session) addRelated(ctx context.Context, e *Explanation, answered []*index.Entry) (err error) {
	const most = 20
	var related []*index.Entry
	add := func(ref index.Ref) bool {
		if ref.InForce(s.now) && !has(answered, ref.ID) && !has(related, ref.ID) {
			related = append(related, s.ix.Entry(ref.ID))
		}
		return len(related) < most
	}
	if slices.Values(s.aboutOrMovedTo([]string{e.Path}))(add); len(related) < most {
		s.ix.ProjectWide()(add)
	}
	e.Related, err = s.presentAll(ctx, related)
	return err
}

// presentCovering reports entries that are known to cover a line, and so are not stale.
func (s *session) presentCovering(entries []*index.Entry) []decision.Decision {
	decisions := make([]decision.Decision, len(entries))
	for i, e := range entries {
		decisions[i] = s.present(e)
	}
	return decisions
}
