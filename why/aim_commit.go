package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// anchorOn returns record with its anchors on an existing commit.
func (s *session) anchorOn(ctx context.Context, record decision.Record, sc scope, commit string) (decision.Record, error) {
	changes, err := s.reader.Changes(ctx, commit)
	if err != nil {
		return record, err
	}
	var draft anchor.Draft
	if draft.Globs = sc.globs; sc.empty() {
		sc.targets, draft.Guessed = guess(changes)
	}
	if len(sc.targets) > maxFiles {
		return record, tooManyFiles(len(sc.targets))
	}
	for _, t := range sc.targets {
		if err := s.anchorTarget(ctx, &draft, t, commit, changes); err != nil {
			return record, err
		}
	}
	return draft.Note(s.reader, record, changes)
}

func (s *session) anchorTarget(ctx context.Context, draft *anchor.Draft, t target, commit string, changes []history.Change) error {
	changed := slices.IndexFunc(changes, func(c history.Change) bool { return c.Path == t.path })
	switch {
	case t.selector != "":
		delta, err := s.reader.DeltaAt(ctx, commit, t.path)
		if delta == nil {
			return cmp.Or(err, fmt.Errorf("no file %q in %s: commit it first", t.path, phrase.Short(commit)))
		}
		from, to, err := t.lines(delta.New)
		if err == nil && !draft.AddLines(t.path, delta, numbers(from, to)) {
			err = blankLines(t)
		}
		return err
	case changed >= 0 && slices.Contains(s.refs.Shallow, commit):
		draft.Guessed = true // here, the commit seems to add everything
	case changed >= 0:
		delta, err := s.reader.Delta(changes[changed])
		if err == nil {
			draft.AddChange(t.path, delta)
		}
		return err
	case !t.exists:
		return fmt.Errorf("no file %q in %s: check the path%s", t.path, phrase.Short(commit), s.hint(t.path))
	}
	draft.AddPath(t.path)
	return nil
}
