package record

import (
	"context"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// place returns the items that carry a new record, of which there is at least one.
func place(ctx context.Context, s *session.Session, record decision.Record, note Note, me history.Identity) (_ []pending.Item, err error) {
	if note.TakesOver && len(note.Files) == 0 {
		if note.Files, err = takeOver(ctx, s, record.Supersedes); err != nil {
			return nil, err
		}
	}
	note.Next = note.Next || note.NoWait && note.Commit == "" // HEAD is no better a place than any other
	it, err := chooseCommit(ctx, s, record, note, me)
	if err != nil || !note.NoWait {
		return []pending.Item{it}, err
	}
	return withoutWaiting(ctx, s, record, it)
}

// chooseCommit works out which commit a record goes to, or which lines it waits for.
func chooseCommit(ctx context.Context, s *session.Session, record decision.Record, note Note, me history.Identity) (pending.Item, error) {
	if note.Commit != "" {
		return onNamedCommit(ctx, s, record, note)
	}
	sc, err := readScope(s, note.Files, "")
	if err != nil {
		return pending.Item{}, err
	}
	work, err := readUncommitted(ctx, s)
	if err != nil {
		return pending.Item{}, err
	}
	if !note.Next && !work.incoming.merge {
		late, err := justCommitted(ctx, s, sc, work.dirty, me)
		switch {
		case err != nil:
			return pending.Item{}, err
		case late && sc.empty():
			return undecided(s, record), nil
		case late:
			return onCommit(s, record, sc, s.Refs.Head)
		}
	}
	it := s.NewItem(record)
	if err := claim(ctx, s, &it, sc, work); err != nil {
		return it, err
	}
	if note.Next && len(it.Claims) == 0 {
		it.Merging = ""
		it.Next = true
	}
	return it, trailer.Check(it.Record)
}

// undecided is for a decision that may be about the last commit, or about the whole
// project. It is taken for the second, and explains no line of the next commit.
func undecided(s *session.Session, record decision.Record) pending.Item {
	record.Anchors = decision.Anchors{Files: []decision.File{{Path: "."}}, Guessed: true}
	return s.NewItem(anchor.Elsewhere(record))
}

func onNamedCommit(ctx context.Context, s *session.Session, record decision.Record, note Note) (pending.Item, error) {
	commit, err := s.Reader.Resolve(ctx, note.Commit)
	if err != nil {
		return pending.Item{}, err
	}
	sc, err := readScope(s, note.Files, commit)
	if err != nil {
		return pending.Item{}, err
	}
	return onCommit(s, record, sc, commit)
}

func onCommit(s *session.Session, record decision.Record, sc scope, commit string) (pending.Item, error) {
	anchored, err := anchorOn(s, record, sc, commit)
	if err != nil {
		return pending.Item{}, err
	}
	it := s.NewItem(anchored)
	it.Commit = commit
	return it, trailer.Check(anchored)
}

// justCommitted reports whether the user has committed first and records
// second: the named files, or else all, are clean, and HEAD is their own commit of
// the last hour and changed one of them.
func justCommitted(ctx context.Context, s *session.Session, sc scope, dirty []history.Change, me history.Identity) (bool, error) {
	wholeProject := slices.ContainsFunc(sc.targets, func(t session.Target) bool { return t.Path == "." })
	if wholeProject || slices.ContainsFunc(dirty, sc.means) {
		return false, nil
	}
	head, err := s.Reader.Commit(ctx, s.Refs.Head)
	if err != nil || head.ID == "" || head.IsMerge() || !me.Wrote(head) || me.Now.Sub(head.Committed) > time.Hour {
		return false, err
	}
	changes, err := s.Reader.Changes(ctx, head.ID)
	if err == nil {
		changes, err = s.WithoutExport(changes, head.ID)
	}
	return slices.ContainsFunc(changes, sc.means), err
}
