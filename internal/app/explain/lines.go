package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

func explainLines(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation) (err error) {
	if e.Line, e.EndLine, err = about.Lines(about.text); err != nil {
		return err
	}
	covered, err := cover(ctx, s, about)
	if err != nil {
		return err
	}
	if e.Decisions, err = presentCovering(ctx, s, covered); err != nil {
		return err
	}
	if err := addRelated(ctx, s, e); err != nil {
		return err
	}
	if err := addRecorded(s, about, e, covered); err != nil {
		return err
	}
	e.Confidence, e.Reason = rangeConfidence(covered, fatesOf(e.Decisions))
	if len(e.Decisions) == 0 {
		e.Confidence, e.Reason = silenceConfidence(s, e, covered[0].Trail)
	}
	return addCommits(ctx, s, about, e, covered)
}

// addRecorded quotes the lines that no longer read as they did for their decisions.
func addRecorded(s *snapshot.Snapshot, about subject, e *Explanation, covered []coveredLine) error {
	for _, line := range covered {
		for _, h := range line.hits {
			if h.State < locate.Edited && (h.Commit != "" || h.Certainty != anchor.Altered) {
				continue
			}
			text, err := s.RecordedText(h)
			if err != nil {
				return err
			}
			if text != "" && !compare.SameText(text, about.text[line.number-1]) {
				e.Recorded = append(e.Recorded, RecordedLine{h.Entry.ID, line.number, textfile.Shorten(strings.TrimSpace(text), trace.LongText)})
			}
		}
	}
	return nil
}

// rangeConfidence is as sure of several lines as of the least sure one.
func rangeConfidence(covered []coveredLine, fates map[string]decision.Fate) (Confidence, string) {
	if len(covered) == 1 {
		return lineConfidence(covered[0], fates)
	}
	explained := slices.DeleteFunc(slices.Clone(covered), func(line coveredLine) bool { return len(line.hits) == 0 })
	if len(explained) < len(covered) {
		return Medium, fmt.Sprintf("decisions were recorded for %d of these %d lines", len(explained), len(covered))
	}
	for _, line := range covered {
		if confidence, reason := lineConfidence(line, fates); confidence != High {
			return confidence, fmt.Sprintf("at line %d, %s", line.number, reason)
		}
	}
	return High, "each of these lines has a decision recorded for it"
}

// silenceConfidence says what there is to say of lines without a decision.
func silenceConfidence(s *snapshot.Snapshot, e *Explanation, trail trace.Trail) (Confidence, string) {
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
