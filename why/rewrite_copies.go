package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/notes"
)

// The subjects of the commits in which git copies notes.
const (
	copiedByAmend  = "Notes added by 'git commit --amend'"
	copiedByRebase = "Notes added by 'git notes copy'"
)

func (s *session) gitCopiesNotes() bool { return s.config.Get("notes.rewriteref") != "" }

// undoCopies takes back what git has just done to our notes under
// notes.rewriteRef. It gives the note of a skipped commit to its neighbour and,
// by notes.rewriteMode, overwrites or shreds a note that is there already.
func (s *session) undoCopies(ctx context.Context, rewrites []anchor.Rewrite) error {
	if !s.gitCopiesNotes() {
		return nil
	}
	for _, ref := range s.refs.Under("refs/notes/") {
		if ref != notes.Ref && !index.IsFetched(ref) {
			continue
		}
		tip := s.refs.IDs[ref]
		if before := s.beforeCopies(ctx, tip, rewrites); before != tip {
			if _, err := s.git.Run(ctx, "update-ref", "-m", "git why", ref, before, tip); err != nil {
				return err
			}
			s.refs.IDs[ref] = before
		}
	}
	return nil
}

// beforeCopies steps back over git's copies: one for these rewrites, and below
// it one for each amend within a rebase. What cannot be read stays as it is.
func (s *session) beforeCopies(ctx context.Context, tip string, rewrites []anchor.Rewrite) string {
	for top := true; tip != s.refs.IDs[notes.BackupRef]; top = false {
		c, err := s.reader.Commit(ctx, tip)
		if err != nil || len(c.Parents) != 1 {
			break
		}
		if c.Subject() != copiedByAmend && (!top || c.Subject() != copiedByRebase || !s.notesOnlyHeirs(c.Parents[0], tip, rewrites)) {
			break
		}
		tip = c.Parents[0]
	}
	return tip
}

// notesOnlyHeirs tells a rebase's copy from one that the user made by hand.
func (s *session) notesOnlyHeirs(from, to string, rewrites []anchor.Rewrite) bool {
	changed, err := s.notes.Changed(from, to)
	if err != nil {
		return false
	}
	copied, err := transport.News(s.notes, changed, to, from) // git also moves notes between folders
	for _, w := range rewrites {
		delete(copied, w.New)
	}
	return err == nil && len(copied) == 0
}
