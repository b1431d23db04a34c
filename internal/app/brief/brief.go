// Package brief chooses the decisions that the next agent should know, and words
// them for a model.
package brief

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// Request says what a brief is about, and how long it may be. See why.BriefRequest.
type Request struct {
	Paths         []string
	Limit, Budget int
}

// Brief is what the next agent should know. See why.Brief.
type Brief struct {
	Text      string
	Decisions []decision.Decision
	Omitted   int
}

// DefaultBudget is the most bytes of a brief, unless a request says otherwise.
const DefaultBudget = 8000

const defaultLimit = 20

// Run composes a brief in the repository that has the request's paths.
func Run(ctx context.Context, r *session.Repo, request Request) (Brief, error) {
	owner, typed, err := r.Owner(ctx, request.Paths)
	if err != nil {
		return Brief{}, err
	}
	return session.With(ctx, owner, func(s *session.Session) (Brief, error) {
		if request.Paths, err = s.Paths(typed); err != nil {
			return Brief{}, err
		}
		return Compose(ctx, s, request, Options{})
	})
}

// Options adapt a brief to an agent's hook.
type Options struct {
	// Hurried makes it fail with [index.ErrUnbuilt] rather than wait.
	Hurried bool
	// PathsOnly leaves out the decisions about the whole project, and leaves
	// Text empty if there are no others.
	PathsOnly bool
	// Delivered reports the decisions that the reader has had already.
	Delivered func(id string) bool
}

// Compose returns a brief. The request's paths lead from the root.
func Compose(ctx context.Context, s *session.Session, request Request, options Options) (Brief, error) {
	request.Limit = cmp.Or(max(request.Limit, 0), defaultLimit)
	request.Budget = cmp.Or(max(request.Budget, 0), DefaultBudget)
	if least := len(briefText("", 1e9)); request.Budget < least {
		return Brief{}, fmt.Errorf("a budget of %d bytes has no room for the fence: give at least %d", request.Budget, least)
	}
	if len(request.Paths) > 0 {
		return snapshot.Read(ctx, s, snapshot.Options{Paths: true, Hurried: options.Hurried}, func(snap *snapshot.Snapshot) (Brief, error) {
			return forPaths(ctx, snap, request, options)
		})
	}
	work := lookAtWork(ctx, s)
	return snapshot.Read(ctx, s, snapshot.Options{Hurried: options.Hurried}, func(snap *snapshot.Snapshot) (Brief, error) {
		return fill(snap, byRelevance(snap, work(), request.Limit), snap.Index.InForce(s.Now), request), nil
	})
}

func forPaths(ctx context.Context, s *snapshot.Snapshot, request Request, options Options) (Brief, error) {
	paths, err := s.WithMatches(ctx, request.Paths)
	if err == nil && !options.Hurried {
		paths, err = withFormerNames(ctx, s, paths)
	}
	if err != nil {
		return Brief{}, err
	}
	refs := s.AboutOrMovedTo(paths)
	if !options.PathsOnly {
		refs = slices.AppendSeq(refs, s.Index.ProjectWide())
	}
	ids := snapshot.DistinctIDs(s.InForce(refs), options.Delivered)
	brief := fill(s, slices.Values(ids), len(ids), request)
	if options.PathsOnly && len(brief.Decisions) == 0 {
		brief.Text = ""
	}
	return brief, nil
}

// fill takes whole decisions while they fit. One that does not is passed over,
// a few times, so that a long one cannot crowd out all that follow.
func fill(s *snapshot.Snapshot, ids iter.Seq[string], total int, request Request) Brief {
	const mostMisses = 5
	brief := Brief{Decisions: []decision.Decision{}}
	var body strings.Builder
	room, misses := request.Budget-len(briefText("", total)), 0
	for id := range ids {
		d := s.Present(s.Index.Entry(id))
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
		body.WriteString("No decisions are in force here.\n")
	}
	brief.Text = briefText(body.String(), brief.Omitted)
	return brief
}

func briefText(body string, omitted int) string {
	if omitted > 0 {
		body += fmt.Sprintf("%d more left out; see `git why brief PATH`, `git why search WORDS` or `git why log`.\n", omitted)
	}
	return fence.Wrap(body)
}
