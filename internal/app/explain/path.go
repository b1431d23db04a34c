package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
)

// explainPath answers for a whole file, a folder or a pattern.
func explainPath(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation) (err error) {
	refs, err := s.About(ctx, about.Path)
	if err != nil {
		return err
	}
	entries := s.Entries(refs)
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return s.Standing(a) - s.Standing(b) })
	if e.Decisions, err = s.PresentAll(ctx, entries); err != nil {
		return err
	}
	if err := addRelated(ctx, s, e); err != nil {
		return err
	}
	e.Confidence, e.Reason = pathConfidence(s, about, e)
	if s.Refs.Head == "" || !about.Exists {
		return nil
	}
	last, err := s.Reader.List(ctx, []string{"--max-count=1", "--", about.Path}, s.Refs.Head)
	if len(last) > 0 {
		e.Commit = presentCommit(last[0])
	}
	return err
}

func has(entries []*index.Entry, id string) bool {
	return slices.ContainsFunc(entries, func(e *index.Entry) bool { return e.ID == id })
}

func pathConfidence(s *snapshot.Snapshot, about subject, e *Explanation) (Confidence, string) {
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
func addRelated(ctx context.Context, s *snapshot.Snapshot, e *Explanation) error {
	const most = 20
	refs, err := s.About(ctx, e.Path)
	if err != nil {
		return err
	}
	listed := fatesOf(e.Decisions)
	var related []*index.Entry
	for _, ref := range slices.AppendSeq(refs, s.Index.ProjectWide()) {
		if _, answers := listed[ref.ID]; !answers && ref.InForce(s.Now) && len(related) < most && !has(related, ref.ID) {
			related = append(related, s.Index.Entry(ref.ID))
		}
	}
	e.Related, err = s.PresentAll(ctx, related)
	return err
}

// unexplainedEdit says which agent last edited a file, if one has.
func unexplainedEdit(s *snapshot.Snapshot, path string) (reason string) {
	if s.Past {
		return ""
	}
	var last time.Time
	for _, name := range registry.Names() {
		if edited := s.Ledger().LastEdited(name, path); edited.After(last) {
			last, reason = edited, fmt.Sprintf("%s edited this file on %s and gave no reason", name, edited.Format(time.DateOnly))
		}
	}
	return reason
}
