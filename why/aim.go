package why

import (
	"context"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/trailer"
)

// aim works out which commit a record goes to, or which lines it waits for.
func (s *session) aim(ctx context.Context, record decision.Record, note Note, me history.Identity) (it pending.Item, err error) {
	commit := ""
	if note.Commit != "" {
		if commit, err = s.reader.Resolve(ctx, note.Commit); err != nil {
			return it, err
		}
	}
	sc, err := s.scope(note.Files, commit)
	if err != nil {
		return it, err
	}
	var dirty []history.Change
	if commit == "" {
		if dirty, err = history.Dirty(ctx, s.git, true); err != nil {
			return it, err
		}
		if !note.Next && s.justCommitted(ctx, sc, dirty, me) && !s.incoming(ctx).merge {
			commit = s.refs.Head
		}
	}
	if it = s.newItem(record); commit == "" {
		if err = s.claim(ctx, &it, sc, dirty); note.Next && len(it.Claims) == 0 {
			it.Merging, it.Next = "", true
		}
	} else {
		it.Commit = commit
		it.Record, err = s.anchorOn(ctx, record, sc, commit)
	}
	if err != nil {
		return it, err
	}
	return it, trailer.Check(it.Record)
}

// justCommitted reports whether the user has committed first and records
// second: the named files are clean, and HEAD is their own commit of the last
// hour and changed one of them.
func (s *session) justCommitted(ctx context.Context, sc scope, dirty []history.Change, me history.Identity) bool {
	if sc.empty() || slices.ContainsFunc(dirty, sc.covers) || slices.ContainsFunc(sc.targets, func(t target) bool { return t.path == "." }) {
		return false
	}
	head, err := s.reader.Commit(ctx, s.refs.Head)
	if err != nil || head.ID == "" || head.IsMerge() || !me.Wrote(head) || me.Now.Sub(head.Committed) > time.Hour {
		return false
	}
	changes, err := s.reader.Changes(ctx, head.ID)
	return err == nil && slices.ContainsFunc(changes, sc.covers)
}
