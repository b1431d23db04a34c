package record

import (
	"errors"
	"fmt"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// asInCommit turns a scope in the work tree into the same lines of an earlier commit.
func asInCommit(s *session.Session, sc scope, commit string) (scope, error) {
	then := scope{globs: sc.globs}
	for _, t := range sc.targets {
		earlier, err := earlierTargets(s, t, commit)
		if err != nil {
			return then, err
		}
		if len(earlier) == 0 && t.Exists {
			return then, fmt.Errorf("%w: %s has nothing of %q, which was written later", ErrNotInCommit, phrase.Short(commit), t)
		}
		if len(earlier) == 0 {
			return then, fmt.Errorf("%w: %s has nothing of %q: check the path%s", ErrNotInCommit, phrase.Short(commit), t, s.Hint(t.Path))
		}
		then.targets = append(then.targets, earlier...)
	}
	return then, nil
}

// ErrNotInCommit means that a decision cannot be about something, as its commit does not have that.
var ErrNotInCommit = errors.New("not in the decision's commit")

// earlierTargets returns what commit has of a target in the work tree.
func earlierTargets(s *session.Session, t session.Target, commit string) (_ []session.Target, err error) {
	present := t.Path
	if t.Path, err = pathThen(s, present, commit); err != nil {
		return nil, err
	}
	if t.Selector == "" {
		if t.Exists, t.IsFolder, err = s.Stat(t.Path, commit); err != nil || !t.Exists {
			return nil, err
		}
		return []session.Target{t}, nil
	}
	blob, _ := history.ReadFile(s.Git.Root, present) // no file, no lines
	now := compare.NewFile(present, blob)
	from, to, err := session.Target{Path: present, Selector: t.Selector}.Lines(now.Lines)
	if err != nil {
		return nil, err
	}
	then, err := s.Reader.Files.At(commit, t.Path)
	if err != nil {
		return nil, err
	}
	since := compare.Files(then, now)
	var lines []int
	for line := from; line <= to; line++ {
		if link := since.Link(line); link.Found() {
			lines = append(lines, lists.Range(link.From, link.To)...)
		}
	}
	return lineTargets(t.Path, lines), nil
}

// pathThen returns the name that a file of HEAD had in an earlier commit.
func pathThen(s *session.Session, path, commit string) (string, error) {
	then, _, thenErr := s.Stat(path, commit)
	now, _, nowErr := s.Stat(path, s.Refs.Head)
	if err := errors.Join(thenErr, nowErr); err != nil || then || !now {
		return path, err
	}
	since, err := s.Reader.Files.Commit(commit, s.Refs.Head)
	if err != nil {
		return path, err
	}
	c, err := since.Before(path)
	if err != nil || c.Old.ID == "" {
		return path, err
	}
	return c.Old.Path, nil
}

// lineTargets returns a target for each run of lines.
func lineTargets(path string, lines []int) []session.Target {
	return lists.Map(lists.Runs(lines), func(r lists.Run) session.Target {
		return session.Target{Path: path, Selector: fmt.Sprintf("%d-%d", r.From, r.To), Exists: true}
	})
}
