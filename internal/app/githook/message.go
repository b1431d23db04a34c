package githook

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// addTrailers adds the trailers of the decisions that go with the commit being made.
// It only reads the queue, because the commit may yet fail.
func addTrailers(ctx context.Context, r *session.Repo, hook string, args []string) error {
	items, _ := pending.NewQueue(r.Git).List() // readers report the damaged ones
	if len(items) == 0 || hooks.Replaying(r.Git.GitDir) {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		if s.Settings.Trailers == settings.TrailersOff {
			return nil
		}
		return hooks.EditMessage(ctx, s.Git, s.Config, hook, args, func(message string) (string, error) {
			records, err := trailersForStaged(ctx, s)
			return trailer.Append(message, records), err
		})
	})
}

func trailersForStaged(ctx context.Context, s *session.Session) (records []decision.Record, err error) {
	outcome, err := s.MatchPending(ctx)
	if err != nil {
		return nil, err
	}
	staged, err := s.Reader.Staged(ctx, s.Refs.Head)
	if err != nil {
		return nil, err
	}
	for _, it := range outcome.Queued {
		draft, _, err := it.Match(s.Reader, pending.Commit{Parent: s.Refs.Head, Changes: staged, Own: it.OnBranch(s.Refs)})
		switch {
		case err != nil:
			return nil, err
		case draft == nil:
		case s.Settings.Trailers == settings.TrailersShort:
			records = append(records, shortened(it.Record))
		default:
			records = append(records, draft.Trailers(it.Record))
		}
	}
	return records, nil
}

// shortened keeps the text and the id, and what makes a record an event.
func shortened(r decision.Record) decision.Record {
	return decision.Record{ID: r.ID, Body: decision.Body{Text: r.Text, Retires: r.Retires}}
}
