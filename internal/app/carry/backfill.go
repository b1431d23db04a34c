package carry

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/index"
)

// BackfillNotes stores what readers work out for themselves, so that plain git
// shows it too: it merges the fetched notes, and gives each commit a note of the
// records that it carries only as trailers or has inherited. In a hurry, it
// does not wait for the index to be built.
func BackfillNotes(ctx context.Context, s *session.Session, hurried bool) error {
	if !hurried {
		if err := restoreFiltered(ctx, s); err != nil {
			return err
		}
	}
	copies, err := snapshot.Read(ctx, s, snapshot.Options{Hurried: hurried, Stored: true}, func(snap *snapshot.Snapshot) ([]unnoted, error) {
		return unnotedCopies(ctx, snap)
	})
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

// unnoted is a copy that belongs in a note, with those that it may come from.
type unnoted struct {
	index.Copy
	sources []index.Copy
}

func unnotedCopies(ctx context.Context, s *snapshot.Snapshot) ([]unnoted, error) {
	entries := slices.Collect(s.Index.Unnoted())
	held, err := HeldBack(ctx, s.Session, entries)
	var copies []unnoted
	for _, e := range entries {
		for _, c := range e.Copies {
			if c.Unnoted() && (!c.Guess || held[e.ID] == "") {
				copies = append(copies, unnoted{completed(c, e), e.Sources(c)})
			}
		}
	}
	return copies, err
}

// describeLines looks up the lines of copies that are only trailers and describes
// them afresh, unless they are many, so that their notes too survive a squash.
func describeLines(ctx context.Context, s *session.Session, copies []unnoted) error {
	const most = 100
	if len(copies) > most || s.Reader.Partial || len(s.Refs.Shallow) > 0 {
		return nil
	}
	for i, c := range copies {
		if c.Has(index.Adopted) {
			continue
		}
		var err error
		if copies[i].Record, err = describe(ctx, s, c); err != nil {
			return err
		}
	}
	return nil
}

// describe takes the id in a message as git's word for where the commit comes from.
// If that one is gone, or the lines do not arrive, the trailers' own ranges serve.
func describe(ctx context.Context, s *session.Session, c unnoted) (decision.Record, error) {
	sameRanges := func(old index.Copy) bool {
		return slices.EqualFunc(old.Record.Files, c.Record.Files, func(a, b decision.File) bool { return a.Path == b.Path && slices.Equal(a.Spans, b.Spans) })
	}
	w := transfer.Rewrite{Old: c.Commit, New: c.Commit, Trust: transfer.Told}
	if i := slices.IndexFunc(c.sources, sameRanges); i >= 0 {
		w.Old = c.sources[i].Commit
	}
	described, belongs, err := w.Carry(ctx, s.Reader, c.Record)
	if err == nil && !belongs && w.Old != w.New {
		w.Old = w.New
		described, _, err = w.Carry(ctx, s.Reader, c.Record)
	}
	if err != nil {
		return described, err
	}
	return withEarlierWork(s, described, c.Commit)
}

// withEarlierWork ties a record that only travels in an empty commit to the work
// before that. Its author's own note is on that work, but a fork's never arrives.
func withEarlierWork(s *session.Session, r decision.Record, commit string) (decision.Record, error) {
	if len(r.Witness) > 0 || r.Retires == "" && !r.Placement.Elsewhere {
		return r, nil
	}
	c, err := s.Reader.ChangeOf(commit)
	if err == nil {
		r.Witness, err = c.EarlierWitness()
	}
	return r, err
}

// completed gives a copy the best body that its record has anywhere.
func completed(c index.Copy, e *index.Entry) index.Copy {
	if c.Record.Raw == "" && e.Raw == "" {
		c.Record.Body = e.Body
	}
	return c
}
