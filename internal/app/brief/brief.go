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
		return Compose(ctx, s, request, Options{})
	})
}

// Options adapt a brief to an agent's hook.
type Options struct {
	// Hurried makes it fail with [index.ErrUnbuilt] rather than wait, and quote no history.
	Hurried bool
	// PathsOnly leaves out the decisions about the whole project, and leaves
	// Text empty if there are no others.
	PathsOnly bool
	// Delivered reports the decisions that the reader has had already.
	Delivered func(id string) bool
}

// Compose returns a brief. The request's paths lead from the root.
func Compose(ctx context.Context, s *session.Session, request Request, options Options) (Brief, error) {
	request.Limit = cmp.Or(min(max(request.Limit, 0), math.MaxInt32/4), defaultLimit)
	request.Budget = cmp.Or(max(request.Budget, 0), DefaultBudget)
	if least := len(briefText("", 1e9)); request.Budget < least {
		return Brief{}, fmt.Errorf("a budget of %d bytes has no room for the fence: give at least %d", request.Budget, least)
	}
	if len(request.Paths) > 0 {
		return snapshot.Read(ctx, s, snapshot.Options{Need: index.AllLines, Hurried: options.Hurried}, func(snap *snapshot.Snapshot) (Brief, error) {
			return forPaths(ctx, snap, request, options)
		})
	}
	work := lookAtWork(ctx, s)
	return snapshot.Read(ctx, s, snapshot.Options{Need: index.SomeLines, Hurried: options.Hurried}, func(snap *snapshot.Snapshot) (Brief, error) {
		ids, err := byRelevance(ctx, snap, work(), request.Limit)
		if err != nil {
			return Brief{}, err
		}
		return fill(ctx, snap, ids, snap.Index.InForce(s.Now), request, nil)
	})
}

func forPaths(ctx context.Context, s *snapshot.Snapshot, request Request, options Options) (Brief, error) {
	refs, err := s.About(ctx, request.Paths...)
	if err != nil {
		return Brief{}, err
	}
	if !options.PathsOnly {
		refs = slices.AppendSeq(refs, s.Index.ProjectWide())
	}
	ids := lists.Unique(idsOf(s.InForce(refs)))
	if options.Delivered != nil {
		ids = slices.DeleteFunc(ids, options.Delivered)
	}
	historyOf := request.Paths
	if options.Hurried {
		historyOf = nil
	}
	brief, err := fill(ctx, s, ids, len(ids), request, historyOf)
	if options.PathsOnly && len(brief.Decisions) == 0 {
		brief.Text = ""
	}
	return brief, err
}

func idsOf(refs []index.Ref) []string {
	return lists.Map(refs, func(ref index.Ref) string { return ref.ID })
}
