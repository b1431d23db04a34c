package githook

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// staged is the commit being made, with the pending decisions that go with it.
type staged struct {
	changes []history.Change
	queue   pending.Outcome
	going   []match
}

// A match is a record, and its anchors in the commit being made.
type match struct {
	record decision.Record
	draft  *anchor.Draft
}

func (m match) trailers() decision.Record { return m.draft.Trailers(m.record) }

func (m match) whole() decision.Record {
	m.record.Anchors = m.draft.Anchors
	return m.record
}

// readStaged only reads the queue, because the commit may yet fail.
func readStaged(ctx context.Context, s *session.Session) (c staged, err error) {
	s.Reader.Start()
	if c.queue, err = s.MatchPending(ctx); err != nil {
		return c, err
	}
	if c.changes, err = s.Reader.Staged(ctx, s.Refs.Head); err != nil {
		return c, err
	}
	change := s.Reader.NewChange(s.Refs.Head, c.changes)
	for _, it := range slices.Concat(c.queue.Queued, c.queue.Visiting) {
		own, err := it.TakesNext(ctx, s.Reader, s.Refs)
		if err != nil {
			return c, err
		}
		draft, _, err := it.Match(ctx, pending.Commit{Change: change, Own: own})
		if err != nil {
			return c, err
		}
		if draft != nil {
			c.going = append(c.going, match{it.Record, draft})
		}
	}
	return c, nil
}

// readStagedInTime makes do with less past the budget, since no job can add to a
// message. The note that follows has all of it.
func readStagedInTime(ctx context.Context, s *session.Session, items []pending.Item) (c staged, err error) {
	err = withinBudget(ctx, s.Repo, func(ctx context.Context) (err error) {
		c, err = session.With(ctx, s.Repo, func(s *session.Session) (staged, error) { return readStaged(ctx, s) })
		return err
	})
	if errors.Is(err, proc.ErrOverLimit) {
		going, err := plainMatches(s, items)
		return staged{going: going}, err
	}
	return c, err
}

// plainMatches names the files alone, for the decisions that are plain to go with the commit.
func plainMatches(s *session.Session, items []pending.Item) (going []match, err error) {
	for _, it := range items {
		if !it.OnBranch(s.Refs) {
			continue
		}
		if it.Travels() {
			going = append(going, match{it.Record, &anchor.Draft{Anchors: it.Record.Anchors}})
			continue
		}
		paths, err := it.StagedAsRecorded(s.Reader, s.Refs.Head)
		if err != nil {
			return nil, err
		}
		draft := &anchor.Draft{Anchors: decision.Anchors{Globs: it.Record.Globs, Guessed: it.Record.Guessed, Abridged: "-"}}
		for _, path := range paths {
			draft.AddPath(path)
		}
		if len(paths) > 0 {
			going = append(going, match{it.Record, draft})
		}
	}
	return going, nil
}

// beforeCommit adds decisions.md to the commit, where the team has asked for that.
// No job could do it later, so only [withinReason] limits its time.
func beforeCommit(ctx context.Context, r *session.Repo) error {
	if err := export.Abandon(ctx, r); err != nil || hooks.Replaying(r.Git.GitDir) {
		return err
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		if !export.GoesWithCommit(s) {
			return nil
		}
		c, err := readStaged(ctx, s)
		if err != nil {
			return err
		}
		return export.AddToCommit(ctx, s, export.Commit{Changes: c.changes, Queue: c.queue, Records: lists.Map(c.going, match.whole)})
	})
}
