package why

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/trailer"
)

// mend makes last what readers work out for themselves, so that plain git
// shows it too: it merges the fetched notes, and gives each commit a note of the
// records that it carries only as trailers or has inherited.
func (s *session) mend(ctx context.Context, hurried bool) error {
	var copies []index.Copy
	err := s.ask(ctx, need{hurried: hurried, stored: true}, func() error {
		copies = nil
		for e := range s.ix.Unnoted() {
			for _, c := range e.Copies {
				if c.Unnoted() {
					copies = append(copies, completed(c, e))
				}
			}
		}
		return nil
	})
	if err != nil && !errors.Is(err, index.ErrUnbuilt) {
		return err
	}
	additions, err := s.noteCopies(ctx, copies)
	if err != nil {
		return err
	}
	return s.writeNotes(ctx, additions, s.fetchedTips()...)
}

// completed gives a copy the best body that its record has anywhere.
func completed(c index.Copy, e *index.Entry) index.Copy {
	if c.Record.Raw == "" && e.Raw == "" {
		c.Record.Body = e.Body
	}
	return c
}

// noteCopies returns the notes for copies. Unless they are many, their lines are
// looked up and described afresh, so that these notes too survive a squash.
func (s *session) noteCopies(ctx context.Context, copies []index.Copy) (map[string]string, error) {
	const mostDescribed = 100
	additions := map[string]string{}
	var commits []string
	for _, c := range copies {
		commits = append(commits, c.Commit)
	}
	describe := len(copies) <= mostDescribed && !s.reader.Partial && len(s.refs.Shallow) == 0
	if describe {
		if err := s.reader.LoadChanges(ctx, commits); err != nil {
			return nil, err
		}
	}
	for _, c := range copies {
		r := c.Record
		if describe {
			var err error
			if r, _, err = (anchor.Rewrite{Old: c.Commit, New: c.Commit, Sure: true}).Carry(ctx, s.reader, r); err != nil {
				return nil, err
			}
		}
		addNote(additions, c.Commit, r)
	}
	return additions, nil
}

func addNote(notes map[string]string, commit string, r decision.Record) {
	notes[commit] += trailer.Format(r) + "\n"
}
