package githook

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/trailer"
)

// addTrailers adds the trailers of the decisions that go with the commit being made.
// It only reads the queue, because the commit may yet fail.
func addTrailers(ctx context.Context, r *session.Repo, hook string, args []string) error {
	queue := pending.NewQueue(r.Git)
	items, _ := queue.List() // readers report the damaged ones
	if len(items)+len(queue.Others()) == 0 || hooks.Replaying(r.Git.GitDir) {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		if s.Settings.Trailers == settings.TrailersOff {
			return nil
		}
		return hooks.EditMessage(ctx, s.Git, s.Config, hook, args, func(message string) (string, error) {
			records, err := trailersInTime(ctx, s, items)
			if s.Settings.Trailers == settings.TrailersShort {
				records = lists.Map(records, shortened)
			}
			return trailer.Append(message, records), err
		})
	})
}

// trailersInTime makes do with less past the budget, since no job can add to a
// message. The note that follows has all of it.
func trailersInTime(ctx context.Context, s *session.Session, items []pending.Item) ([]decision.Record, error) {
	var records []decision.Record
	err := withinBudget(ctx, s.Repo, func(ctx context.Context) (err error) {
		records, err = session.With(ctx, s.Repo, func(s *session.Session) ([]decision.Record, error) { return trailersForStaged(ctx, s) })
		return err
	})
	if errors.Is(err, proc.ErrOverLimit) {
		return abridgedTrailers(s, items)
	}
	return records, err
}

// abridgedTrailers names the files alone, for the decisions that are plain to
// go with the commit.
func abridgedTrailers(s *session.Session, items []pending.Item) ([]decision.Record, error) {
	var records []decision.Record
	for _, it := range items {
		if !it.OnBranch(s.Refs) {
			continue
		}
		paths, err := it.StagedAsRecorded(s.Reader, s.Refs.Head)
		if err != nil {
			return nil, err
		}
		if len(paths) == 0 {
			continue
		}
		draft := anchor.Draft{Anchors: decision.Anchors{Globs: it.Record.Globs, Guessed: it.Record.Guessed, Abridged: "-"}}
		for _, path := range paths {
			draft.AddPath(path)
		}
		records = append(records, draft.Trailers(it.Record))
	}
	return records, nil
}

func trailersForStaged(ctx context.Context, s *session.Session) (records []decision.Record, err error) {
	s.Reader.Start()
	outcome, err := s.MatchPending(ctx)
	if err != nil {
		return nil, err
	}
	staged, err := s.Reader.Staged(ctx, s.Refs.Head)
	if err != nil {
		return nil, err
	}
	change := s.Reader.NewChange(s.Refs.Head, staged)
	for _, it := range slices.Concat(outcome.Queued, outcome.Visiting) {
		draft, _, err := it.Match(ctx, pending.Commit{Change: change, Own: it.OnBranch(s.Refs)})
		switch {
		case err != nil:
			return nil, err
		case draft == nil:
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
