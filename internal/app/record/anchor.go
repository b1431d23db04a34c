package record

import (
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
func anchorOn(s *session.Session, record decision.Record, sc scope, commit string) (decision.Record, error) {
	change, err := s.Reader.ChangeOf(commit)
	if err != nil {
		return record, err
	}
	var draft anchor.Draft
	draft.Globs = sc.globs
	if sc.empty() {
		own, err := withoutFormerNames(change)
		if err == nil {
			own, err = s.WithoutExport(own, commit)
		}
		if err != nil {
			return record, err
		}
		sc.targets, draft.Guessed = guess(own)
	}
	if len(sc.targets) > MaxFiles {
		return record, tooManyFiles(len(sc.targets))
	}
	for _, t := range sc.targets {
		if err := anchorTarget(s, &draft, t, sc, commit, change); err != nil {
			return record, err
		}
	}
	return draft.Note(change, record)
}

func withoutFormerNames(c *anchor.Change) ([]history.Change, error) {
	var changes []history.Change
	for _, file := range c.Changes {
		path, err := c.NewPath(file.Path)
		if err != nil {
			return nil, err
		}
		if path == file.Path {
			changes = append(changes, file)
		}
	}
	return changes, nil
}

func anchorTarget(s *session.Session, draft *anchor.Draft, t session.Target, sc scope, commit string, c *anchor.Change) error {
	switch {
	case t.Selector != "":
		return anchorLines(draft, t, commit, c)
	case c.Touches(t.Path) && slices.Contains(s.Refs.Shallow, commit):
		draft.Guessed = true // here, the commit seems to add everything
	case c.Touches(t.Path):
		return draft.AddChange(c, t.Path, sc.names)
	case !t.Exists:
		return fmt.Errorf("no file %q in %s: check the path%s", t.Path, phrase.Short(commit), s.Hint(t.Path))
	}
	draft.AddPath(t.Path)
	return nil
}

func anchorLines(draft *anchor.Draft, t session.Target, commit string, c *anchor.Change) error {
	file, err := c.Result(t.Path)
	if err != nil {
		return err
	}
	if file.ID == "" {
		return fmt.Errorf("no file %q in %s: commit it first", t.Path, phrase.Short(commit))
	}
	from, to, err := t.Lines(file.Lines)
	if err != nil {
		return err
	}
	delta, err := c.Delta(t.Path)
	if err == nil && !draft.AddLines(t.Path, delta, lists.Range(from, to)) {
		return blankLines(t)
	}
	return err
}
