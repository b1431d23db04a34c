// Package brief chooses the decisions that the next agent should know, and words
// them for a model.
package brief

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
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
	Commits   []story.Commit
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
		return compose(ctx, s, request)
	})
}

// compose takes paths that lead from the root.
func compose(ctx context.Context, s *session.Session, request Request) (Brief, error) {
	request.Limit = cmp.Or(min(max(request.Limit, 0), math.MaxInt32/4), defaultLimit)
	request.Budget = cmp.Or(max(request.Budget, 0), DefaultBudget)
	if least := len(briefText("", 1e9)); request.Budget < least {
		return Brief{}, fmt.Errorf("a budget of %d bytes has no room for the fence: give at least %d", request.Budget, least)
	}
	if len(request.Paths) > 0 {
		return snapshot.Read(ctx, s, snapshot.Options{Need: index.AllLines}, func(snap *snapshot.Snapshot) (Brief, error) {
			return forPaths(ctx, snap, request)
		})
	}
	work := lookAtWork(ctx, s)
	return snapshot.Read(ctx, s, snapshot.Options{Need: index.SomeLines}, func(snap *snapshot.Snapshot) (Brief, error) {
		return forProject(ctx, snap, work, request)
	})
}

// forProject maps the record if much of it has to be left out.
func forProject(ctx context.Context, s *snapshot.Snapshot, work func() workInHand, request Request) (Brief, error) {
	l := list{total: s.Index.InForce(s.Now)}
	if l.total > 2*defaultLimit && l.total > request.Limit {
		l.ending = mapOf(s, request.Budget/4) // while git is still looking at the work
	}
	ids, err := atHand(ctx, s, work(), max(1, request.Limit/2))
	if err != nil {
		return Brief{}, err
	}
	l.ids = lists.Unique(append(ids, newest(s, considered(request.Limit))...))
	return fill(ctx, s, l, request)
}

func forPaths(ctx context.Context, s *snapshot.Snapshot, request Request) (Brief, error) {
	refs, err := s.About(ctx, request.Paths...)
	if err != nil {
		return Brief{}, err
	}
	if err := s.WarnOfUnknown(ctx, request.Paths); err != nil {
		return Brief{}, err
	}
	ids := lists.Unique(idsOf(s.InForce(slices.AppendSeq(refs, s.Index.ProjectWide()))))
	return fill(ctx, s, list{ids: ids, total: len(ids)}, request)
}

func idsOf(refs []index.Ref) []string {
	return lists.Map(refs, func(ref index.Ref) string { return ref.ID })
}
