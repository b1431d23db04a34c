package carry

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/notes"
)

// The subjects of the commits in which git copies notes.
const (
	copiedByAmend  = "Notes added by 'git commit --amend'"
	copiedByRebase = "Notes added by 'git notes copy'"
)

func gitCopiesNotes(s *session.Session) bool { return s.Config.Get("notes.rewriteref") != "" }

// beforeCopies steps back over git's copies: one for these rewrites, and below
// it one for each amend within a rebase.
func beforeCopies(ctx context.Context, s *session.Session, tip string, rewrites []transfer.Rewrite) (string, error) {
	for top := true; tip != s.Refs.IDs[notes.BackupRef]; top = false {
		c, err := s.Reader.Commit(ctx, tip)
		if err != nil || len(c.Parents) != 1 {
			return tip, err
		}
		isCopy := c.Subject() == copiedByAmend
		if top && c.Subject() == copiedByRebase {
			isCopy, err = notesOnlyNewCommits(s, c.Parents[0], tip, rewrites)
		}
		if err != nil || !isCopy {
			return tip, err
		}
		tip = c.Parents[0]
	}
	return tip, nil
}

// notesOnlyNewCommits tells a rebase's copy from one that the user made by hand.
func notesOnlyNewCommits(s *session.Session, from, to string, rewrites []transfer.Rewrite) (bool, error) {
	changed, err := s.Notes.Changed(from, to)
	if err != nil {
		return false, err
	}
	copied, err := transport.News(s.Notes, changed, to, from) // git also moves notes between folders
	for _, w := range rewrites {
		delete(copied, w.New)
	}
	return len(copied) == 0, err
}

// undoCopies takes back what git has just done to our notes under
// notes.rewriteRef. It gives the note of a skipped commit to its neighbour and,
// by notes.rewriteMode, overwrites or shreds a note that is there already.
func undoCopies(ctx context.Context, s *session.Session, rewrites []transfer.Rewrite) error {
	if !gitCopiesNotes(s) {
		return nil
	}
	for _, ref := range s.Refs.Under("refs/notes/") {
		if ref != notes.Ref && !sources.IsFetched(ref) {
			continue
		}
		tip := s.Refs.IDs[ref]
		before, err := beforeCopies(ctx, s, tip, rewrites)
		if err != nil {
			return err
		}
		if before == tip {
			continue
		}
		if err := history.MoveRef(ctx, s.Git, ref, tip, before); err != nil {
			return err
		}
		s.Refs.IDs[ref] = before
	}
	return nil
}
