package why

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

func (s *session) explainLines(ctx context.Context, about subject, e *Explanation) (err error) {
	if e.Line, e.EndLine, err = about.lines(about.text); err != nil {
		return err
	}
	lines := numbers(e.Line, e.EndLine)
	if filled := slices.DeleteFunc(slices.Clone(lines), func(n int) bool { return source.IsBlank(about.text[n-1]) }); len(filled) > 0 {
		lines = filled
	}
	covered, err := s.cover(ctx, about, lines, false)
	if err != nil {
		return err
	}
	entries := s.inOrder(covered)
	e.Decisions = s.presentCovering(entries)
	if err := s.addRelated(ctx, e, entries); err != nil {
		return err
	}
	e.Confidence, e.Reason = s.judgeLines(covered)
	if len(entries) == 0 {
		e.Confidence, e.Reason = s.judgeSilence(e, covered[0].Trail)
	}
	return s.addCommits(ctx, about, e, covered)
}

// inOrder lists the entries that cover any of the lines, those in force first.
func (s *session) inOrder(covered []coveredLine) []*index.Entry {
	var entries []*index.Entry
	seen := map[string]bool{}
	for _, inForce := range []bool{true, false} {
		for _, line := range covered {
			for _, h := range line.hits {
				if h.inForce == inForce && !seen[h.entry.ID] {
					entries, seen[h.entry.ID] = append(entries, h.entry), true
				}
			}
		}
	}
	return entries
}

// judgeLines is as sure of several lines as of the least sure one.
func (s *session) judgeLines(covered []coveredLine) (Confidence, string) {
	if len(covered) == 1 {
		return covered[0].judge()
	}
	explained := slices.DeleteFunc(slices.Clone(covered), func(line coveredLine) bool { return len(line.hits) == 0 })
	if len(explained) < len(covered) {
		return Medium, fmt.Sprintf("decisions were recorded for %d of these %d lines", len(explained), len(covered))
	}
	for _, line := range covered {
		if confidence, reason := line.judge(); confidence != High {
			return confidence, fmt.Sprintf("at line %d, %s", line.number, reason)
		}
	}
	return High, "each of these lines has a decision recorded for it"
}

// judgeSilence says what there is to say of lines without a decision.
func (s *session) judgeSilence(e *Explanation, trail trace.Trail) (Confidence, string) {
	what := "this line"
	if e.EndLine > e.Line {
		what = "these lines"
	}
	caveat := ""
	if n := len(trail.Steps); n > 0 && trail.Steps[n-1].Change == trace.Unknown {
		caveat = "; its history could not be followed beyond " + phrase.Short(trail.Steps[n-1].Commit)
	}
	if slices.Contains(s.refs.Shallow, trail.Blamed) {
		caveat = "; this shallow clone hides its history, which \"git fetch --unshallow\" brings"
	}
	if len(e.Related) > 0 {
		return Low, fmt.Sprintf("no decision was recorded for %s, but %s to the file%s", what, applies(len(e.Related)), caveat)
	}
	if reason := s.unexplainedEdit(e.Path); reason != "" {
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
