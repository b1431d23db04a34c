package carry

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// BackfillNotes stores what readers work out for themselves, so that plain git
// shows it too: it merges the fetched notes, and gives each commit a note of the
// records that it carries only as trailers or has inherited. In a hurry, it
// does not wait for the index to be built.
func BackfillNotes(ctx context.Context, s *session.Session, hurried bool) error {
	copies, err := snapshot.Read(ctx, s, snapshot.Options{Hurried: hurried, Stored: true}, unnotedCopies)
	if err != nil && !errors.Is(err, index.ErrUnbuilt) {
		return err
	}
	if err := describeLines(ctx, s, copies); err != nil {
		return err
	}
	additions := map[string]string{}
	for _, c := range copies {
		AddNote(additions, c.Commit, c.Record)
	}
	return WriteNotes(ctx, s, additions, s.FetchedTips()...)
}

func unnotedCopies(s *snapshot.Snapshot) ([]index.Copy, error) {
	var copies []index.Copy
	for e := range s.Index.Unnoted() {
		for _, c := range e.Copies {
			if c.Unnoted() {
				copies = append(copies, completed(c, e))
			}
		}
	}
	return copies, nil
}

// describeLines looks up the lines of copies and describes them afresh, unless
// they are many, so that their notes too survive a squash.
func describeLines(ctx context.Context, s *session.Session, copies []index.Copy) error {
	const most = 100
	if len(copies) > most || s.Reader.Partial || len(s.Refs.Shallow) > 0 {
		return nil
	}
	commits := lists.Map(copies, func(c index.Copy) string { return c.Commit })
	if err := s.Reader.LoadChanges(ctx, commits); err != nil {
		return err
	}
	for i, c := range copies {
		inPlace := anchor.Rewrite{Old: c.Commit, New: c.Commit, Sure: true}
		described, _, err := inPlace.Carry(ctx, s.Reader, c.Record)
		if err != nil {
			return err
		}
		copies[i].Record = described
	}
	return nil
}

// completed gives a copy the best body that its record has anywhere.
func completed(c index.Copy, e *index.Entry) index.Copy {
	if c.Record.Raw == "" && e.Raw == "" {
		c.Record.Body = e.Body
	}
	return c
}
