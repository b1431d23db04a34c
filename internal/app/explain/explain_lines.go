package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

func explainLines(ctx context.Context, s *snapshot.Snapshot, about snapshot.Subject, e *Explanation) (err error) {
	if e.Line, e.EndLine, err = about.Lines(about.Text); err != nil {
		return err
	}
	lines := lists.Range(e.Line, e.EndLine)
	if filled := slices.DeleteFunc(slices.Clone(lines), func(n int) bool { return source.IsBlank(about.Text[n-1]) }); len(filled) > 0 {
		lines = filled
	}
	covered, err := s.Cover(ctx, about, lines, false)
	if err != nil {
		return err
	}
	entries := s.InOrder(covered)
	e.Decisions = presentCovering(s, entries)
	if err := addRelated(ctx, s, e, entries); err != nil {
		return err
	}
	e.Confidence, e.Reason = judgeLines(s.Session, covered)
	if len(entries) == 0 {
		e.Confidence, e.Reason = judgeSilence(s.Session, e, covered[0].Trail)
	}
	return addCommits(ctx, s, about, e, covered)
}

// judgeLines is as sure of several lines as of the least sure one.
func judgeLines(s *session.Session, covered []snapshot.CoveredLine) (Confidence, string) {
	if len(covered) == 1 {
		return lineConfidence(covered[0])
	}
	explained := slices.DeleteFunc(slices.Clone(covered), func(line snapshot.CoveredLine) bool { return len(line.Hits) == 0 })
	if len(explained) < len(covered) {
		return Medium, fmt.Sprintf("decisions were recorded for %d of these %d lines", len(explained), len(covered))
	}
	for _, line := range covered {
		if confidence, reason := lineConfidence(line); confidence != High {
			return confidence, fmt.Sprintf("at line %d, %s", line.Number, reason)
		}
	}
	return High, "each of these lines has a decision recorded for it"
}

// judgeSilence says what there is to say of lines without a decision.
func judgeSilence(s *session.Session, e *Explanation, trail trace.Trail) (Confidence, string) {
	what := "this line"
	if e.EndLine > e.Line {
		what = "these lines"
	}
	caveat := ""
	if n := len(trail.Steps); n > 0 && trail.Steps[n-1].Change == trace.Unknown {
		caveat = "; its history could not be followed beyond " + phrase.Short(trail.Steps[n-1].Commit)
	}
	if slices.Contains(s.Refs.Shallow, trail.Blamed) {
		caveat = "; this shallow clone hides its history, which \"git fetch --unshallow\" brings"
	}
	if len(e.Related) > 0 {
		return Low, fmt.Sprintf("no decision was recorded for %s, but %s to the file%s", what, applies(len(e.Related)), caveat)
	}
	if reason := unexplainedEdit(s, e.Path); reason != "" {
		return Low, reason + caveat
	}
	return None, "nothing was recorded for " + what + caveat
}

func applies(n int) string {
	if n == 1 {
		return "another applies"
	}
	return "others apply"
}
