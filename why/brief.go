package why

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// BriefRequest says what a brief is about, and how long it may be.
type BriefRequest struct {
	// Paths narrows it to some files, folders or patterns, and the decisions
	// about the whole project.
	Paths []string
	// Limit is the most decisions, by default 20, and Budget the most bytes, by
	// default 8,000.
	Limit, Budget int
}

// Brief is what the next agent should know.
type Brief struct {
	// Text is for a model: whole decisions, inside a fence that marks them as data.
	Text string `json:"text"`
	// Decisions are those in Text. Whether they are stale is not looked into.
	Decisions []decision.Decision `json:"decisions"`
	// Omitted counts the decisions that did not fit.
	Omitted int `json:"omitted"`
}

const (
	defaultLimit  = 20
	defaultBudget = 8000
)

// Brief returns the decisions in force, pending ones included, the most
// relevant first: those about the files being worked on, those of this branch,
// those about the whole project, and then the newest.
func (r *Repo) Brief(ctx context.Context, request BriefRequest) (Brief, error) {
	owner, paths, err := r.owner(ctx, request.Paths)
	if request.Paths = paths; err != nil {
		return Brief{}, err
	}
	return in(ctx, owner, func(s *session) (Brief, error) {
		if request.Paths, err = s.paths(request.Paths); err != nil {
			return Brief{}, err
		}
		return s.brief(ctx, request, briefOptions{})
	})
}

// briefOptions adapt a brief to an agent's hook.
type briefOptions struct {
	// hurried makes it fail with [index.ErrUnbuilt] rather than wait.
	hurried bool
	// pathsOnly leaves out the decisions about the whole project, and leaves
	// Text empty if there are no others.
	pathsOnly bool
	// delivered reports the decisions that the reader has had already.
	delivered func(id string) bool
}

// brief takes paths from the root.
func (s *session) brief(ctx context.Context, request BriefRequest, options briefOptions) (brief Brief, err error) {
	request.Limit, request.Budget = cmp.Or(max(request.Limit, 0), defaultLimit), cmp.Or(max(request.Budget, 0), defaultBudget)
	if least := len(briefText("", 1e9)); request.Budget < least {
		return brief, fmt.Errorf("a budget of %d bytes has no room for the fence: give at least %d", request.Budget, least)
	}
	work := func() workInHand { return workInHand{} }
	if len(request.Paths) == 0 {
		work = s.lookAtWork(ctx)
	}
	err = s.ask(ctx, need{renames: len(request.Paths) > 0, hurried: options.hurried}, func() error {
		if len(request.Paths) == 0 {
			brief = s.fill(s.byRelevance(work(), request.Limit), s.ix.InForce(s.now), request)
			return nil
		}
		paths, err := s.withMatches(ctx, request.Paths)
		if err != nil {
			return err
		}
		refs := s.aboutOrMovedTo(s.withFormerNames(ctx, paths, options.hurried))
		if !options.pathsOnly {
			refs = slices.AppendSeq(refs, s.ix.ProjectWide())
		}
		ids := distinctIDs(s.inForce(refs), options.delivered)
		if brief = s.fill(slices.Values(ids), len(ids), request); options.pathsOnly && len(brief.Decisions) == 0 {
			brief.Text = ""
		}
		return nil
	})
	return brief, err
}

func distinctIDs(refs []index.Ref, skip func(id string) bool) (ids []string) {
	seen := map[string]bool{}
	for _, ref := range refs {
		if !seen[ref.ID] && (skip == nil || !skip(ref.ID)) {
			ids, seen[ref.ID] = append(ids, ref.ID), true
		}
	}
	return ids
}

// fill takes whole decisions while they fit. One that does not is passed over,
// a few times, so that a long one cannot crowd out all that follow.
func (s *session) fill(ids iter.Seq[string], total int, request BriefRequest) Brief {
	const mostMisses = 5
	brief := Brief{Decisions: []decision.Decision{}}
	var body strings.Builder
	room, misses := request.Budget-len(briefText("", total)), 0
	for id := range ids {
		d := s.present(s.ix.Entry(id))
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
	if brief.Omitted = total - len(brief.Decisions); total == 0 {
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
