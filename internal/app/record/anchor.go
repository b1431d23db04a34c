package record

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// anchorOn returns record with its anchors on an existing commit.
func anchorOn(ctx context.Context, s *session.Session, record decision.Record, sc scope, commit string) (decision.Record, error) {
	changes, err := s.Reader.Changes(ctx, commit)
	if err != nil {
		return record, err
	}
	var draft anchor.Draft
	draft.Globs = sc.globs
	if sc.empty() {
		own, err := s.WithoutExport(changes, commit)
		if err != nil {
			return record, err
		}
		sc.targets, draft.Guessed = guess(own)
	}
	if len(sc.targets) > MaxFiles {
		return record, tooManyFiles(len(sc.targets))
	}
	for _, t := range sc.targets {
		if err := anchorTarget(ctx, s, &draft, t, commit, changes); err != nil {
			return record, err
		}
	}
	return draft.Note(s.Reader, record, changes)
}

func anchorTarget(ctx context.Context, s *session.Session, draft *anchor.Draft, t session.Target, commit string, changes []history.Change) error {
	changed := slices.IndexFunc(changes, func(c history.Change) bool { return c.Path == t.Path })
	switch {
	case t.Selector != "":
		delta, err := s.Reader.DeltaAt(ctx, commit, t.Path)
		if delta == nil {
			return cmp.Or(err, fmt.Errorf("%w %q in %s: commit it first", session.ErrNoFile, t.Path, phrase.Short(commit)))
		}
		from, to, err := t.Lines(delta.New)
		if err == nil && !draft.AddLines(t.Path, delta, lists.Range(from, to)) {
			err = blankLines(t)
		}
		return err
	case changed >= 0 && slices.Contains(s.Refs.Shallow, commit):
		draft.Guessed = true // here, the commit seems to add everything
	case changed >= 0:
		delta, err := s.Reader.Delta(changes[changed])
		if err == nil {
			draft.AddChange(t.Path, delta)
		}
		return err
	case !t.Exists:
		return fmt.Errorf("%w %q in %s: check the path%s", session.ErrNoFile, t.Path, phrase.Short(commit), s.Hint(t.Path))
	}
	draft.AddPath(t.Path)
	return nil
}
