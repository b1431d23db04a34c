package sources

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

// ours reads "Why:" trailers, and our notes with their backup and what was fetched.
type ours struct{}

func (ours) Foreign() bool { return false }

func (ours) Owns(ref string) bool {
	return ref == notes.Ref || ref == notes.BackupRef || IsFetched(ref)
}

// Skips leaves the backup out while the notes have only moved on from it, so
// that a note removed with plain git stays removed.
func (ours) Skips(ctx context.Context, reader *history.Reader, refs history.Refs, ref string) (bool, error) {
	if ref != notes.BackupRef {
		return false, nil
	}
	needed, err := NeedsBackup(ctx, reader, refs)
	return !needed, err
}

func (s ours) Read(c history.Commit, text string) (found Found) {
	note := trailer.ParseNote(text)
	found.Note.Records = once(s, note.Records)
	if len(note.Problems) > 0 {
		found.Note.Problem = fmt.Sprintf("the note on %s: %v", phrase.Short(c.ID), note.Problems[0])
	} else if len(note.Rest) > 0 {
		found.Note.Problem = fmt.Sprintf("the note on %s holds text that is not a record", phrase.Short(c.ID))
	}
	message := trailer.ParseMessage(c.Message)
	found.Message.Records = once(s, message.Records)
	if len(message.Problems) > 0 {
		found.Message.Problem = fmt.Sprintf("the message of %s: %v", phrase.Short(c.ID), message.Problems[0])
	}
	return found
}

func (ours) Join(older, newer decision.Record) decision.Record { return trailer.Merge(older, newer) }

// IsFetched reports whether ref holds our notes as fetched from some remote.
func IsFetched(ref string) bool {
	return strings.HasPrefix(ref, "refs/notes/remotes/") && strings.HasSuffix(ref, "/why")
}

// NeedsBackup reports whether our notes were pruned or overwritten since they
// were last written.
func NeedsBackup(ctx context.Context, reader *history.Reader, refs history.Refs) (bool, error) {
	backup, current := refs.IDs[notes.BackupRef], refs.IDs[notes.Ref]
	if backup == "" || backup == current || current == "" {
		return backup != "" && current == "", nil
	}
	contained, err := reader.IsAncestor(ctx, backup, current)
	return !contained, err
}
