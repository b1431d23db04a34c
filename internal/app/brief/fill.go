package brief

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// considered is how many decisions are looked at for a brief, since some may be
// stale or too long.
func considered(limit int) int { return 2*limit + mostMisses }

// mostMisses is how many decisions that do not fit are passed over, so that a
// long one cannot crowd out all that follow.
const mostMisses = 5

// A list is what a brief could tell.
type list struct {
	// ids has the best first. They are some of total.
	ids   []string
	total int
	// ending follows the decisions.
	ending string
}

// fill takes whole decisions while they fit, the stale ones last. If all do, it
// goes on with the history of the request's paths.
func fill(ctx context.Context, s *snapshot.Snapshot, l list, request Request) (Brief, error) {
	ids, total := l.ids[:min(len(l.ids), considered(request.Limit))], l.total
	decisions, err := presentEnough(ctx, s, ids, request.Limit+mostMisses)
	if err != nil {
		return Brief{}, err
	}
	brief := Brief{Decisions: []decision.Decision{}}
	var body strings.Builder
	body.WriteString(Unchecked(s, decisions))
	room, misses := request.Budget-len(briefText(l.ending, total)), 0
	if body.Len() > room {
		body.Reset()
	}
	for _, d := range decisions {
		if text := fence.Decision(d); len(text) <= room-body.Len() {
			body.WriteString(text)
			brief.Decisions = append(brief.Decisions, d)
		} else {
			misses++
		}
		if len(brief.Decisions) == request.Limit || misses == mostMisses {
			break
		}
	}
	brief.Omitted = total - len(brief.Decisions)
	if total == 0 {
		body.WriteString(noDecisions)
	}
	if brief.Omitted == 0 && len(request.Paths) > 0 {
		var text string
		if brief.Commits, text, err = quoteHistory(ctx, s, request.Paths, room-body.Len()); err != nil {
			return Brief{}, err
		}
		body.WriteString(text)
	}
	brief.Text = briefText(body.String()+l.ending, brief.Omitted)
	return brief, nil
}

// presentEnough presents decisions until so many are not stale, and puts the stale ones last.
func presentEnough(ctx context.Context, s *snapshot.Snapshot, ids []string, enough int) ([]decision.Decision, error) {
	var living, stale []decision.Decision
	for len(ids) > 0 && len(living) < enough {
		batch := ids[:min(len(ids), enough-len(living))]
		ids = ids[len(batch):]
		decisions, err := s.PresentAll(ctx, lists.Map(batch, s.Index.Entry))
		if err != nil {
			return nil, err
		}
		for _, d := range decisions {
			if d.Stale {
				stale = append(stale, d)
			} else {
				living = append(living, d)
			}
		}
	}
	return append(living, stale...), nil
}

// Unchecked returns a line that says so if the lines of some decisions have yet to be followed.
func Unchecked(s *snapshot.Snapshot, decisions []decision.Decision) string {
	isUnchecked := func(d decision.Decision) bool { return d.Status == decision.Active && d.Fate == decision.Unchecked }
	if s.Lines().Complete() || !slices.ContainsFunc(decisions, isUnchecked) {
		return ""
	}
	return "It is not checked yet whether their lines are still there, or others have moved here.\n"
}

const noDecisions = "No decisions are in force here.\n"

// Empty returns the brief of a project in which no decision is in force.
func Empty() string { return briefText(noDecisions, 0) }

func briefText(body string, omitted int) string {
	if omitted > 0 {
		body += fmt.Sprintf("%d more left out; see `git why brief PATH`, `git why search WORDS` or `git why log`.\n", omitted)
	}
	return fence.Wrap(body)
}
