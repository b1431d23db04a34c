package timeline

import (
	"context"
	"iter"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/session"
)

func activity(ctx context.Context, r *session.Repo, request Request) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		filter, err := session.With(ctx, r, func(s *session.Session) (*activityFilter, error) { return newActivityFilter(s, request) })
		if err != nil {
			yield(Event{}, err)
			return
		}
		for e, err := range r.Ledger().Events() {
			if err != nil {
				yield(Event{}, err)
				return
			}
			if e.Time.Before(request.Since) || filter.passes(e) && !yield(filter.present(e)) {
				return
			}
		}
	}
}

// activityFilter applies a request to the ledger's events, given newest first.
type activityFilter struct {
	paths []string
	// prompts is nil unless their text was asked for.
	prompts *ledger.Prompts
	// unexplained holds the sessions with an edit whose prompt is yet to come.
	unexplained map[string]bool
}

func newActivityFilter(s *session.Session, request Request) (*activityFilter, error) {
	_ = s.Ledger().ExpirePrompts(s.Now, s.PromptDays()) // reading needs no write access
	paths, err := s.Paths(request.Paths)
	filter := &activityFilter{paths: paths, unexplained: map[string]bool{}}
	if request.IncludePrompts {
		filter.prompts = s.Ledger().Prompts(s.Now, s.PromptDays())
	}
	return filter, err
}

func (a *activityFilter) passes(e ledger.Event) bool {
	covers := func(path string) bool {
		return decision.File{Path: path}.Covers(e.Path) || session.IsGlob(path) && gitx.MatchGlob(path, e.Path)
	}
	switch {
	case len(a.paths) == 0:
		return true
	case e.Type == ledger.Edited && slices.ContainsFunc(a.paths, covers):
		a.unexplained[e.Session] = true
		return true
	case e.Type == ledger.Prompted && a.unexplained[e.Session]:
		delete(a.unexplained, e.Session)
		return a.prompts != nil
	}
	return false
}

func (a *activityFilter) present(e ledger.Event) (event Event, err error) {
	event = Event{
		Type: e.Type, Time: e.Time, Agent: e.Agent, Session: e.Session,
		Subagent: e.Subagent, Model: e.Model, Source: e.Source, Path: e.Path,
	}
	if e.Type == ledger.Prompted && a.prompts != nil {
		event.Prompt, err = a.prompts.Text(e)
	}
	return event, err
}
