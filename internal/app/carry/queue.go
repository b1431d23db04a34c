// Package carry stores records in notes, and keeps them with their changes when
// commits are made, rewritten or taken back.
package carry

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// CountCommitted counts the claimed lines that commit has as they were.
func CountCommitted(s *session.Session, c pending.Claim, commit string) (int, error) {
	blob, err := s.Reader.Blob(commit, c.Path)
	text, _ := history.Lines(blob)
	return c.Unedited(text), err
}

// Enqueue makes items safe in the queue, and then writes whatever notes are
// due. If that fails, as in a sandbox, the next writer does it.
func Enqueue(ctx context.Context, s *session.Session, items ...pending.Item) error {
	return Replace(ctx, s, nil, items)
}

// Replace is [Enqueue] for items that take the place of some which wait for a commit.
func Replace(ctx context.Context, s *session.Session, old, items []pending.Item) error {
	for _, it := range items {
		if err := s.Queue.Put(it); err != nil {
			return err
		}
	}
	for _, it := range old {
		if slices.ContainsFunc(items, it.SharesFile) {
			continue
		}
		if err := s.Queue.Remove(it); err != nil {
			return err
		}
	}
	if _, err := FlushPending(ctx, s); err != nil && !s.Queue.ReadOnly() {
		s.Warnf("the decision is safe in the queue, but its note must wait: %v", err)
	}
	return nil
}

// writeOrQueueNotes writes notes now or, failing that, leaves them for the next writer.
func writeOrQueueNotes(ctx context.Context, s *session.Session, additions map[string]string) error {
	err := WriteNotes(ctx, s, additions)
	if err == nil {
		return nil
	}
	for commit, note := range additions {
		for _, record := range trailer.ParseNote(note).Records {
			it := s.NewItem(record)
			it.Commit = commit
			_ = s.Queue.Put(it) // the old note still has it, and the first error is the one to report
		}
	}
	return err
}

// FlushPending writes the notes of the pending decisions that have found their
// commits, and only then takes them off the queue. It returns those notes.
// Running it twice does no harm, so a writer may die at any point.
func FlushPending(ctx context.Context, s *session.Session) (map[string]string, error) {
	outcome, err := s.MatchPending(ctx)
	if err != nil {
		return nil, err
	}
	if len(outcome.Notes) > 0 {
		if err := WriteNotes(ctx, s, outcome.Notes); err != nil {
			return nil, err
		}
	}
	for _, it := range outcome.Done {
		err = errors.Join(err, s.Queue.Remove(it))
	}
	for _, it := range outcome.Changed {
		err = errors.Join(err, s.Queue.Put(it))
	}
	return outcome.Notes, errors.Join(err, s.Queue.Unspool())
}
