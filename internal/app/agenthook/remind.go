package agenthook

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// realChange is the number of lines, added or removed, from which a change may
// hold a decision. It lets the correction of one line pass.
const realChange = 3

// onStop ends the turn, and reminds the agent if that changed something real
// and recorded nothing. No agent but Claude Code limits how often a hook can
// prolong a turn, so this happens once in a session.
func (c *call) onStop(ctx context.Context) (string, error) {
	turn := c.state.Turn
	c.state.Turn = ledger.Turn{Began: c.Now}
	c.state.Delegate = ""
	if len(turn.Edited) == 0 || !c.Settings.Nudge || c.state.Reminded || c.event.Continued {
		return "", nil
	}
	if recorded, err := recordedSince(ctx, c.Session, turn.Began); recorded || err != nil {
		return "", err
	}
	if lines, err := changedLines(ctx, c.Session, turn); lines < realChange || err != nil {
		return "", err
	}
	c.state.Reminded = true
	c.logEvent(ledger.Reminded)
	return agent.Reminder, nil
}

// recordedSince also sees a record that was typed into a commit message.
func recordedSince(ctx context.Context, s *session.Session, began time.Time) (bool, error) {
	if !s.Ledger().LastRecorded(s.Git.Root).Before(began) {
		return true, nil
	}
	recorded, err := snapshot.Read(ctx, s, snapshot.Options{Hurried: true, Stored: true}, func(snap *snapshot.Snapshot) (bool, error) {
		for ref := range snap.Index.Newest() {
			if !ref.Date().After(s.Now) {
				return ref.Date().After(began), nil
			}
		}
		return false, nil
	})
	if errors.Is(err, index.ErrUnbuilt) {
		return false, nil
	}
	return recorded, err
}

// changedLines counts what has changed in the turn's files, committed or not,
// apart from white space and from files that git ignores.
func changedLines(ctx context.Context, s *session.Session, turn ledger.Turn) (int, error) {
	if turn.Base == "" {
		files, err := s.Reader.WorkTreeFiles(ctx, turn.Edited...)
		return countLines(s.Repo, files), err
	}
	lines, err := s.Reader.LinesChangedSince(ctx, turn.Base, turn.Edited)
	if err != nil || lines >= realChange {
		return lines, err
	}
	files, err := s.Reader.UntrackedFiles(ctx, turn.Edited...)
	return lines + countLines(s.Repo, files), err
}

// countLines stops once it has found a real change.
func countLines(r *session.Repo, paths []string) (lines int) {
	for _, path := range paths {
		if lines < realChange && isFile(r.InTree(path)) {
			content, _ := disk.ReadFile(r.InTree(path)) // what cannot be read adds nothing
			lines += len(bytes.FieldsFunc(content, func(c rune) bool { return c == '\n' || c == '\r' }))
		}
	}
	return lines
}
