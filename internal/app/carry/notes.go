package carry

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

// WriteNotes merges additions, by commit, into the notes, together with all
// that the given tips say. It first restores notes that were pruned or
// overwritten, because the backup is about to move.
func WriteNotes(ctx context.Context, s *session.Session, additions map[string]string, tips ...string) error {
	seen, backup := s.Refs.IDs[notes.Ref], s.Refs.IDs[notes.BackupRef]
	lost, err := sources.NeedsBackup(ctx, s.Reader.Reader, s.Refs)
	if err != nil {
		return err
	}
	tip, err := s.Notes.Update(ctx, seen, func(tip string) (_ string, err error) {
		others := tips
		if backup != "" && (lost || tip != seen) {
			others = append([]string{backup}, tips...)
		}
		for _, other := range others {
			if tip, err = mergeNotes(ctx, s, tip, other); err != nil {
				return "", err
			}
		}
		return s.Notes.Add(ctx, tip, additions)
	})
	if err == nil && tip != seen {
		s.Refs.IDs[notes.Ref], s.Refs.IDs[notes.BackupRef] = tip, tip
	}
	return err
}

func mergeNotes(ctx context.Context, s *session.Session, tip, other string) (string, error) {
	if tip == "" || tip == other {
		return other, nil
	}
	commits, err := s.Notes.Changed(tip, other)
	if err != nil {
		return "", err
	}
	news, err := transport.News(s.Notes, commits, other, tip)
	if err != nil {
		return "", err
	}
	return s.Notes.Add(ctx, tip, news, other)
}

// AddNote appends records to the note of commit.
func AddNote(notes map[string]string, commit string, records ...decision.Record) {
	if len(records) > 0 {
		notes[commit] += strings.Join(lists.Map(records, trailer.Format), "\n") + "\n"
	}
}

// readNotes returns the notes of commits, merged from ours and the fetched ones.
func readNotes(s *session.Session, commits []string) (map[string]string, error) {
	return s.Notes.Read(commits, append(s.FetchedTips(), s.Refs.IDs[notes.Ref])...)
}
